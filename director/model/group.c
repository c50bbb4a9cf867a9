#include "director/model/group.h"

#include "director/world.h"

static const double FIGHT_IS_ON_S = 3;
static const double LATELY_DEAD_S = 90;

static void check_groups(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct group_rules *groups = section;
    if (groups->split_distance_m < groups->merge_distance_m)
        findings_error(findings, &groups->entry, "split_distance_m",
                       "%g is below merge_distance_m, %g", groups->split_distance_m,
                       groups->merge_distance_m);
}

#define OWNER struct group_rules
static const struct key group_keys[] = {
    NUMBER("merge_distance_m", merge_distance_m, 0, FAR_M, 60,
           "Players who come this near join one group."),
    NUMBER("split_distance_m", split_distance_m, 0, FAR_M, 100,
           "A player this far from all the others leaves it."),
    {0},
};
const struct schema group_schema = {
    .size = sizeof(OWNER), .keys = group_keys, .check = check_groups};
#undef OWNER

#define OWNER struct spawner_history
static const struct field spawner_history_fields[] = {
    FIELD("spawner", spawner, FIELD_TEXT),
    FIELD("granted_s", granted_s, FIELD_REAL),
    FIELD("failures", failures, FIELD_INT),
    FIELD("failed_s", failed_s, FIELD_REAL),
    FIELD("retry_s", retry_s, FIELD_REAL),
    FIELD("failure", failure, FIELD_TEXT),
    {0},
};
static const struct record spawner_history_record = {sizeof(OWNER), spawner_history_fields};
#undef OWNER

#define OWNER struct group
static const struct field group_fields[] = {
    FIELD("id", id, FIELD_TEXT),
    FIELD_OF("arc", arc, FIELD_RECORD, arc_state_record),
    FIELD_OF("standings", spawner_histories, FIELD_TABLE, spawner_history_record),
    FIELD("landed_s", landed_s, FIELD_REAL),
    FIELD("landed_by", landed_by, FIELD_TEXT),
    FIELD("attacked_s", attacked_s, FIELD_REAL),
    FIELD("theme", theme, FIELD_TEXT),
    FIELD("room_asked_s", room_asked_s, FIELD_REAL),
    {0},
};
const struct record group_record = {sizeof(OWNER), group_fields};
#undef OWNER

/* A group that splits off goes on from where its parent is. */
static struct group *add_group(struct world *world, const struct group *parent)
{
    char id[WORD_SIZE];
    TEXT_FORMAT(id, "g%lld", (long long)++world->groups_made);
    struct group *group = TABLE_ENSURE(&world->groups, struct group, id, id);
    if (parent) {
        group->arc = parent->arc;
        group->landed_s = parent->landed_s;
        group->attacked_s = parent->attacked_s;
        TEXT_SET(group->landed_by, parent->landed_by);
        TEXT_SET(group->theme, parent->theme);
    }
    arc_bind(world, group);
    return group;
}

static bool are_linked(const struct world *world, const struct player *a, const struct player *b)
{
    const struct group_rules *rules = &world->rules->groups;
    bool together = a->group && a->group == b->group;
    return locations_within(&a->location, &b->location,
                            together ? rules->split_distance_m : rules->merge_distance_m);
}

static void join(struct player *player, struct group *group)
{
    player->group = group;
    TEXT_SET(player->group_id, group->id);
}

static struct group *group_nearby(const struct world *world, const struct player *player)
{
    FOR_EACH (const struct player, other, &world->present)
        if (other->group && are_linked(world, player, other))
            return other->group;
    return NULL;
}

void group_free(struct group *group)
{
    list_release(&group->members);
    record_free(&group_record, group);
}

/* A group outlives its members' absence, so that leaving and rejoining skips no part of an arc. */
static void drop_abandoned_groups(struct world *world)
{
    for (size_t i = world->groups.count; i-- > 0;) {
        struct group *group = world->groups.items[i];
        bool wanted = group->members.count > 0;
        for (size_t j = 0; !wanted && j < world->players.count; j++)
            wanted = ((const struct player *)world->players.items[j])->group == group;
        if (!wanted)
            group_free(list_take(&world->groups, i));
    }
}

void groups_bind(struct world *world)
{
    FOR_EACH (struct group, group, &world->groups)
        group->members.count = 0;
    FOR_EACH (struct player, player, &world->players)
        player->group = table_find(&world->groups, player->group_id);
    FOR_EACH (struct player, player, &world->present) {
        if (!player->group) {
            struct group *nearby = group_nearby(world, player);
            join(player, nearby ? nearby : add_group(world, NULL));
        }
        list_push(&player->group->members, player);
    }
    drop_abandoned_groups(world);
    world->live_groups.count = 0;
    FOR_EACH (struct group, group, &world->groups)
        if (group->members.count)
            list_push(&world->live_groups, group);
}

/* Takes out of `left` everyone whom a chain of links joins to its first player. */
static struct list take_cluster(struct world *world, struct list *left)
{
    struct list cluster = {0};
    list_push_in(&world->scratch, &cluster, list_take(left, 0));
    FOR_EACH (const struct player, member, &cluster)
        for (size_t i = 0; i < left->count;)
            if (are_linked(world, member, left->items[i]))
                list_push_in(&world->scratch, &cluster, list_take(left, i));
            else
                i++;
    return cluster;
}

/* In a merge a fight goes on, or else a rest is kept; but not that of the dead, who have a grace.
 */
static int claim_to_lead(const struct world *world, const struct group *group)
{
    if (!group->phase->rest)
        return world->clock_s - group->arc.fought_s < FIGHT_IS_ON_S ? 3 : 1;
    FOR_EACH (const struct player, member, &group->members)
        if (world->clock_s - member->dead_s > LATELY_DEAD_S)
            return 2;
    return 0;
}

static bool leads(const struct world *world, const struct group *a, const struct group *b)
{
    int lead = claim_to_lead(world, a) - claim_to_lead(world, b);
    return lead ? lead > 0 : a->members.count > b->members.count;
}

static struct group *leading_group(const struct world *world, const struct list *cluster)
{
    struct group *best = ((const struct player *)cluster->items[0])->group;
    FOR_EACH (const struct player, member, cluster)
        if (leads(world, member->group, best))
            best = member->group;
    return best;
}

void groups_update(struct world *world)
{
    struct list left = {0};
    struct list taken = {0};
    bool changed = false;
    FOR_EACH (struct player, player, &world->present)
        list_push_in(&world->scratch, &left, player);
    while (left.count) {
        struct list cluster = take_cluster(world, &left);
        struct group *group = leading_group(world, &cluster);
        if (list_has(&taken, group))
            group = add_group(world, group);
        list_push_in(&world->scratch, &taken, group);
        FOR_EACH (struct player, member, &cluster) {
            if (member->group == group)
                continue;
            group->arc.cue_due = group->arc.cue_due || member->group->phase != group->phase;
            join(member, group);
            changed = true;
        }
    }
    if (changed)
        groups_bind(world);
}

struct player *group_lead(const struct group *group)
{
    struct player *lead = group->members.items[0];
    FOR_EACH (struct player, member, &group->members)
        if (member->meters.intensity > lead->meters.intensity)
            lead = member;
    return lead;
}

struct situation group_situation(struct world *world, const struct group *group)
{
    return (struct situation){.world = world, .group = group, .player = group_lead(group)};
}

struct spawner_history *group_history(struct group *group, const char *spawner)
{
    return TABLE_ENSURE(&group->spawner_histories, struct spawner_history, spawner, spawner);
}
