/* The simulated game, as an ordinary client: frames over HTTP, and commands by push. */
#include "ctl/common/client.h"
#include "ctl/common/print.h"
#include "ctl/simulate/callback_listener.h"
#include "ctl/simulate/game_flags.h"
#include "ctl/simulate/level_exchange.h"
#include "ctl/simulate/narrate.h"
#include "ctl/simulate/sim_flags.h"
#include "json/fault.h"
#include "platform/clock.h"
#include "platform/signals.h"
#include "sim/wire.h"

/* After this long, what a reply carried is taken from there, as the protocol allows. */
static const double PUSH_WAIT_S = 0.5;
static const double RETRY_EVERY_S = 0.2;
/* The time over which values change in a game that has no --duration. */
static const double ENDLESS_GAME_S = 1800;

struct play {
    struct ctl *ctl;
    const char *world;
    double speed, duration_s, fps, wait_s;
    double started_s; /* by clock_now_s, and moved on by the time spent waiting for the daemon */
    int seed;
    json_t *config_mesh; /* the keys of the mesh in the daemon's config; NULL for none */
    struct chosen_level level;
    struct sim *sim;
    struct callback_listener listener;
    struct narrator narrator;
    bool push_failing;
    int pushed, replied;
};

static json_t *post(struct play *play, const char *tail, json_t *body)
{
    char path[PATH_SIZE];
    if (client_world_path(play->ctl, play->world, tail, path))
        return client_post(play->ctl, path, body);
    json_decref(body);
    return NULL;
}

static bool post_only(struct play *play, const char *tail, json_t *body)
{
    json_t *reply = post(play, tail, body);
    json_decref(reply);
    return reply != NULL;
}

static void obey_all(struct play *play, const json_t *commands, bool pushed)
{
    for (size_t i = 0; i < json_array_size(commands); i++) {
        struct command command;
        bool known = wire_read_command(play->sim->rules, json_array_get(commands, i), &command);
        if (!sim_obey(play->sim, &command) || !known)
            continue;
        *(pushed ? &play->pushed : &play->replied) += 1;
        if (!play->ctl->json)
            narrate_command(&play->narrator, &command, pushed);
    }
}

static void take_commands(struct play *play, const json_t *reply)
{
    const json_t *carried = json_object_get(reply, "commands");
    const json_t *last = json_array_get(carried, json_array_size(carried) - 1);
    double deadline_s = clock_now_s() + (play->push_failing ? 0 : PUSH_WAIT_S);
    do {
        bool waiting = json_get_number(last, "id") > (double)play->sim->handled;
        callback_listener_serve(&play->listener, waiting ? deadline_s - clock_now_s() : 0);
        play->push_failing = play->push_failing && !json_array_size(play->listener.commands);
        obey_all(play, play->listener.commands, true);
        json_array_clear(play->listener.commands);
    } while (json_get_number(last, "id") > (double)play->sim->handled &&
             clock_now_s() < deadline_s);
    play->push_failing =
        play->push_failing || json_get_number(last, "id") > (double)play->sim->handled;
    obey_all(play, carried, false);
}

static bool open_world(struct play *play, bool reset)
{
    json_t *opened = post(
        play, "/open",
        json_pack("{sssisb}", "callback", play->listener.url, "seed", play->seed, "reset", reset));
    TEXT_SET(play->listener.epoch, json_get_text(opened, "epoch"));
    json_decref(opened);
    return opened != NULL;
}

/* A world that has been reset has the map of the config, which may be all that it should know. */
static bool tell_level(struct play *play)
{
    const struct chosen_level *chosen = &play->level;
    if (!chosen->level || (chosen->tells == TELLS_MESH && !ctl_flag(play->ctl, "level")))
        return true;
    return post_only(play, "/map", level_write_map(play->sim->setup.config, chosen));
}

/* The game stands still meanwhile. A frame that was applied after all is answered as a duplicate.
 */
static struct answer send_until_answered(struct play *play, const char *path, const json_t *frame)
{
    struct answer answer = {0};
    double lost_s = clock_now_s();
    narrate_end(&play->narrator);
    ctl_fail("no answer from %s; trying again for %g s", play->ctl->url, play->wait_s);
    while (!answer.json && !signals_interrupted() && clock_now_s() - lost_s < play->wait_s) {
        callback_listener_serve(&play->listener, RETRY_EVERY_S);
        answer = client_try_post(play->ctl, path, frame);
    }
    play->started_s += clock_now_s() - lost_s;
    if (answer.json)
        ctl_fail("the daemon is back");
    else if (!signals_interrupted())
        ctl_fail("the daemon is not running at %s", play->ctl->url);
    return answer;
}

/* A daemon that has lost some of the world is in another epoch, in which ids start afresh. */
static json_t *send_in_new_epoch(struct play *play, json_t *frame)
{
    if (!open_world(play, false) || !tell_level(play))
        return NULL;
    play->sim->handled = 0;
    json_array_clear(play->listener.commands);
    json_put_number(frame, "ack", 0);
    json_put_text(frame, "epoch", play->listener.epoch);
    return post(play, "/frames", json_incref(frame));
}

/* NULL after a message. */
static json_t *send_frame(struct play *play, json_t *frame)
{
    char path[PATH_SIZE];
    if (!client_world_path(play->ctl, play->world, "/frames", path))
        return NULL;
    struct answer answer = client_try_post(play->ctl, path, frame);
    bool was_away = !answer.json && !signals_interrupted();
    if (was_away)
        answer = send_until_answered(play, path, frame);
    if (!answer.json || answer.status == STATUS_OK)
        return answer.json;
    const char *code = json_get_text(json_object_get(answer.json, "error"), "code");
    bool reopens = was_away && text_equal(code, "wrong_epoch");
    if (!reopens)
        client_complain(play->ctl, answer.json);
    json_decref(answer.json);
    return reopens ? send_in_new_epoch(play, frame) : NULL;
}

static bool play_frame(struct play *play)
{
    struct frame frame;
    sim_frame(play->sim, &frame);
    if (!play->ctl->json)
        narrate_events(&play->narrator, &frame);
    json_t *body = wire_write_frame(play->sim->rules, &frame);
    json_put_text(body, "epoch", play->listener.epoch);
    json_t *reply = send_frame(play, body);
    json_decref(body);
    if (!reply)
        return false;
    take_commands(play, reply);
    if (play->ctl->json)
        print_json(reply);
    else
        narrate_reply(&play->narrator, reply);
    json_decref(reply);
    return !ferror(stdout);
}

static bool play_on(struct play *play)
{
    play->started_s = clock_now_s();
    while (!signals_interrupted() &&
           (play->duration_s == 0 || play->sim->time_s < play->duration_s + 1e-6)) {
        if (!play_frame(play))
            return signals_interrupted(); /* Ctrl-C may have stopped the daemon first */
        sim_advance(play->sim, 1 / play->fps);
        double due_s = play->speed > 0 ? play->started_s + play->sim->time_s / play->speed : 0;
        while (clock_now_s() < due_s && !signals_interrupted())
            callback_listener_serve(&play->listener, due_s - clock_now_s());
    }
    return true;
}

static void sum_up(const struct play *play)
{
    struct pacing_tally pacing = {0};
    struct fidelity_tally fidelity = {0};
    judge_finish(&play->sim->chronicle.judge);
    chronicle_add_pacing(play->sim, &pacing);
    fidelity_add(&fidelity, &play->sim->chronicle.judge);
    char time[WORD_SIZE];
    char score[MESSAGE_SIZE] = "";
    format_time(time, play->sim->time_s);
    if (tally_windows(&pacing.tally))
        TEXT_FORMAT(score, " By the game's own count, pacing score %.2f and fidelity %.2f.",
                    tally_share(&pacing.tally, WINDOW_WELL_PACED), fidelity_share(&fidelity));
    print_line("Played %s: %d commands by push, %d from replies, %d deaths.%s", time, play->pushed,
               play->replied, pacing.tally.deaths, score);
    if (play->sim->supplies.placed)
        print_line("Of %d items placed, %d were picked up.", play->sim->supplies.placed,
                   play->sim->supplies.picked_up);
    const struct arrival_tally *arrivals = &play->sim->arrivals;
    if (play->level.level)
        print_line("Of %d spawns, %d were rejected. Of %d sent at a player, %d reached one, and "
                   "the median walk was %d m.",
                   arrivals->asked, arrivals->rejected, arrivals->sent, arrivals->reached,
                   arrivals_median_walk_m(arrivals));
    fidelity_free(&fidelity);
}

static int play_game(struct play *play, const struct sim_setup *setup)
{
    play->sim = sim_new(setup);
    play->narrator = (struct narrator){.sim = play->sim, .live = output_is_live()};
    signals_catch_interrupts();
    bool played = callback_listener_open(&play->listener) && open_world(play, true) &&
                  tell_level(play) && play_on(play);
    narrate_end(&play->narrator);
    if (played && !play->ctl->json)
        sum_up(play);
    callback_listener_close(&play->listener);
    sim_free(play->sim);
    return played ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* The game takes its content from the daemon, so that the two cannot disagree. */
static struct config *fetch_config(struct play *play)
{
    struct ctl *ctl = play->ctl;
    json_t *json = client_get(ctl, "/v1/config");
    if (!json)
        return NULL;
    play->config_mesh = json_incref(json_object_get(json_object_get(json, "map"), "mesh"));
    json_object_del(json_object_get(json, "map"), "mesh"); /* the daemon may give only its digest */
    char *text = json_dumps(json, JSON_COMPACT);
    struct problems problems = {0};
    struct config *config = config_parse(ctl->url, text, strlen(text), &problems);
    if (!config) {
        problems_print(&problems, stderr);
        ctl_fail("cannot read the daemon's config; is it of another release?");
    }
    problems_free(&problems);
    free(text);
    json_decref(json);
    return config;
}

/* The daemon hands out its config's mesh only as that of a world. Returns 0, or an exit status. */
static int choose_level(struct play *play, struct sim_setup *setup)
{
    const struct units *units = &setup->config->rules.units;
    struct chosen_level *chosen = &play->level;
    int status = level_flags_read(play->ctl, units, play->config_mesh != NULL, chosen);
    if (status || (!chosen->held.mesh && !play->config_mesh))
        return status;
    if (!chosen->held.mesh && post_only(play, "/open", json_pack("{sb}", "reset", true)))
        chosen->held = level_fetch(play->ctl, play->world, units,
                                   json_get_number(play->config_mesh, "step_m"));
    if (!chosen->held.mesh)
        return EXIT_FAILURE;
    level_flags_use(chosen, setup->config, chosen->held.mesh);
    setup->level = chosen->level;
    setup->tells = chosen->tells;
    return 0;
}

static int play_config(struct play *play, const struct config *config)
{
    const struct ctl *ctl = play->ctl;
    struct game_params *params = NULL;
    int status = game_flags_load(ctl, &config->rules,
                                 play->duration_s > 0 ? play->duration_s : ENDLESS_GAME_S, &params);
    if (status)
        return status;
    struct sim_setup setup = {
        .config = config,
        .params = params,
        .style = sim_flags_style(ctl, params, ctl_flag_or(ctl, "style", "explorer")),
        .seed = (uint64_t)play->seed,
        .difficulty = 1,
        .tour = ctl_flag(ctl, "tour") != NULL};
    bool ready = setup.style && sim_flags_party(ctl, ctl_flag_or(ctl, "skill", "average"), &setup);
    status = ready ? choose_level(play, &setup) : EXIT_USAGE;
    if (!status)
        status = play_game(play, &setup);
    game_params_free(params);
    return status;
}

static int run(struct ctl *ctl)
{
    struct play play = {
        ctl, ctl_flag_or(ctl, "world", "play"), .speed = 1, .fps = 10, .wait_s = 60, .seed = 1};
    if (!ctl_number(ctl, "speed", 0, 1e6, &play.speed) ||
        !ctl_number(ctl, "duration", 0, 1e9, &play.duration_s) ||
        !ctl_number(ctl, "fps", 1, 60, &play.fps) ||
        !ctl_number(ctl, "wait", 0, DAY_S, &play.wait_s) ||
        !ctl_integer(ctl, "seed", 0, INT32_MAX, &play.seed))
        return EXIT_USAGE;
    struct config *config = fetch_config(&play);
    int status = config ? play_config(&play, config) : EXIT_FAILURE;
    level_flags_free(&play.level);
    json_decref(play.config_mesh);
    config_free(config);
    return status;
}

static const struct flag flags[] = {
    {"world", "ID", "the world to play in; it is reset first (default: play)"},
    {"skill", "PARTY",
     "novice, average or expert; or up to four, as novice+expert (default: average)"},
    {"style", "NAME", "explorer, rampager, sneaker or runner (default: explorer)"},
    {"tour", NULL, "commit a crime early on, and then make for the first site"},
    {"speed", "FACTOR", "game seconds in a real one; 0 for as fast as it goes (default: 1)"},
    {"duration", "SECONDS", "stop after this much game time (default: 0, for never)"},
    {"fps", "N", "frames in a game second (default: 10)"},
    {"seed", "N", "the seed of both the game and the director (default: 1)"},
    {"wait", "SECONDS", "how long to wait for a daemon that stops answering (default: 60)"},
    GAME_FLAGS,
    LEVEL_FLAGS,
    {0},
};

const struct ctl_command play_command = {
    "play", "", 0, 0, "Play the simulated game against the daemon", flags, run};
