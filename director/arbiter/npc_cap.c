#include "director/arbiter/npc_cap.h"

#include "director/model/commands.h"

/* A game may ignore despawns, so after one wait for room this many pass before the next. */
enum { WAITS_BETWEEN = 4 };

static int free_places(const struct actors *actors)
{
    return actors->rules->limits.npcs - (int)actors->active.count;
}

static int fair_share(const struct actors *actors)
{
    return actors->rules->limits.npcs / (int)actors->live_groups.count;
}

/* Beyond its share, a group gets only what would still leave every other group its own. */
static bool crowds_out_others(const struct actors *actors, const struct group *group)
{
    int share = fair_share(actors);
    if (group->census.kept_npcs < share)
        return false;
    int attainable = free_places(actors);
    FOR_EACH (const struct group, other, &actors->live_groups) {
        attainable += other->census.npcs - other->census.kept_npcs;
        if (other != group && other->census.kept_npcs < share)
            attainable -= share - other->census.kept_npcs;
    }
    return attainable <= 0;
}

struct refusal npc_cap_check(const struct actors *actors, const struct bid *bid)
{
    int cap = actors->rules->limits.npcs;
    if (free_places(actors) <= 0)
        return (struct refusal){"limit", "limits.npcs",
                                arena_format(&actors->tick->scratch,
                                             "%zu NPCs are alive or pending, and the limit is %d",
                                             actors->active.count, cap)};
    if (bid->kind != BID_BACKGROUND && crowds_out_others(actors, bid->group))
        return (struct refusal){
            "limit", "limits.npcs",
            arena_format(&actors->tick->scratch,
                         "the group has its share of the %d NPCs, among %zu groups", cap,
                         actors->live_groups.count)};
    return (struct refusal){0};
}

static int crowd_of(const struct npc *npc)
{
    return npc->group ? npc->group->census.npcs : 1 << 30;
}

/* Takes the dismissed first, and then from the most crowded group that has over `spared`. */
static bool evict_one(struct actors *actors, int spared)
{
    struct npc *victim = NULL;
    FOR_EACH (struct npc, npc, &actors->active) {
        if ((!npc->expendable && !npc->dismissed) || npc_on_mission(npc) ||
            npc->alertness == NPC_COMBAT || crowd_of(npc) <= spared)
            continue;
        bool better = !victim || npc->dismissed > victim->dismissed ||
                      (npc->dismissed == victim->dismissed && crowd_of(npc) > crowd_of(victim));
        if (better && command_may_despawn(actors, npc))
            victim = npc;
    }
    if (!victim)
        return false;
    command_despawn(actors, victim);
    if (victim->group)
        victim->group->census.npcs--;
    return true;
}

static int evict(struct actors *actors, int wanted, int spared)
{
    int evicted = 0;
    while (evicted < wanted && evict_one(actors, spared))
        evicted++;
    return evicted;
}

static bool any_leaving(const struct actors *actors)
{
    FOR_EACH (const struct npc, npc, &actors->active)
        if (actors->tick->clock_s - npc->despawned_s <= actors->rules->pacing.room_wait_s)
            return true;
    return false;
}

bool npc_cap_make_room(struct actors *actors, const struct bid *bid, int wanted)
{
    struct group *group = bid->group;
    int room = free_places(actors);
    if (wanted <= room)
        return false;
    if (bid->kind == BID_BACKGROUND) {
        int owed = fair_share(actors) - group->census.npcs;
        if (room <= 0 && !any_leaving(actors))
            evict(actors, owed < wanted ? owed : wanted, fair_share(actors));
        return false;
    }
    double wait_s = actors->rules->pacing.room_wait_s;
    double since_s = actors->tick->clock_s - group->room_asked_s;
    if (since_s > WAITS_BETWEEN * wait_s && !crowds_out_others(actors, group) &&
        evict(actors, wanted - room, 0) > 0) {
        group->room_asked_s = actors->tick->clock_s;
        return true;
    }
    return since_s <= wait_s && any_leaving(actors);
}
