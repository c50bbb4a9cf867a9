#include "director/model/group.h"

#include "director/model/actors.h"
#include "director/model/finder.h"

static const double FIGHT_IS_ON_S = 3;
static const double LATELY_DEAD_S = 90;

#define OWNER struct arc_state
static const struct field arc_state_fields[] = {
    FIELD("phase", phase, FIELD_TEXT),
    FIELD("entered_s", entered_s, FIELD_REAL),
    FIELD("length_share", length_share, FIELD_REAL),
    FIELD("fought_s", fought_s, FIELD_REAL),
    FIELD("cue_due", cue_due, FIELD_BOOL),
    FIELD("peak_intensity", peak_intensity, FIELD_REAL),
    FIELD("wins", wins, FIELD_INT),
    FIELD("kills", kills, FIELD_INT),
    {0},
};
static const struct record arc_state_record = {sizeof(OWNER), arc_state_fields};
#undef OWNER

#define OWNER struct fight_state
static const struct field fight_fields[] = {
    FIELD("began_s", began_s, FIELD_REAL),
    FIELD("story_height", story_height, FIELD_REAL),
    FIELD("peak", peak, FIELD_REAL),
    FIELD("rest_s", rest_s, FIELD_REAL),
    FIELD("top_ups", top_ups, FIELD_INT),
    FIELD("cued_s", cued_s, FIELD_REAL),
    FIELD("done", done, FIELD_BOOL),
    FIELD("steered", steered, FIELD_BOOL),
    FIELD("winding_down", winding_down, FIELD_BOOL),
    {0},
};
static const struct record fight_record = {sizeof(OWNER), fight_fields};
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
    FIELD_OF("fight", fight, FIELD_RECORD, fight_record),
    FIELD_OF("standings", spawner_histories, FIELD_TABLE, spawner_history_record),
    FIELD("landed_s", landed_s, FIELD_REAL),
    FIELD("target", target, FIELD_REAL),
    FIELD("budget", budget, FIELD_REAL),
    FIELD("landed_by", landed_by, FIELD_TEXT),
    FIELD("attacked_s", attacked_s, FIELD_REAL),
    FIELD("theme", theme, FIELD_TEXT),
    FIELD("owed_s", owed_s, FIELD_REAL),
    FIELD("warned_s", warned_s, FIELD_REAL),
    FIELD("room_asked_s", room_asked_s, FIELD_REAL),
    FIELD("decided_s", decided_s, FIELD_REAL),
    {0},
};
const struct record group_record = {sizeof(OWNER), group_fields};
#undef OWNER

void group_bind_phase(const struct rules *rules, const struct tick *tick, struct group *group)
{
    const struct arc *arc = &rules->arc;
    if (names_have(&arc->order, group->arc.phase)) {
        group->phase = entry_find(&arc->phases, group->arc.phase);
        return;
    }
    group->phase = phase_at(arc, 0);
    TEXT_SET(group->arc.phase, group->phase->entry.name);
    group->arc.entered_s = tick->clock_s;
    group->arc.length_share = 0.5;
}

/* A group that splits off goes on from where its parent is. */
static struct group *add_group(struct actors *actors, const struct group *parent)
{
    char id[WORD_SIZE];
    TEXT_FORMAT(id, "g%lld", (long long)++actors->groups_made);
    struct group *group = TABLE_ENSURE(&actors->groups, struct group, id, id);
    if (parent) {
        group->arc = parent->arc;
        group->fight = parent->fight;
        group->landed_s = parent->landed_s;
        group->attacked_s = parent->attacked_s;
        TEXT_SET(group->landed_by, parent->landed_by);
        TEXT_SET(group->theme, parent->theme);
    }
    group_bind_phase(actors->rules, actors->tick, group);
    return group;
}

/* Being near is not enough on different floors. A map's walk is only rough, so it may be longer. */
static bool are_linked(const struct actors *actors, const struct player *a, const struct player *b)
{
    const struct group_rules *rules = &actors->rules->groups;
    bool together = a->group && a->group == b->group;
    double most_m = together ? rules->split_distance_m : rules->merge_distance_m;
    return locations_within(&a->location, &b->location, most_m) &&
           nav_route_within_m(actors->graph, &a->location, &b->location, 2 * most_m) < NO_BOUND;
}

static void join(struct player *player, struct group *group)
{
    player->group = group;
    TEXT_SET(player->group_id, group->id);
}

static struct group *group_nearby(const struct actors *actors, const struct player *player)
{
    FOR_EACH_FOUND (
        const struct player, other,
        find_players_near(actors, player->location.pos, actors->rules->groups.merge_distance_m))
        if (other->group && are_linked(actors, player, other))
            return other->group;
    return NULL;
}

void group_free(struct group *group)
{
    list_release(&group->members);
    list_release(&group->option_histories);
    record_free(&group_record, group);
}

/* A group outlives its members' absence, so that leaving and rejoining skips no part of an arc. */
static void drop_abandoned_groups(struct actors *actors)
{
    size_t kept = 0;
    FOR_EACH (struct group, group, &actors->groups) {
        if (group->members.count || group->remembered)
            actors->groups.items[kept++] = group;
        else
            group_free(group);
    }
    actors->groups.count = kept;
}

void groups_bind(struct actors *actors)
{
    FOR_EACH (struct group, group, &actors->groups) {
        group->members.count = group->option_histories.count = 0;
        group->remembered = false;
    }
    FOR_EACH (struct player, player, &actors->players) {
        player->group = table_find(&actors->groups, player->group_id);
        if (player->group)
            player->group->remembered = true;
    }
    FOR_EACH (struct player, player, &actors->present) {
        if (!player->group) {
            struct group *nearby = group_nearby(actors, player);
            join(player, nearby ? nearby : add_group(actors, NULL));
        }
        list_push(&player->group->members, player);
        list_push(&player->group->option_histories, &player->option_histories);
    }
    drop_abandoned_groups(actors);
    actors->live_groups.count = 0;
    FOR_EACH (struct group, group, &actors->groups)
        if (group->members.count)
            list_push(&actors->live_groups, group);
        else
            group->decided_s = 0;
}

/* Marks everyone whom a chain of links joins to this player, of the `left` who are not marked. */
static struct list take_cluster(const struct actors *actors, struct player *first, size_t left)
{
    struct arena *scratch = &actors->tick->scratch;
    struct list cluster = {0};
    first->clustered = true;
    list_push_in(scratch, &cluster, first);
    for (size_t i = 0; i < cluster.count && cluster.count < left; i++) {
        const struct player *member = cluster.items[i];
        FOR_EACH_FOUND (struct player, other,
                        find_players_near(actors, member->location.pos,
                                          actors->rules->groups.split_distance_m)) {
            if (other->clustered || !are_linked(actors, member, other))
                continue;
            other->clustered = true;
            list_push_in(scratch, &cluster, other);
        }
    }
    return cluster;
}

/* Which arc survives a merge: one in a fight, then one in a rest (unless it follows a death).
 */
static int claim_to_lead(const struct tick *tick, const struct group *group)
{
    if (!group->phase->rest)
        return tick->clock_s - group->arc.fought_s < FIGHT_IS_ON_S ? 3 : 1;
    FOR_EACH (const struct player, member, &group->members)
        if (tick->clock_s - member->dead_s > LATELY_DEAD_S)
            return 2;
    return 0;
}

static bool leads(const struct tick *tick, const struct group *a, const struct group *b)
{
    int lead = claim_to_lead(tick, a) - claim_to_lead(tick, b);
    return lead ? lead > 0 : a->members.count > b->members.count;
}

static struct group *leading_group(const struct tick *tick, const struct list *cluster)
{
    struct group *best = ((const struct player *)cluster->items[0])->group;
    FOR_EACH (const struct player, member, cluster)
        if (leads(tick, member->group, best))
            best = member->group;
    return best;
}

void groups_update(struct actors *actors)
{
    size_t left = actors->present.count;
    bool changed = false;
    FOR_EACH (struct player, player, &actors->present)
        player->clustered = player->group->taken = false;
    FOR_EACH (struct player, first, &actors->present) {
        if (first->clustered)
            continue;
        struct list cluster = take_cluster(actors, first, left);
        left -= cluster.count;
        struct group *group = leading_group(actors->tick, &cluster);
        if (group->taken)
            group = add_group(actors, group);
        group->taken = true;
        FOR_EACH (struct player, member, &cluster) {
            if (member->group == group)
                continue;
            group->arc.cue_due = group->arc.cue_due || member->group->phase != group->phase;
            join(member, group);
            changed = true;
        }
    }
    if (changed)
        groups_bind(actors);
}

struct player *group_lead(const struct group *group)
{
    struct player *lead = group->members.items[0];
    FOR_EACH (struct player, member, &group->members)
        if (member->meters.intensity > lead->meters.intensity)
            lead = member;
    return lead;
}

struct spawner_history *group_history(struct group *group, const char *spawner)
{
    return TABLE_ENSURE(&group->spawner_histories, struct spawner_history, spawner, spawner);
}
