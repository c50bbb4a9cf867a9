#include "sim/trial.h"

#include <stdlib.h>

#include "codec/fill.h"
#include "engine/game.h"

struct config *trial_config_with(const struct config *config, json_t *over)
{
    json_t *merged = json_merged(config->effective, over);
    char *text = json_dumps(merged, JSON_COMPACT);
    struct problems problems = {0};
    struct config *changed = config_parse(config->name, text, strlen(text), &problems);
    problems_free(&problems);
    free(text);
    json_decref(merged);
    json_decref(over);
    return changed;
}

/* A baseline plays in the same world of crowds, garrisons and notoriety, and sends all the fights.
 */
static struct config *without_pacing(const struct config *config)
{
    json_t *phases = json_object();
    FOR_EACH (const struct phase, phase, &config->rules.arc.phases)
        json_object_set_new(phases, phase->entry.name,
                            json_pack("{sisbsb}", "budget", 0, "rest", false, "withdraws", false));
    return trial_config_with(config, json_pack("{s{so}}", "arc", "phases", phases));
}

static void count_threat(const struct world *world, const struct command *command, double *threat)
{
    bool engages = command->type == COMMAND_ORDER && text_equal(command->name, "engage");
    const struct npc *npc = table_find(&world->actors.npcs, command->npc);
    if (!npc || (command->type != COMMAND_SPAWN && !(engages && npc->expendable)) ||
        (npc->expendable && !engages && npc->stance != STANCE_HOSTILE))
        return;
    const char *spawner = engages ? npc->mission.spawner : command->spawner;
    FOR_EACH (const struct spawner_setup, setup, &world->rules->spawners)
        if (text_equal(setup->entry.name, spawner) && setup_index < SPAWNERS_MAX)
            threat[setup_index] += npc->archetype->threat;
}

static void direct(struct game *game, struct sim *sim, struct rival *rival, double *threat)
{
    struct frame_message message = {0};
    bool duplicate;
    sim_frame(sim, &message.frame);
    if (!game_frame(game, &message, &duplicate, &(struct fault){0}))
        abort(); /* the simulated game's frames are always in order */
    if (rival)
        rival_direct(rival, &message.frame);
    FOR_EACH (const struct command, command, &game->world->actors.outbox.commands)
        if (sim_obey(sim, command))
            count_threat(game->world, command, threat);
}

static struct tally play(const struct trial *trial, const struct config *config, int seed,
                         double *threat)
{
    const struct list *styles = &trial->setup.figures->styles;
    struct sim_setup setup = trial->setup;
    setup.seed = (uint64_t)seed;
    if (!setup.style)
        setup.style = styles->items[(size_t)seed % styles->count];
    char seed_text[WORD_SIZE];
    TEXT_FORMAT(seed_text, "%d", seed);
    struct sim *sim = sim_new(&setup);
    struct game *game = game_new("simulated", config, "e");
    struct rival *rival = trial->baseline ? rival_new(trial->baseline, trial->settings, sim) : NULL;
    game_open(game, &(struct request){.seed = seed_text}, "e", &(struct fault){0});

    for (long frames = lround(trial->minutes * 60 * trial->fps); frames > 0; frames--) {
        direct(game, sim, rival, threat);
        sim_advance(sim, 1 / trial->fps);
    }
    struct tally tally = {0};
    for (int i = 0; i < setup.players; i++)
        tally_add(&tally, &sim->players[i].scorer.tally);
    free(rival);
    game_free(game);
    sim_free(sim);
    return tally;
}

struct trial_result trial_run(const struct trial *trial)
{
    struct config *unpaced = trial->baseline ? without_pacing(trial->setup.config) : NULL;
    struct trial_result result = {.lowest = 1};
    double squares = 0;
    for (int i = 0; i < trial->seeds; i++) {
        struct tally tally = play(trial, unpaced ? unpaced : trial->setup.config,
                                  trial->first_seed + i, result.threat);
        double score = tally_share(&tally, WINDOW_WELL_PACED);
        tally_add(&result.tally, &tally);
        result.lowest = lesser(result.lowest, score);
        squares += score * score;
        if (trial->game_done)
            trial->game_done(trial->context);
    }
    result.score = tally_share(&result.tally, WINDOW_WELL_PACED);
    if (trial->seeds > 1)
        result.deviation = sqrt(greater(0, squares - trial->seeds * result.score * result.score) /
                                (trial->seeds - 1));
    config_free(unpaced);
    return result;
}
