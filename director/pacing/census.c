#include "director/pacing/census.h"

#include <string.h>

#include "director/model/finder.h"
#include "director/model/travel.h"
#include "director/pacing/budget.h"
#include "director/pacing/learning.h"

/* Time at peace undoes time engaged only slowly, so that a stuck NPC stays stuck through a rest.
 */
static const double FORGIVEN_SHARE = 0.25;
static const double HURT_LOAD = 0.1;
/* The limits count an enemy within despawn distance, unless the walk is this many times that. */
static const double WINDING = 1.5;

/* A pending spawn may turn up anywhere within its radius. */
static double reach_of_m(const struct rules *rules, const struct npc *npc)
{
    const struct placement *placement = &rules->placement;
    return placement->despawn_distance_m + (npc->presence == NPC_PENDING ? placement->radius_m : 0);
}

static bool is_in(const struct player *player, const struct group *group)
{
    return player && player->group == group;
}

struct bearing census_bearing(const struct actors *actors, const struct npc *npc,
                              const struct group *group)
{
    const struct rules *rules = actors->rules;
    double reach_m = reach_of_m(rules, npc);
    bool sent = is_in(npc->sent_player, group);
    struct bearing bearing = {.distance_m =
                                  sent && npc->presence == NPC_PENDING ? reach_m : NO_BOUND,
                              .walk_m = NO_BOUND};
    struct lookup near =
        find_members_near(actors, group, npc->location.pos,
                          greater(WINDING * reach_m, rules->pacing.join_distance_m));
    FOR_EACH_FOUND (const struct player, member, near)
        if (member->group == group && locations_within(&npc->location, &member->location, reach_m))
            bearing.distance_m =
                lesser(bearing.distance_m, vec_distance(npc->location.pos, member->location.pos));
    if (bearing.distance_m >= NO_BOUND)
        return bearing;

    bearing.sent = sent;
    FOR_EACH_FOUND (const struct player, member, near) {
        if (member->group != group || !npc_would_attack(npc, member))
            continue;
        bearing.fights = bearing.fights || npc_fights(rules, npc, member);
        bearing.walk_m =
            lesser(bearing.walk_m, nav_route_within_m(actors->graph, &member->location,
                                                      &npc->location, WINDING * reach_m));
    }
    /* One who is near, but on another floor or behind a locked door, is no part of any fight. */
    bearing.would_attack = bearing.walk_m < NO_BOUND || bearing.fights || bearing.sent;
    return bearing;
}

static void add_group(struct arena *scratch, struct list *groups, const struct player *player)
{
    if (!player || list_has(groups, player->group))
        return;
    list_push_in(scratch, groups, player->group);
    size_t at = groups->count - 1;
    for (; at > 0 && strcmp(((struct group *)groups->items[at - 1])->id, player->group->id) > 0;
         at--)
        groups->items[at] = groups->items[at - 1];
    groups->items[at] = player->group;
}

struct list census_groups_about(const struct actors *actors, const struct npc *npc)
{
    if (actors->live_groups.count <= INDEX_FEW)
        return actors->live_groups;
    struct arena *scratch = &actors->tick->scratch;
    struct list groups = {0};
    FOR_EACH_FOUND (const struct player, player,
                    find_players_near(actors, npc->location.pos, reach_of_m(actors->rules, npc)))
        add_group(scratch, &groups, player);
    add_group(scratch, &groups, npc->sent_player);
    add_group(scratch, &groups, npc->target_player);
    return groups;
}

bool census_has_type(const struct census *census, const char *name)
{
    FOR_EACH (const char, type, &census->types)
        if (text_equal(type, name))
            return true;
    return false;
}

static void add_type(struct tick *tick, struct census *census, char *name)
{
    if (name[0] && !census_has_type(census, name))
        list_push_in(&tick->scratch, &census->types, name);
}

const struct archetype *census_worse_self(const struct rules *rules, const struct npc *npc)
{
    const struct archetype *next =
        npc->becoming[0] ? entry_find(&rules->archetypes, npc->becoming) : NULL;
    return next && next->threat > npc->archetype->threat ? next : npc->archetype;
}

void census_send(const struct rules *rules, const struct npc *npc, struct player *player)
{
    player->sent_threat += census_worse_self(rules, npc)->threat;
    if (!npc->stuck)
        player->sent_cost += npc_weight(rules, npc) *
                             learning_cost(&rules->learning, player, census_worse_self(rules, npc));
}

static void count_attacker(const struct rules *rules, struct tick *tick, struct group *group,
                           struct npc *npc, struct bearing bearing)
{
    struct census *census = &group->census;
    census->threat += census_worse_self(rules, npc)->threat;
    if (!npc->exempt) {
        add_type(tick, census, npc->archetype_name);
        add_type(tick, census, npc->becoming);
    }
    if (npc->stuck || (npc->held && !bearing.fights))
        return;
    if (bearing.fights || bearing.sent || bearing.walk_m <= rules->pacing.join_distance_m)
        census->engaged +=
            npc_weight(rules, npc) * budget_cost(rules, group, census_worse_self(rules, npc));
    census->fighters += bearing.fights;
    census->attackers += (bearing.fights || bearing.sent) && !npc->emitters.count;
}

/* One of a crowd who was put just out of sight belongs to the group that is coming. */
static struct group *group_approaching(const struct actors *actors, const struct npc *npc)
{
    FOR_EACH_FOUND (const struct player, player,
                    find_players_near(actors, npc->location.pos,
                                      travel_approach_m(actors->rules, find_top_speed_mps(actors))))
        if (travel_approaches(actors->rules, player, &npc->location))
            return player->group;
    return NULL;
}

static void count_ally(const struct rules *rules, struct group *group, const struct npc *npc,
                       struct bearing bearing)
{
    if (npc->presence == NPC_ALIVE && !npc->dismissed &&
        bearing.distance_m <= rules->pacing.join_distance_m)
        group->census.allied +=
            npc->archetype->threat * npc_strength(npc) * (npc->health > 0 ? npc->health : 1);
}

static void count_side(const struct actors *actors, struct group *group, struct npc *npc,
                       struct bearing bearing)
{
    if (bearing.would_attack)
        count_attacker(actors->rules, actors->tick, group, npc, bearing);
    else if (npc->stance == STANCE_ALLY)
        count_ally(actors->rules, group, npc, bearing);
}

static void count_head(const struct npc *npc)
{
    npc->group->census.npcs++;
    npc->group->census.kept_npcs += !npc->expendable || npc_on_mission(npc);
}

/*
 * One that was sent at a player and fights another may yet turn back, so it counts for both.
 * Unless `only` is NULL, it is counted for that group's players alone.
 */
static void count_sending(const struct rules *rules, const struct npc *npc,
                          const struct group *only)
{
    struct player *target = npc->target_player;
    if (npc->sent_player && (!only || is_in(npc->sent_player, only)))
        census_send(rules, npc, npc->sent_player);
    if (target && target != npc->sent_player && (!only || is_in(target, only)) &&
        npc_would_attack(npc, target))
        census_send(rules, npc, target);
}

void census_add(const struct actors *actors, struct npc *npc)
{
    struct arena *scratch = &actors->tick->scratch;
    struct list groups = census_groups_about(actors, npc);
    double nearest_m = NO_BOUND;
    npc->group = NULL;
    FOR_EACH (struct group, group, &groups) {
        struct bearing bearing = census_bearing(actors, npc, group);
        if (bearing.distance_m < nearest_m) {
            nearest_m = bearing.distance_m;
            npc->group = group;
        }
        count_side(actors, group, npc, bearing);
        if (bearing.distance_m < NO_BOUND || is_in(npc->sent_player, group) ||
            is_in(npc->target_player, group))
            list_push_in(scratch, &group->census.concerned, npc);
    }
    if (!npc->group && npc->expendable && !npc_on_mission(npc)) {
        npc->group = group_approaching(actors, npc);
        if (npc->group && !is_in(npc->sent_player, npc->group) &&
            !is_in(npc->target_player, npc->group))
            list_push_in(scratch, &npc->group->census.concerned, npc);
    }
    if (!npc->group)
        return;
    npc->near_s = actors->tick->clock_s;
    count_head(npc);
    count_sending(actors->rules, npc, NULL);
}

void census_recount(const struct actors *actors, struct group *group)
{
    group->census = (struct census){.concerned = group->census.concerned};
    FOR_EACH (struct player, member, &group->members)
        member->sent_threat = member->sent_cost = 0;
    FOR_EACH (struct npc, npc, &group->census.concerned) {
        count_side(actors, group, npc, census_bearing(actors, npc, group));
        if (npc->group == group)
            count_head(npc);
        if (npc->group)
            count_sending(actors->rules, npc, group);
    }
}

void census_recount_about(const struct actors *actors, const struct npc *npc)
{
    struct list groups = census_groups_about(actors, npc);
    FOR_EACH (struct group, group, &groups)
        census_recount(actors, group);
}

void census_remove(const struct actors *actors, const struct npc *npc)
{
    struct list groups = census_groups_about(actors, npc);
    FOR_EACH (struct group, group, &groups)
        if (list_has(&group->census.concerned, npc))
            list_remove(&group->census.concerned, npc);
    census_recount_about(actors, npc);
}

void census_age(const struct actors *actors, double elapsed_s)
{
    double stuck_s = actors->rules->pacing.stuck_s;
    FOR_EACH (struct npc, npc, &actors->active) {
        const struct player *player = npc_opponent(npc);
        bool engaged = npc->sent_player || npc->alertness == NPC_COMBAT;
        npc->engaged_s =
            clamp(npc->engaged_s + (engaged ? 1 : -FORGIVEN_SHARE) * elapsed_s, 0, 3 * stuck_s);
        /* A boss may fight for long, but one who never arrives must not hold up all other fights.
         */
        bool may_last = npc->stays && npc->alertness == NPC_COMBAT;
        npc->stuck = npc->lost || (npc->engaged_s > stuck_s && !may_last &&
                                   !(player && player->meters.load > HURT_LOAD));
    }
}

void census_take(const struct actors *actors)
{
    FOR_EACH (struct group, group, &actors->live_groups)
        group->census = (struct census){0};
    FOR_EACH (struct player, player, &actors->present)
        player->sent_threat = player->sent_cost = 0;
    FOR_EACH (struct npc, npc, &actors->active)
        census_add(actors, npc);
}
