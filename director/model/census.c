#include "director/model/census.h"

#include "director/world.h"

/* Sums of decimal threats must not miss a limit by a rounding error. */
static const double SLACK = 1e-9;

/* Time at peace undoes time engaged at this rate, so that a rest does not make a stuck NPC fresh.
 */
static const double FORGIVEN_SHARE = 0.25;
static const double HURT_LOAD = 0.1;

#define OWNER struct limits
static const struct key limits_keys[] = {
    INTEGER("npcs", npcs, 0, 1000000, 75,
            "NPCs in the world, alive or pending, whoever made them."),
    NUMBER("threat_per_player", threat_per_player, 0, 1000000, 30,
           "The summed threat of those who would attack a group, within despawn distance, divided "
           "by its players."),
    NUMBER("threat_on_one_player", threat_on_one_player, 0, 1000000, 30,
           "The part of that which is sent at one player."),
    INTEGER("types_in_combat", types_in_combat, 1, 1000, 4,
            "Different archetypes among them. The capstone and the chase target are exempt."),
    {0},
};
const struct schema limits_schema = {.size = sizeof(OWNER), .keys = limits_keys};
#undef OWNER

/* How one NPC stands to one group. */
struct bearing {
    double distance_m;
    bool would_attack, fights, sent;
};

static struct bearing bearing_on(const struct world *world, const struct npc *npc,
                                 const struct group *group)
{
    const struct placement *placement = &world->rules->placement;
    /* A pending spawn may turn up anywhere within its radius. */
    double reach_m =
        placement->despawn_distance_m + (npc->presence == NPC_PENDING ? placement->radius_m : 0);
    struct bearing bearing = {.distance_m = NO_BOUND};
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
        bearing.would_attack = bearing.would_attack || npc_would_attack(npc, member);
        bearing.fights = bearing.fights || npc_fights(world->rules, npc, member);
        bearing.sent = bearing.sent || npc->sent_player == member;
    }
    return bearing;
}

static bool has_type(const struct census *census, const char *name)
{
    FOR_EACH (const char, type, &census->types)
        if (text_equal(type, name))
            return true;
    return false;
}

static void add_type(struct world *world, struct census *census, char *name)
{
    if (name[0] && !has_type(census, name))
        list_push_in(&world->scratch, &census->types, name);
}

/* While a transform is on its way, the NPC counts as the worse of the two. */
static const struct archetype *worse_self(const struct world *world, const struct npc *npc)
{
    const struct archetype *next =
        npc->becoming[0] ? entry_find(&world->rules->archetypes, npc->becoming) : NULL;
    return next && next->threat > npc->archetype->threat ? next : npc->archetype;
}

void census_send(const struct world *world, const struct npc *npc, struct player *player)
{
    player->sent_threat += worse_self(world, npc)->threat;
    if (!npc->stuck)
        player->sent_cost += learning_cost(world, player, worse_self(world, npc));
}

static void count_attacker(struct world *world, struct group *group, struct npc *npc,
                           struct bearing bearing)
{
    struct census *census = &group->census;
    census->threat += worse_self(world, npc)->threat;
    if (!npc->exempt) {
        add_type(world, census, npc->archetype_name);
        add_type(world, census, npc->becoming);
    }
    if (npc->stuck)
        return;
    if (bearing.fights || bearing.sent ||
        bearing.distance_m <= world->rules->pacing.join_distance_m)
        census->engaged += budget_cost(world, group, worse_self(world, npc));
    census->fighters += bearing.fights;
    census->attackers += (bearing.fights || bearing.sent) && !npc->emitters.count;
}

void census_add(struct world *world, struct npc *npc)
{
    double nearest_m = NO_BOUND;
    npc->group = NULL;
    FOR_EACH (struct group, group, &world->live_groups) {
        struct bearing bearing = bearing_on(world, npc, group);
        if (bearing.distance_m < nearest_m) {
            nearest_m = bearing.distance_m;
            npc->group = group;
        }
        if (bearing.would_attack)
            count_attacker(world, group, npc, bearing);
    }
    if (!npc->group)
        return;
    npc->near_s = world->clock_s;
    npc->group->census.npcs++;
    npc->group->census.kept_npcs += !npc->expendable || npc_on_mission(npc);

    /* One that was sent at a player and fights another may yet turn back, so it counts for both. */
    struct player *target = npc->target_player;
    if (npc->sent_player)
        census_send(world, npc, npc->sent_player);
    if (target && target != npc->sent_player && npc_would_attack(npc, target))
        census_send(world, npc, target);
}

void census_age(struct world *world, double elapsed_s)
{
    double stuck_s = world->rules->pacing.stuck_s;
    FOR_EACH (struct npc, npc, &world->active) {
        const struct player *player = npc->target_player ? npc->target_player : npc->sent_player;
        bool engaged = npc->sent_player || npc->alertness == NPC_COMBAT;
        npc->engaged_s =
            clamp(npc->engaged_s + (engaged ? 1 : -FORGIVEN_SHARE) * elapsed_s, 0, 3 * stuck_s);
        npc->stuck =
            npc->engaged_s > stuck_s && !npc->stays && !(player && player->meters.load > HURT_LOAD);
    }
}

void census_take(struct world *world)
{
    FOR_EACH (struct group, group, &world->live_groups)
        group->census = (struct census){0};
    FOR_EACH (struct player, player, &world->present)
        player->sent_threat = player->sent_cost = 0;
    FOR_EACH (struct npc, npc, &world->active)
        census_add(world, npc);
}

static struct refusal check_group(struct world *world, const struct group *group, double threat,
                                  bool new_type)
{
    const struct limits *limits = &world->rules->limits;
    const struct census *census = &group->census;
    double most = limits->threat_per_player * (double)group->members.count;
    if (census->threat + threat > most + SLACK)
        return (struct refusal){"limit", "limits.threat_per_player",
                                arena_format(&world->scratch, "%g threat is about, of at most %g",
                                             census->threat, most)};
    if (census->types.count + new_type > (size_t)limits->types_in_combat)
        return (struct refusal){"limit", "limits.types_in_combat",
                                arena_format(&world->scratch,
                                             "%zu kinds of enemy are about, of at most %d",
                                             census->types.count, limits->types_in_combat)};
    return (struct refusal){0};
}

struct refusal census_check_group(struct world *world, const struct group *group)
{
    return check_group(world, group, 0, false);
}

static struct refusal check_max_alive(struct world *world, const struct archetype *archetype)
{
    int alive = 0;
    if ((size_t)archetype->max_alive <= world->active.count)
        FOR_EACH (const struct npc, npc, &world->active)
            alive +=
                npc->archetype == archetype || text_equal(npc->becoming, archetype->entry.name);
    if (alive < archetype->max_alive)
        return (struct refusal){0};
    return (struct refusal){
        "limit", arena_format(&world->scratch, "%s.max_alive", archetype->entry.path),
        arena_format(&world->scratch, "%d %s alive already", alive, archetype->entry.name)};
}

struct refusal census_check(struct world *world, const struct npc *newcomer)
{
    double threat = newcomer->archetype->threat;
    FOR_EACH (const struct group, group, &world->live_groups) {
        if (!bearing_on(world, newcomer, group).would_attack)
            continue;
        bool new_type = !newcomer->exempt && !has_type(&group->census, newcomer->archetype_name);
        struct refusal refusal = check_group(world, group, threat, new_type);
        if (refusal.reason)
            return refusal;
    }
    const struct player *player = newcomer->sent_player;
    double most = world->rules->limits.threat_on_one_player;
    if (player && player->sent_threat + threat > most + SLACK)
        return (struct refusal){"limit", "limits.threat_on_one_player",
                                arena_format(&world->scratch, "%g threat is on %s, of at most %g",
                                             player->sent_threat, player->id, most)};
    return check_max_alive(world, newcomer->archetype);
}
