#include "director/pacing/feuds.h"

#include <stdlib.h>

#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/space/grid.h"

struct meeting {
    struct npc *npc, *rival; /* the nearest that it would fight; may be NULL */
    double distance_m;
};

static int compare_by_x(const void *left, const void *right)
{
    const struct npc *a = ((const struct meeting *)left)->npc;
    const struct npc *b = ((const struct meeting *)right)->npc;
    if (a->location.pos.x != b->location.pos.x)
        return a->location.pos.x < b->location.pos.x ? -1 : 1;
    return strcmp(a->id, b->id);
}

static bool would_fight(const struct npc *npc, const struct npc *other)
{
    if (npc->stance == STANCE_ALLY && stance_may_attack(other->stance) &&
        (other->stance == STANCE_HOSTILE || npc_opponent(other)))
        return true;
    return text_equal(npc->order.target, other->id) ||
           factions_are_enemies(npc->faction, other->faction);
}

static void consider(struct meeting *meeting, struct npc *other, double distance_m)
{
    if (distance_m < meeting->distance_m && would_fight(meeting->npc, other)) {
        meeting->rival = other;
        meeting->distance_m = distance_m;
    }
}

/* Only those who could be given an order, or be found to feud, need a rival. */
static void find_rivals(struct meeting *meetings, size_t count, double within_m)
{
    qsort(meetings, count, sizeof *meetings, compare_by_x);
    double square_m = 2 * within_m + 1;
    struct index index = {0};
    for (size_t i = 0; i < count; i++)
        grid_file(&index, index_add(&index, meetings[i].npc), square_m,
                  meetings[i].npc->location.pos);
    for (size_t i = 0; i < count; i++) {
        const struct npc *npc = meetings[i].npc;
        if (npc_opponent(npc) || (npc->archetype->threat <= 0 && npc->alertness != NPC_COMBAT))
            continue;
        struct lookup near = lookup_in(&index.items, &index);
        grid_look_about(&near, square_m, npc->location.pos, within_m);
        FOR_EACH_FOUND (struct npc, other, near)
            if (other != npc && locations_within(&npc->location, &other->location, within_m))
                consider(&meetings[i], other, vec_distance(npc->location.pos, other->location.pos));
    }
    index_free(&index);
}

static bool has_nearer_quarry(const struct actors *actors, const struct meeting *meeting)
{
    FOR_EACH_FOUND (const struct player, player,
                    find_players_near(actors, meeting->npc->location.pos, meeting->distance_m))
        if (npc_is_enemy_of(meeting->npc, player) &&
            locations_within(&meeting->npc->location, &player->location, meeting->distance_m))
            return true;
    return false;
}

/* One who has a task keeps to it, unless that task was a fight with an NPC who is gone. */
static bool may_be_ordered(const struct npc *npc, const struct npc *rival)
{
    return (npc_is_free(npc) || npc->order.target[0]) && !npc->dismissed && !npc->busy &&
           npc->alertness != NPC_COMBAT && npc->archetype->threat > 0 && !rival->scripted &&
           factions_are_enemies(npc->faction, rival->faction);
}

static void meet(const struct actors *actors, const struct meeting *meeting)
{
    struct npc *npc = meeting->npc;
    if (has_nearer_quarry(actors, meeting))
        return;
    if (may_be_ordered(npc, meeting->rival)) {
        command_order(npc, order_against(meeting->rival, NULL));
        npc->busy = true;
    } else if (npc->alertness == NPC_COMBAT && !npc->target[0]) {
        npc->feuding = npc->busy = true;
        meeting->rival->beset_s = actors->tick->clock_s;
    }
}

void feuds_update(struct actors *actors)
{
    const struct rules *rules = actors->rules;
    FOR_EACH (struct npc, npc, &actors->active)
        npc->feuding = false;
    if (!rules->has_feuds || actors->active.count < 2)
        return;
    struct meeting *meetings =
        arena_take(&actors->tick->scratch, actors->active.count * sizeof *meetings);
    size_t count = 0;
    FOR_EACH (struct npc, npc, &actors->active)
        if (npc->presence == NPC_ALIVE && npc->faction &&
            (!npc->neutralized || npc->stance == STANCE_ALLY))
            meetings[count++] = (struct meeting){npc, NULL, NO_BOUND};
    find_rivals(meetings, count, rules->pacing.feud_distance_m);
    for (size_t i = 0; i < count; i++)
        if (meetings[i].rival)
            meet(actors, &meetings[i]);
}
