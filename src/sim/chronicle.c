#include "sim/chronicle.h"

#include "sim/values.h"

/* One player's window in which the load stayed low. */
struct trickle {
    double end_s;
    bool rested;
};

void chronicle_note_fighters(struct sim *sim)
{
    struct chronicle *chronicle = &sim->chronicle;
    size_t fights = chronicle->judge.fights.count + !chronicle->judge.fighting;
    FOR_EACH (struct sim_npc, npc, &sim->npcs) {
        if (npc->alertness != NPC_COMBAT || npc->rival[0] || npc->last_fight == fights)
            continue;
        npc->last_fight = fights;
        struct fighter *fighter = list_add(&chronicle->fighters, sizeof *fighter);
        *fighter = (struct fighter){fights - 1, npc->origin, npc->archetype->entry.name,
                                    npc->archetype->threat, npc->strength};
    }
}

static void score_player(struct sim *sim, struct sim_player *player, double step_s)
{
    const struct player_facts *facts = &player->facts;
    struct scorer *scorer = &player->scorer;
    if (!scorer_step(scorer, step_s, facts->lost, facts->fought, facts->died) ||
        scorer->last_kind != WINDOW_TRICKLE)
        return;
    struct trickle *trickle = list_add(&sim->chronicle.trickles, sizeof *trickle);
    *trickle = (struct trickle){sim->time_s, scorer->last_rested};
}

void chronicle_step(struct sim *sim, double step_s)
{
    struct group_facts group = {0};
    for (int i = 0; i < sim->setup.players; i++) {
        struct sim_player *player = &sim->players[i];
        score_player(sim, player, step_s);
        group.intensity =
            greater(group.intensity, gauge_step(&player->gauge, step_s, &player->facts));
        group.fought = group.fought || player->facts.fought;
        group.died = group.died || player->facts.died;
    }
    if (!sim->chronicle.judge.fighting || !group.fought) {
        group.wanted_peak = sim_wanted_peak(sim);
        group.wanted_rest_s = sim_wanted_rest_s(sim);
    }
    judge_step(&sim->chronicle.judge, step_s, &group);
}

void chronicle_add_pacing(const struct sim *sim, struct pacing_tally *pacing)
{
    for (int i = 0; i < sim->setup.players; i++)
        tally_add(&pacing->tally, &sim->players[i].scorer.tally);
    FOR_EACH (const struct trickle, trickle, &sim->chronicle.trickles) {
        enum trickle_cause cause =
            judge_trickle(&sim->chronicle.judge, trickle->end_s - SCORE_WINDOW_S, trickle->end_s);
        pacing->tally.windows[WINDOW_TRICKLE] -= cause == TRICKLE_ASKED_QUIET;
        pacing->quiet_windows += cause == TRICKLE_ASKED_QUIET;
        pacing->gentle_windows += cause == TRICKLE_GENTLE_FIGHTS && trickle->rested;
    }
}

void chronicle_free(struct chronicle *chronicle)
{
    judge_free(&chronicle->judge);
    list_free(&chronicle->fighters);
    list_free(&chronicle->trickles);
}
