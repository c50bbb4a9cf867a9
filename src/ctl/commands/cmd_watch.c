
#include "ctl/common/print.h"
#include "ctl/watch/event_stream.h"
#include "ctl/watch/watch.h"
#include "lib/session.h"
#include "platform/clock.h"
#include "platform/signals.h"

static const double BETWEEN_TRIES_S = 0.3;

struct watching {
    struct ctl *ctl;
    struct watch watch;
    struct screen screen;
    struct event_stream *stream;
    char world[WORLD_ID_SIZE];
    bool live, has_met_daemon;
    double interval_s, due_s;
    int updates_left;            /* 0 for no end */
    char told[2 * MESSAGE_SIZE]; /* the last trouble that went to standard error */
};

enum progress { GOING, DONE, FAILED };

static void fetch_status(struct watching *watching)
{
    json_decref(watching->watch.status);
    watching->watch.status = client_peek(watching->ctl, "/v1/status");
    watching->watch.status_is_stale = false;
}

/* Into a pipe, trouble goes to standard error, once. */
static void tell_trouble(struct watching *watching)
{
    char trouble[sizeof watching->told];
    char error[2 * MESSAGE_SIZE];
    watch_reload_error(&watching->watch, error);
    TEXT_SET(trouble, watching->watch.waiting);
    if (error[0])
        TEXT_FORMAT(trouble, "the last reload failed: %s", error);
    if (trouble[0] && !text_equal(trouble, watching->told))
        ctl_fail("%s", trouble);
    TEXT_SET(watching->told, trouble);
}

static void print_scene(const json_t *scene)
{
    json_t *world = json_copy((json_t *)scene);
    json_object_del(world, "verdicts");
    print_json(world);
    json_decref(world);
}

static enum progress show(struct watching *watching)
{
    const struct watch *watch = &watching->watch;
    bool fresh = watch->scene && !watch->waiting[0];
    if (watch->status_is_stale)
        fetch_status(watching);
    if (watching->live)
        watch_draw(watch, &watching->screen);
    else
        tell_trouble(watching);
    if (fresh && watching->ctl->json)
        print_scene(watch->scene);
    else if (fresh && !watching->live)
        watch_print(watch);
    if (fflush(stdout) != 0)
        return FAILED;
    return fresh && watching->updates_left && --watching->updates_left == 0 ? DONE : GOING;
}

static enum progress wait_for(struct watching *watching, const char *what, const char *name)
{
    TEXT_FORMAT(watching->watch.waiting, "Waiting for %s%s.", what, name);
    enum progress progress = show(watching);
    clock_sleep(BETWEEN_TRIES_S);
    return progress;
}

/* With no name given, it stays with its current world, or else takes the only open one. */
static enum progress choose_world(struct watching *watching, const json_t *worlds)
{
    if (watching->ctl->count)
        return GOING;
    for (size_t i = 0; i < json_array_size(worlds); i++)
        if (text_equal(json_get_text(json_array_get(worlds, i), "world"), watching->world))
            return GOING;
    char path[PATH_SIZE];
    if (json_array_size(worlds) == 1)
        TEXT_SET(watching->world, json_get_text(json_array_get(worlds, 0), "world"));
    else if (!watching->world[0] && (json_array_size(worlds) || watching->updates_left))
        return client_world_path(watching->ctl, NULL, "", path) ? GOING : FAILED; /* says why not */
    return GOING;
}

/*
 * With no daemon, a script gets an error at once. A person may be about to start one, so we wait.
 */
static enum progress connect_stream(struct watching *watching)
{
    struct ctl *ctl = watching->ctl;
    bool patient = watching->has_met_daemon || (watching->live && !watching->updates_left);
    struct answer answer =
        patient ? client_try(ctl, "/v1/worlds") : client_send(ctl, "/v1/worlds", NULL, 0);
    if (!answer.json)
        return patient ? wait_for(watching, "the daemon at ", ctl->url) : FAILED;
    watching->has_met_daemon = watching->watch.status_is_stale = true;
    enum progress progress = FAILED;
    if (answer.status == STATUS_OK)
        progress = choose_world(watching, json_object_get(answer.json, "worlds"));
    else
        client_complain(ctl, answer.json);
    json_decref(answer.json);
    if (progress != GOING)
        return progress;
    if (!watching->world[0])
        return wait_for(watching, "a world. Start a game, or try `directorctl play`", "");
    char path[PATH_SIZE];
    if (!client_world_path(ctl, watching->world, "/telemetry", path))
        return FAILED;
    watching->stream = event_stream_open(ctl, path, watch_hear, &watching->watch);
    return GOING;
}

static enum progress lose_stream(struct watching *watching)
{
    struct answer refusal = event_stream_refusal(watching->stream);
    event_stream_close(watching->stream);
    watching->stream = NULL;
    bool may_come =
        refusal.status == STATUS_NOT_FOUND && (watching->watch.scene || !watching->updates_left);
    bool hopeless = refusal.json && !may_come;
    if (hopeless)
        client_complain(watching->ctl, refusal.json);
    json_decref(refusal.json);
    return hopeless ? FAILED : wait_for(watching, "the world ", watching->world);
}

static enum progress step(struct watching *watching)
{
    if (!watching->stream)
        return connect_stream(watching);
    bool ready = watching->watch.scene && !watching->watch.waiting[0];
    if (ready && clock_now_s() >= watching->due_s) {
        watching->due_s = clock_now_s() + watching->interval_s;
        return show(watching);
    }
    return event_stream_read(watching->stream, ready ? watching->due_s - clock_now_s() : 1)
               ? GOING
               : lose_stream(watching);
}

static int run(struct ctl *ctl)
{
    struct watching watching = {
        .ctl = ctl, .live = output_is_live() && !ctl->json, .interval_s = 0.5};
    char path[PATH_SIZE];
    if (!ctl_number(ctl, "interval", 0.01, 3600, &watching.interval_s) ||
        !ctl_integer(ctl, "count", 1, INT32_MAX, &watching.updates_left))
        return EXIT_USAGE;
    if (ctl->count && !client_world_path(ctl, ctl->arguments[0], "", path))
        return EXIT_FAILURE;
    TEXT_SET(watching.world, ctl->arguments[0]);
    watching.watch.player = ctl_flag(ctl, "player");
    ctl->timeout_ms = 3000;           /* Ctrl-C waits for a request to end */
    setvbuf(stdout, NULL, _IOFBF, 0); /* a picture goes out whole, and does not flicker */
    signals_catch_interrupts();
    enum progress progress = GOING;
    while (progress == GOING && !signals_interrupted())
        progress = step(&watching);
    event_stream_close(watching.stream);
    watch_forget(&watching.watch);
    json_decref(watching.watch.status);
    return progress == FAILED ? EXIT_FAILURE : EXIT_SUCCESS;
}

static const struct flag flags[] = {
    {"player", "ID", "show only this player"},
    {"interval", "SECONDS", "the time between updates (default: 0.5)"},
    {"count", "N", "stop after this many updates"},
    {0},
};

const struct ctl_command watch_command = {
    "watch", "[WORLD]", 0, 1, "Follow the meters and verdicts live; into a pipe, as plain lines",
    flags,   run};
