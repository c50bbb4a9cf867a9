#include "director/pacing/census.h"

#include "director/model/travel.h"
#include "director/pacing/budget.h"
#include "director/pacing/learning.h"

/* Time at peace undoes time engaged only slowly, so that a stuck NPC stays stuck through a rest.
 */
static const double FORGIVEN_SHARE = 0.25;
static const double HURT_LOAD = 0.1;
/* The limits count an enemy within despawn distance, unless the walk is this many times that. */
static const double WINDING = 1.5;

struct bearing census_bearing(const struct actors *actors, const struct npc *npc,
                              const struct group *group)
{
    const struct rules *rules = actors->rules;
    const struct placement *placement = &rules->placement;
    /* A pending spawn may turn up anywhere within its radius. */
    double reach_m =
        placement->despawn_distance_m + (npc->presence == NPC_PENDING ? placement->radius_m : 0);
    struct bearing bearing = {.distance_m = NO_BOUND, .walk_m = NO_BOUND};
    FOR_EACH (const struct player, member, &group->members) {
        if (locations_within(&npc->location, &member->location, reach_m))
            bearing.distance_m =
                lesser(bearing.distance_m, vec_distance(npc->location.pos, member->location.pos));
        else if (npc->sent_player == member && npc->presence == NPC_PENDING)
            bearing.distance_m = lesser(bearing.distance_m, reach_m);
    }
    if (bearing.distance_m >= NO_BOUND)
        return bearing;
    FOR_EACH (const struct player, member, &group->members) {
        bearing.fights = bearing.fights || npc_fights(rules, npc, member);
        bearing.sent = bearing.sent || npc->sent_player == member;
        if (!npc_would_attack(npc, member))
            continue;
        bearing.would_attack = true;
        bearing.walk_m =
            lesser(bearing.walk_m, nav_route_within_m(actors->graph, &member->location,
                                                      &npc->location, WINDING * reach_m));
    }
    /* One who is near, but on another floor or behind a locked door, is no part of any fight. */
    bearing.would_attack =
        bearing.would_attack && (bearing.walk_m < NO_BOUND || bearing.fights || bearing.sent);
    return bearing;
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
    FOR_EACH (const struct player, player, &actors->present)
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

void census_add(const struct actors *actors, struct npc *npc)
{
    double nearest_m = NO_BOUND;
    npc->group = NULL;
    FOR_EACH (struct group, group, &actors->live_groups) {
        struct bearing bearing = census_bearing(actors, npc, group);
        if (bearing.distance_m < nearest_m) {
            nearest_m = bearing.distance_m;
            npc->group = group;
        }
        if (bearing.would_attack)
            count_attacker(actors->rules, actors->tick, group, npc, bearing);
        else if (npc->stance == STANCE_ALLY)
            count_ally(actors->rules, group, npc, bearing);
    }
    if (!npc->group && npc->expendable && !npc_on_mission(npc))
        npc->group = group_approaching(actors, npc);
    if (!npc->group)
        return;
    npc->near_s = actors->tick->clock_s;
    npc->group->census.npcs++;
    npc->group->census.kept_npcs += !npc->expendable || npc_on_mission(npc);

    /* One that was sent at a player and fights another may yet turn back, so it counts for both. */
    struct player *target = npc->target_player;
    if (npc->sent_player)
        census_send(actors->rules, npc, npc->sent_player);
    if (target && target != npc->sent_player && npc_would_attack(npc, target))
        census_send(actors->rules, npc, target);
}

void census_age(const struct actors *actors, double elapsed_s)
{
    double stuck_s = actors->rules->pacing.stuck_s;
    FOR_EACH (struct npc, npc, &actors->active) {
        const struct player *player = npc_opponent(npc);
        bool engaged = npc->sent_player || npc->alertness == NPC_COMBAT;
        npc->engaged_s =
            clamp(npc->engaged_s + (engaged ? 1 : -FORGIVEN_SHARE) * elapsed_s, 0, 3 * stuck_s);
        npc->stuck = npc->lost || (npc->engaged_s > stuck_s && !npc->stays &&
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
