#include "director/arbiter/npc_cap.h"

#include "director/model/commands.h"

/* After a wait for room, this many waits pass before the next, lest despawns go unheeded. */
enum { WAITS_BETWEEN = 4 };

static int free_places(const struct world *world)
{
    return world->rules->limits.npcs - (int)world->active.count;
}

static int fair_share(const struct world *world)
{
    return world->rules->limits.npcs / (int)world->live_groups.count;
}

/* Beyond its share, a group gets only what would still leave every other group its own. */
static bool crowds_out_others(const struct world *world, const struct group *group)
{
    int share = fair_share(world);
    if (group->census.kept_npcs < share)
        return false;
    int attainable = free_places(world);
    FOR_EACH (const struct group, other, &world->live_groups) {
        attainable += other->census.npcs - other->census.kept_npcs;
        if (other != group && other->census.kept_npcs < share)
            attainable -= share - other->census.kept_npcs;
    }
    return attainable <= 0;
}

struct refusal npc_cap_check(struct world *world, const struct bid *bid)
{
    int cap = world->rules->limits.npcs;
    if (free_places(world) <= 0)
        return (struct refusal){"limit", "limits.npcs",
                                arena_format(&world->scratch,
                                             "%zu NPCs are alive or pending, of at most %d",
                                             world->active.count, cap)};
    if (bid->kind != BID_BACKGROUND && crowds_out_others(world, bid->group))
        return (struct refusal){
            "limit", "limits.npcs",
            arena_format(&world->scratch,
                         "the group has its share of the %d NPCs, among %zu groups", cap,
                         world->live_groups.count)};
    return (struct refusal){0};
}

static int crowd_of(const struct npc *npc)
{
    return npc->group ? npc->group->census.npcs : 1 << 30;
}

/* Takes the dismissed first, and then from the most crowded group that has over `spared`. */
static bool evict_one(struct world *world, int spared)
{
    struct npc *victim = NULL;
    FOR_EACH (struct npc, npc, &world->active) {
        if ((!npc->expendable && !npc->dismissed) || npc_on_mission(npc) ||
            npc->alertness == NPC_COMBAT || crowd_of(npc) <= spared)
            continue;
        bool better = !victim || npc->dismissed > victim->dismissed ||
                      (npc->dismissed == victim->dismissed && crowd_of(npc) > crowd_of(victim));
        if (better && command_may_despawn(world, npc))
            victim = npc;
    }
    if (!victim)
        return false;
    command_despawn(world, victim);
    if (victim->group)
        victim->group->census.npcs--;
    return true;
}

static int evict(struct world *world, int wanted, int spared)
{
    int evicted = 0;
    while (evicted < wanted && evict_one(world, spared))
        evicted++;
    return evicted;
}

static bool any_leaving(const struct world *world)
{
    FOR_EACH (const struct npc, npc, &world->active)
        if (world->clock_s - npc->despawned_s <= world->rules->pacing.room_wait_s)
            return true;
    return false;
}

bool npc_cap_make_room(struct world *world, const struct bid *bid, int wanted)
{
    struct group *group = bid->group;
    int room = free_places(world);
    if (wanted <= room)
        return false;
    if (bid->kind == BID_BACKGROUND) {
        int owed = fair_share(world) - group->census.npcs;
        if (room <= 0 && !any_leaving(world))
            evict(world, owed < wanted ? owed : wanted, fair_share(world));
        return false;
    }
    double wait_s = world->rules->pacing.room_wait_s;
    double since_s = world->clock_s - group->room_asked_s;
    if (since_s > WAITS_BETWEEN * wait_s && !crowds_out_others(world, group) &&
        evict(world, wanted - room, 0) > 0) {
        group->room_asked_s = world->clock_s;
        return true;
    }
    return since_s <= wait_s && any_leaving(world);
}
