#include "director/pacing/arc.h"

#include "director/model/commands.h"
#include "director/model/override.h"
#include "director/model/situation.h"

void arc_enter(const struct tick *tick, struct group *group, const struct phase *phase)
{
    struct arc_state *state = &group->arc;
    if (group->phase->rest && !phase->rest) {
        state->peak_intensity = 0;
        state->wins = state->kills = 0;
    }
    state->cue_due = state->cue_due || phase != group->phase;
    state->entered_s = tick->clock_s;
    TEXT_SET(state->phase, phase->entry.name);
    group->phase = phase;
}

void arc_begin_rest(const struct actors *actors, struct group *group)
{
    const struct arc *arc = &actors->rules->arc;
    if (overrides_hold_phase(actors, group))
        return;
    for (size_t i = 0; i < arc->order.count; i++) {
        if (phase_at(arc, i)->rest) {
            arc_enter(actors->tick, group, phase_at(arc, i));
            return;
        }
    }
}

static void keep_score(const struct tick *tick, struct group *group)
{
    struct arc_state *state = &group->arc;
    state->peak_intensity = greater(state->peak_intensity, group_lead(group)->meters.intensity);
    if (group->census.fighters > 0)
        state->fought_s = tick->clock_s;
    if (group->census.attackers == 0 && state->kills > 0) {
        state->wins++;
        state->kills = 0;
    }
}

static const struct phase *choose_exit(const struct actors *actors, struct scene *scene,
                                       struct group *group)
{
    const struct arc *arc = &actors->rules->arc;
    const struct phase *phase = group->phase;
    double elapsed_s = actors->tick->clock_s - group->arc.entered_s;
    if (elapsed_s < phase->min_s || overrides_hold_phase(actors, group))
        return NULL;
    if (phase->exit) {
        struct chooser chooser = {.situation = group_situation(actors, scene, group)};
        struct decision decision = reasoner_choose(&chooser, phase->exit);
        if (decision.made) {
            reasoner_commit(&chooser.situation, &decision);
            return decision.pick ? entry_find(&arc->phases, decision.pick)
                                 : phase_after(arc, phase);
        }
    }
    return elapsed_s >= phase->max_s ? phase_after(arc, phase) : NULL;
}

static void call_off_attackers(struct actors *actors, const struct group *group)
{
    FOR_EACH (struct npc, npc, &actors->active)
        if (npc->sent_player && npc->sent_player->group == group && !npc->stays &&
            npc->presence == NPC_ALIVE && npc->alertness != NPC_COMBAT)
            command_call_off(actors, npc);
}

void arc_advance(struct actors *actors, struct scene *scene, struct group *group)
{
    keep_score(actors->tick, group);
    const struct phase *next = choose_exit(actors, scene, group);
    if (next)
        arc_enter(actors->tick, group, next);
    if (group->phase->withdraws)
        call_off_attackers(actors, group);
}
