#include "sim/trial.h"

#include <stdlib.h>

#include "config/bind.h"
#include "director/base/frame_warning.h"
#include "json/json_out.h"
#include "lib/session.h"
#include "sim/fight_list.h"
#include "sim/values.h"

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

/* The spawner that sets this NPC on the players by this command, or NULL if it does not. */
static const char *sender_of_threat(const struct command *command, const struct npc *npc)
{
    switch (command->type) {
    case COMMAND_SPAWN:
        return !npc->expendable || npc->stance == STANCE_HOSTILE ? command->spawner : NULL;
    case COMMAND_ORDER:
        return npc->expendable && text_equal(command->name, "engage") ? npc->mission.spawner : NULL;
    case COMMAND_DESPAWN:
    case COMMAND_TRANSFORM:
    case COMMAND_CUE:
    case COMMAND_PLACE_ITEM:
    case COMMAND_REMOVE_ITEM:
        break;
    }
    return NULL;
}

static void count_threat(const struct world *world, const struct command *command, double *threat)
{
    const struct npc *npc = table_find(&world->actors.npcs, command->npc);
    const char *spawner = npc ? sender_of_threat(command, npc) : NULL;
    if (!spawner)
        return;
    FOR_EACH (const struct spawner_setup, setup, &world->rules->spawners)
        if (text_equal(setup->entry.name, spawner) && setup_index < SPAWNERS_MAX)
            threat[setup_index] += npc->archetype->threat;
}

/* A command does not name its encounter, so the list of fights takes that from the director. */
static void label_npc(const struct world *world, struct sim *sim, const struct command *command)
{
    const struct npc *known = table_find(&world->actors.npcs, command->npc);
    struct sim_npc *npc = sim_npc_named(sim, command->npc);
    bool engages = command->type == COMMAND_ORDER && text_equal(command->name, "engage");
    if (!known || !npc || npc->alertness == NPC_COMBAT ||
        (command->type != COMMAND_SPAWN && command->type != COMMAND_TRANSFORM && !engages))
        return;
    const struct claim *claim = known->mission.spawner[0] ? &known->mission : &known->origin;
    bool named = claim->subject[0] && !sim_player_named(sim, claim->subject);
    npc->origin.sent_s = sim->time_s;
    TEXT_SET(npc->origin.spawner, claim->spawner);
    TEXT_SET(npc->origin.encounter, named ? claim->subject : claim->role);
}

static void direct(struct session *session, struct sim *sim, struct baseline_run *run,
                   struct trial_result *result)
{
    struct frame_message message = {0};
    bool duplicate;
    sim_frame(sim, &message.frame);
    if (!session_frame(session, &message, &duplicate, &(struct fault){0}))
        abort(); /* the simulated game's frames are always in order */
    FOR_EACH (const struct frame_warning, warning, &session->world->tick.warnings)
        json_put_text(result->warnings, warning->topic ? warning->topic : warning->text,
                      warning->text);
    if (run)
        baseline_direct(run, &message.frame);
    FOR_EACH (const struct command, command, &session->world->actors.outbox.commands) {
        if (!sim_obey(sim, command))
            continue;
        count_threat(session->world, command, result->threat);
        label_npc(session->world, sim, command);
    }
}

/* Adds one game to the result, and returns that game's own score. */
static double play(const struct trial *trial, const struct config *config, int seed,
                   struct trial_result *result)
{
    const struct list *styles = &trial->setup.params->styles;
    struct sim_setup setup = trial->setup;
    setup.seed = (uint64_t)seed;
    if (!setup.style)
        setup.style = styles->items[(size_t)seed % styles->count];
    char seed_text[WORD_SIZE];
    TEXT_FORMAT(seed_text, "%d", seed);
    struct sim *sim = sim_new(&setup);
    struct session *session = session_new("simulated", config, "e");
    struct baseline_run *run =
        trial->baseline ? baseline_new(trial->baseline, trial->settings, trial->follows_story, sim)
                        : NULL;
    session_open(session, &(struct request){.seed = seed_text, .difficulty = setup.difficulty}, "e",
                 &(struct fault){0});

    for (long frames = lround(trial->minutes * 60 * trial->fps); frames > 0; frames--) {
        direct(session, sim, run, result);
        sim_advance(sim, 1 / trial->fps);
    }
    struct pacing_tally own = {0};
    judge_finish(&sim->chronicle.judge);
    chronicle_add_pacing(sim, &own);
    chronicle_add_pacing(sim, &result->pacing);
    fidelity_add(&result->fidelity, &sim->chronicle.judge);
    supply_tally_add(&result->supplies, &sim->supplies);
    arrival_tally_add(&result->arrivals, &sim->arrivals);
    fight_list_append(result->fights, sim);
    run_list_append(result->runs, sim);
    free(run);
    session_free(session);
    sim_free(sim);
    return tally_share(&own.tally, WINDOW_WELL_PACED);
}

struct trial_result trial_run(const struct trial *trial)
{
    struct config *unpaced = trial->baseline ? without_pacing(trial->setup.config) : NULL;
    /* A view of the config, which owns nothing, with the mesh that the game tells of. */
    struct config told = unpaced ? *unpaced : *trial->setup.config;
    const struct sim_level *level = trial->setup.level;
    told.rules.map.mesh = level && trial->setup.tells == TELLS_MESH ? level->mesh : NULL;
    struct trial_result result = {
        .lowest = 1, .fights = json_array(), .runs = json_array(), .warnings = json_object()};
    double squares = 0;
    for (int i = 0; i < trial->seeds; i++) {
        double score = play(trial, &told, trial->first_seed + i, &result);
        result.lowest = lesser(result.lowest, score);
        squares += score * score;
        if (trial->game_done)
            trial->game_done(trial->context);
    }
    result.score = tally_share(&result.pacing.tally, WINDOW_WELL_PACED);
    if (trial->seeds > 1)
        result.deviation = sqrt(greater(0, squares - trial->seeds * result.score * result.score) /
                                (trial->seeds - 1));
    config_free(unpaced);
    return result;
}

void trial_result_merge(struct trial_result *sum, struct trial_result *part)
{
    tally_add(&sum->pacing.tally, &part->pacing.tally);
    sum->pacing.quiet_windows += part->pacing.quiet_windows;
    sum->pacing.gentle_windows += part->pacing.gentle_windows;
    sum->score = tally_share(&sum->pacing.tally, WINDOW_WELL_PACED);
    fidelity_merge(&sum->fidelity, &part->fidelity);
    supply_tally_add(&sum->supplies, &part->supplies);
    arrival_tally_add(&sum->arrivals, &part->arrivals);
    trial_result_free(part);
}

void trial_result_free(struct trial_result *result)
{
    fidelity_free(&result->fidelity);
    json_decref(result->fights);
    json_decref(result->runs);
    json_decref(result->warnings);
}

json_t *trial_wanted_curve(const struct trial *trial)
{
    enum { STEPS = 360 };
    struct sim unplayed = {.setup = trial->setup, .rules = &trial->setup.config->rules};
    json_t *points = json_array();
    for (int step = 0; step <= STEPS; step++) {
        unplayed.time_s = trial->minutes * 60 * step / STEPS;
        json_array_append_new(points, json_pack("[oo]", json_rounded(unplayed.time_s),
                                                json_rounded(sim_wanted_peak(&unplayed))));
    }
    return points;
}
