/* Simulated NPCs who fight each other: enemy factions, and allies against the party's enemies. */
#include <stdlib.h>

#include "sim/sim.h"

/* It steps inside its range, and counts as fighting from a little outside. */
static const double CLOSE_SHARE = 0.8;
static const double ENGAGE_M = 10;
/* How often one who is shooting at a player turns on an NPC who shoots at it. */
static const double DISTRACTED_PER_S = 0.15;

static bool would_fight(const struct sim_npc *npc, const struct sim_npc *other)
{
    if (other->health <= 0 || other->falling)
        return false;
    bool is_for_party = npc->stance == STANCE_ALLY && stance_may_attack(other->stance);
    return (is_for_party && other->target) || factions_are_enemies(npc->faction, other->faction);
}

static bool may_pick_a_fight(const struct sim_npc *npc)
{
    return npc->body.damage_per_s > 0 && npc->order != ORDER_WITHDRAW && npc->order != ORDER_FLEE;
}

static struct sim_npc *nearest_rival(const struct sim *sim, const struct sim_npc *npc)
{
    struct sim_npc *nearest = NULL;
    double within_m = sim->setup.params->notice_m * (npc->leader ? 2 : 1);
    if (npc->target)
        within_m = lesser(within_m, vec_distance(npc->pos, npc->target->pos));
    FOR_EACH (struct sim_npc, other, &sim->npcs) {
        if (vec_within(npc->pos, other->pos, within_m) && would_fight(npc, other) &&
            sim_can_see(sim, npc->pos, other->pos)) {
            nearest = other;
            within_m = vec_distance(npc->pos, other->pos);
        }
    }
    return nearest;
}

/* One who was sent at a player has no eyes for anyone else, until it is shot at. */
static struct sim_npc *choose_rival(const struct sim *sim, struct sim_npc *npc)
{
    struct sim_npc *rival = npc->rival[0] ? sim_npc_named(sim, npc->rival) : NULL;
    if (rival && rival->health > 0 && vec_within(npc->pos, rival->pos, sim->setup.params->lose_m))
        return rival;
    if (npc->rival[0])
        npc->alertness = npc->target ? NPC_ALERT : NPC_IDLE;
    bool looks = sim->rules->has_feuds && may_pick_a_fight(npc) && !npc->sent &&
                 npc->alertness != NPC_COMBAT;
    rival = looks ? nearest_rival(sim, npc) : NULL;
    TEXT_SET(npc->rival, rival ? rival->id : NULL);
    return rival;
}

static void strike(struct sim *sim, const struct sim_npc *npc, struct sim_npc *rival, double step_s)
{
    rival->health -= npc->body.damage_per_s * sim->setup.params->feud_damage_factor * step_s *
                     rng_between(&sim->rng, 0, 2);
    if (!rival->rival[0] && may_pick_a_fight(rival) &&
        (rival->alertness != NPC_COMBAT || rng_unit(&sim->rng) < DISTRACTED_PER_S * step_s))
        TEXT_SET(rival->rival, npc->id);
}

bool sim_feud_step(struct sim *sim, struct sim_npc *npc, double step_s)
{
    struct sim_npc *rival = choose_rival(sim, npc);
    if (!rival)
        return false;
    double distance_m = vec_distance(npc->pos, rival->pos);
    sim_walk(sim, &npc->walker, &npc->pos,
             npc->body.flies ? rival->pos : sim_ground(sim, rival->pos),
             npc->body.speed_mps * step_s, npc->body.range_m * CLOSE_SHARE);
    bool sees =
        distance_m <= npc->body.range_m + ENGAGE_M && sim_can_see(sim, npc->pos, rival->pos);
    npc->alertness = sees ? NPC_COMBAT : NPC_ALERT;
    if (sees && distance_m <= npc->body.range_m)
        strike(sim, npc, rival, step_s);
    return true;
}

void sim_feud_bury(struct sim *sim)
{
    for (size_t i = sim->npcs.count; i-- > 0;) {
        const struct sim_npc *npc = sim->npcs.items[i];
        if (npc->health > 0)
            continue;
        struct event *killed = sim_event(sim, EVENT_KILLED, NULL);
        killed->npc = arena_text(&sim->passing, npc->id);
        free(list_take(&sim->npcs, i));
    }
}
