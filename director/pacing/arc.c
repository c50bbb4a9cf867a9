#include "director/pacing/arc.h"

#include "director/model/commands.h"
#include "director/model/override.h"
#include "director/model/situation.h"
#include "director/pacing/fight.h"
#include "director/rules/height.h"

void arc_enter(struct tick *tick, struct group *group, const struct phase *phase)
{
    struct arc_state *state = &group->arc;
    if (group->phase->rest && !phase->rest) {
        state->peak_intensity = 0;
        state->wins = state->kills = 0;
    }
    state->cue_due = state->cue_due || phase != group->phase;
    state->entered_s = tick->clock_s;
    bool ranged = phase->min_s.low < phase->min_s.high || phase->max_s.low < phase->max_s.high;
    state->length_share = ranged ? rng_unit(&tick->rng) : 0;
    fight_enter_phase(group, phase);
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

static void keep_score(struct group *group)
{
    struct arc_state *state = &group->arc;
    state->peak_intensity = greater(state->peak_intensity, group_lead(group)->meters.intensity);

    if (group->census.attackers == 0 && state->kills > 0) {
        state->wins++;
        state->kills = 0;
    }
}

static double drawn_s(struct span length_s, const struct group *group)
{
    return length_s.low + group->arc.length_share * (length_s.high - length_s.low);
}

/* A story's rests_s end the last resting phase in place of its exit, and cut the calm short. */
static bool story_times_phase(const struct rules *rules, const struct group *group)
{
    const struct phase *phase = group->phase;
    if (!rules->story || !rules->story->rests_s.count || group->fight.story_height == 0)
        return false;
    return phase->rest ? !phase_after(&rules->arc, phase)->rest
                       : !phase_is_fighting(&rules->arc, phase);
}

/* A fight that the players find for themselves has broken the quiet anyway. */
static bool quiet_is_over(const struct rules *rules, const struct group *group)
{
    bool broken = group->fight.began_s > group->arc.entered_s &&
                  group_lead(group)->defenses >= rules->pacing.mercy_below;
    return group->rested || broken;
}

/* A rest would make a lie of the warning that the players were given. */
static bool awaits_attack(const struct actors *actors, const struct group *group)
{
    const struct phase *phase = group->phase;
    return group->warned_s >= group_decided_s(actors->tick, group) && !phase->rest &&
           (phase->wants_fight || phase_after(&actors->rules->arc, phase)->rest);
}

static const struct phase *choose_exit(const struct actors *actors, struct scene *scene,
                                       struct group *group)
{
    const struct arc *arc = &actors->rules->arc;
    const struct phase *phase = group->phase;
    double elapsed_s = actors->tick->clock_s - group->arc.entered_s;
    if (overrides_hold_phase(actors, group) || awaits_attack(actors, group))
        return NULL;
    if (elapsed_s < drawn_s(phase->min_s, group))
        return NULL;
    bool timed = story_times_phase(actors->rules, group);
    if (timed && quiet_is_over(actors->rules, group))
        return phase_after(arc, phase);
    if (phase->exit && !(timed && phase->rest)) {
        struct chooser chooser = {.situation = group_situation(actors, scene, group)};
        struct decision decision = reasoner_choose(&chooser, phase->exit);
        if (decision.made) {
            reasoner_commit(&chooser.situation, &decision);
            return decision.pick ? entry_find(&arc->phases, decision.pick)
                                 : phase_after(arc, phase);
        }
    }
    return elapsed_s >= drawn_s(phase->max_s, group) ? phase_after(arc, phase) : NULL;
}

static void call_off_attackers(struct actors *actors, const struct group *group)
{
    FOR_EACH (struct npc, npc, &group->census.concerned)
        if (npc->sent_player && npc->sent_player->group == group && !npc->stays &&
            npc->presence == NPC_ALIVE && npc->alertness != NPC_COMBAT)
            command_call_off(actors, npc);
}

void arc_advance(struct actors *actors, struct scene *scene, struct group *group)
{
    keep_score(group);
    const struct phase *next = choose_exit(actors, scene, group);
    if (next)
        arc_enter(actors->tick, group, next);
    if (group->phase->withdraws)
        call_off_attackers(actors, group);
}
