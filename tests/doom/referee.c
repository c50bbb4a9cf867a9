#include "tests/doom/referee.h"

#include "director/rules/height.h"

enum { TICS_PER_STATUS = 5 * TICS_PER_S };

static struct player_facts facts_of(const struct game *game)
{
    struct player_facts facts = {.fought = game_count_fighting(game) > 0};
    FOR_EACH (const struct happening, happening, &game->happenings) {
        facts.lost += (double)happening->damage / FULL_HEALTH;
        facts.died = facts.died || happening->kind == PLAYER_DIED;
    }
    return facts;
}

static void trace_fight(const struct fight_judge *judge, const struct game *game)
{
    const struct judged_fight *fight = judge->fights.items[judge->fights.count - 1];
    if (judge->fighting)
        game_trace(game, "FIGHT begins: wanted %.2f", fight->wanted_peak);
    else
        game_trace(game, "FIGHT %s: wanted %.2f, got %.2f, from %.0f to %.0f s",
                   fight_outcome_words[judge_outcome(fight)], fight->wanted_peak, fight->peak,
                   fight->begin_s, fight->end_s);
}

static void trace_status(const struct referee *referee, const struct game *game)
{
    const struct player *player = &game->player;
    game_trace(game, "health %d, load %.2f, intensity %.2f, %d of %zu fighting, at %.0f,%.0f",
               player->health, fabs(referee->scorer.load), referee->gauge.intensity,
               game_count_fighting(game), game->monsters.count, player->pos.x, player->pos.y);
}

void referee_step(struct referee *referee, const struct game *game)
{
    struct player_facts facts = facts_of(game);
    const struct story *story = height_story(referee->rules);
    struct group_facts group = {
        .intensity = gauge_step(&referee->gauge, STEP_S, &facts),
        .fought = facts.fought,
        .died = facts.died,
        .wanted_peak = height_authored(referee->rules, NULL, game->time_s),
        .wanted_rest_s = story ? story_rest_at(story, game->time_s) : 0,
    };
    bool was_fighting = referee->judge.fighting;
    judge_step(&referee->judge, STEP_S, &group);
    if (referee->judge.fighting != was_fighting)
        trace_fight(&referee->judge, game);
    struct scorer *scorer = &referee->scorer;
    if (scorer_step(scorer, STEP_S, facts.lost, facts.fought, facts.died))
        game_trace(game, "WINDOW %s: highest load %.2f, %s", window_words[scorer->last_kind],
                   scorer->last_load, scorer->last_rested ? "with a rest" : "no rest");
    if (game->monsters.count && game->tics % TICS_PER_STATUS == 0)
        trace_status(referee, game);
}

json_t *referee_finish(struct referee *referee, const struct game *game)
{
    struct fidelity_tally fidelity = {0};
    judge_finish(&referee->judge);
    fidelity_add(&fidelity, &referee->judge);
    const struct spawn_counts *spawns = &game->spawns;
    json_t *counts =
        json_pack("{s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i, s:i}", "played_s",
                  (int)lround(game->time_s), "walked_m", (int)game->player.walked_m, "health_lost",
                  game->player.lost, "deaths", referee->scorer.tally.deaths, "asked", spawns->asked,
                  "in_wall", spawns->in_wall, "rejected", spawns->rejected, "reached",
                  spawns->reached, "killed", spawns->killed, "missing", fidelity.missing);
    for (int kind = 0; kind < WINDOW_KINDS; kind++)
        json_object_set_new(counts, window_words[kind],
                            json_integer(referee->scorer.tally.windows[kind]));
    for (int outcome = 0; outcome < FIGHT_OUTCOMES; outcome++)
        json_object_set_new(counts, fight_outcome_words[outcome],
                            json_integer(fidelity.fights[outcome]));
    fidelity_free(&fidelity);
    judge_free(&referee->judge);
    return counts;
}
