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

/* One who might be despawned. What decides among them is kept here, to be gone through quickly. */
struct spare_npc {
    struct npc *npc; /* NULL once it is known that it cannot go */
    const struct group *group;
    bool dismissed;
};

static bool is_spare(const struct npc *npc)
{
    return npc_is_ours(npc) && (npc->expendable || npc->dismissed) && !npc_on_mission(npc) &&
           npc->alertness != NPC_COMBAT;
}

static void survey(const struct actors *actors, struct room *room)
{
    if (room->spares)
        return;
    room->spares = arena_take(&actors->tick->scratch, actors->active.count * sizeof *room->spares);
    FOR_EACH (struct npc, npc, &actors->active) {
        room->despawned_s = greater(room->despawned_s, npc->despawned_s);
        if (is_spare(npc))
            room->spares[room->spare_count++] = (struct spare_npc){npc, npc->group, npc->dismissed};
    }
}

static int crowd_of(const struct spare_npc *spare)
{
    return spare->group ? spare->group->census.npcs : 1 << 30;
}

/* Takes the dismissed first, and then from the most crowded group that has over `spared`. */
static bool evict_one(struct actors *actors, struct room *room, int spared)
{
    struct spare_npc *victim = NULL;
    for (size_t i = 0; i < room->spare_count; i++) {
        struct spare_npc *spare = &room->spares[i];
        if (!spare->npc || crowd_of(spare) <= spared)
            continue;
        bool better = !victim || spare->dismissed > victim->dismissed ||
                      (spare->dismissed == victim->dismissed && crowd_of(spare) > crowd_of(victim));
        if (better && is_spare(spare->npc) && command_may_despawn(actors, spare->npc))
            victim = spare;
        else if (better)
            spare->npc = NULL;
    }
    if (!victim)
        return false;
    command_despawn(actors, victim->npc);
    room->despawned_s = actors->tick->clock_s;
    if (victim->group)
        victim->npc->group->census.npcs--;
    return true;
}

static int evict(struct actors *actors, struct room *room, int wanted, int spared)
{
    int evicted = 0;
    while (evicted < wanted && evict_one(actors, room, spared))
        evicted++;
    return evicted;
}

static bool any_leaving(const struct actors *actors, const struct room *room)
{
    return actors->tick->clock_s - room->despawned_s <= actors->rules->pacing.room_wait_s;
}

bool npc_cap_make_room(struct actors *actors, struct room *room, const struct bid *bid, int wanted)
{
    struct group *group = bid->group;
    int places = free_places(actors);
    if (wanted <= places)
        return false;
    survey(actors, room);
    if (bid->kind == BID_BACKGROUND) {
        int owed = fair_share(actors) - group->census.npcs;
        if (places <= 0 && !any_leaving(actors, room))
            evict(actors, room, owed < wanted ? owed : wanted, fair_share(actors));
        return false;
    }
    double wait_s = actors->rules->pacing.room_wait_s;
    double since_s = actors->tick->clock_s - group->room_asked_s;
    if (since_s > WAITS_BETWEEN * wait_s && !crowds_out_others(actors, group) &&
        evict(actors, room, wanted - places, 0) > 0) {
        group->room_asked_s = actors->tick->clock_s;
        return true;
    }
    return since_s <= wait_s && any_leaving(actors, room);
}
