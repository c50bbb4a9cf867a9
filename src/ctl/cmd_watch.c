#include <time.h>

#include "ctl/event_stream.h"
#include "ctl/print.h"
#include "ctl/watch.h"
#include "engine/game.h"

static const struct timespec BETWEEN_TRIES = {.tv_nsec = 300000000};

struct session {
    struct ctl *ctl;
    struct watch watch;
    struct screen screen;
    struct event_stream *stream;
    char world[GAME_ID_SIZE];
    bool live, has_met_daemon;
    double interval_s, due_s;
    int updates_left;            /* 0 for no end */
    char told[2 * MESSAGE_SIZE]; /* the last trouble that went to standard error */
};

enum progress { GOING, DONE, FAILED };

static void fetch_status(struct session *session)
{
    json_decref(session->watch.status);
    session->watch.status = client_peek(session->ctl, "/v1/status");
    session->watch.status_is_stale = false;
}

/* Into a pipe, trouble goes to standard error, once. */
static void tell_trouble(struct session *session)
{
    char trouble[sizeof session->told];
    char error[2 * MESSAGE_SIZE];
    watch_reload_error(&session->watch, error);
    TEXT_SET(trouble, session->watch.waiting);
    if (error[0])
        TEXT_FORMAT(trouble, "the last reload failed: %s", error);
    if (trouble[0] && !text_equal(trouble, session->told))
        ctl_fail("%s", trouble);
    TEXT_SET(session->told, trouble);
}

static void print_scene(const json_t *scene)
{
    json_t *world = json_copy((json_t *)scene);
    json_object_del(world, "verdicts");
    print_json(world);
    json_decref(world);
}

static enum progress show(struct session *session)
{
    const struct watch *watch = &session->watch;
    bool fresh = watch->scene && !watch->waiting[0];
    if (watch->status_is_stale)
        fetch_status(session);
    if (session->live)
        watch_draw(watch, &session->screen);
    else
        tell_trouble(session);
    if (fresh && session->ctl->json)
        print_scene(watch->scene);
    else if (fresh && !session->live)
        watch_print(watch);
    if (fflush(stdout) != 0)
        return FAILED;
    return fresh && session->updates_left && --session->updates_left == 0 ? DONE : GOING;
}

static enum progress wait_for(struct session *session, const char *what, const char *name)
{
    TEXT_FORMAT(session->watch.waiting, "Waiting for %s%s.", what, name);
    enum progress progress = show(session);
    nanosleep(&BETWEEN_TRIES, NULL);
    return progress;
}

/* With no name given, it keeps to the world that it has, and else takes the only one. */
static enum progress choose_world(struct session *session, const json_t *worlds)
{
    if (session->ctl->count)
        return GOING;
    for (size_t i = 0; i < json_array_size(worlds); i++)
        if (text_equal(json_get_text(json_array_get(worlds, i), "world"), session->world))
            return GOING;
    char path[PATH_SIZE];
    if (json_array_size(worlds) == 1)
        TEXT_SET(session->world, json_get_text(json_array_get(worlds, 0), "world"));
    else if (!session->world[0] && (json_array_size(worlds) || session->updates_left))
        return client_world_path(session->ctl, NULL, "", path) ? GOING : FAILED; /* says why not */
    return GOING;
}

/* A script is told at once of a daemon that was never there; a person may be about to start it. */
static enum progress connect_stream(struct session *session)
{
    struct ctl *ctl = session->ctl;
    bool patient = session->has_met_daemon || (session->live && !session->updates_left);
    struct answer answer =
        patient ? client_try(ctl, "/v1/worlds") : client_send(ctl, "/v1/worlds", NULL, 0);
    if (!answer.json)
        return patient ? wait_for(session, "the daemon at ", ctl->url) : FAILED;
    session->has_met_daemon = session->watch.status_is_stale = true;
    enum progress progress = FAILED;
    if (answer.status == STATUS_OK)
        progress = choose_world(session, json_object_get(answer.json, "worlds"));
    else
        client_complain(ctl, answer.json);
    json_decref(answer.json);
    if (progress != GOING)
        return progress;
    if (!session->world[0])
        return wait_for(session, "a world. Start a game, or try `directorctl play`", "");
    char path[PATH_SIZE];
    if (!client_world_path(ctl, session->world, "/telemetry", path))
        return FAILED;
    session->stream = event_stream_open(ctl, path, watch_hear, &session->watch);
    return GOING;
}

static enum progress lose_stream(struct session *session)
{
    struct answer refusal = event_stream_refusal(session->stream);
    event_stream_close(session->stream);
    session->stream = NULL;
    bool may_come =
        refusal.status == STATUS_NOT_FOUND && (session->watch.scene || !session->updates_left);
    bool hopeless = refusal.json && !may_come;
    if (hopeless)
        client_complain(session->ctl, refusal.json);
    json_decref(refusal.json);
    return hopeless ? FAILED : wait_for(session, "the world ", session->world);
}

static enum progress step(struct session *session)
{
    if (!session->stream)
        return connect_stream(session);
    bool ready = session->watch.scene && !session->watch.waiting[0];
    if (ready && monotonic_s() >= session->due_s) {
        session->due_s = monotonic_s() + session->interval_s;
        return show(session);
    }
    return event_stream_read(session->stream, ready ? session->due_s - monotonic_s() : 1)
               ? GOING
               : lose_stream(session);
}

static int run(struct ctl *ctl)
{
    struct session session = {
        .ctl = ctl, .live = output_is_live() && !ctl->json, .interval_s = 0.5};
    char path[PATH_SIZE];
    if (!ctl_number(ctl, "interval", 0.01, 3600, &session.interval_s) ||
        !ctl_integer(ctl, "count", 1, INT32_MAX, &session.updates_left))
        return EXIT_USAGE;
    if (ctl->count && !client_world_path(ctl, ctl->arguments[0], "", path))
        return EXIT_FAILURE;
    TEXT_SET(session.world, ctl->arguments[0]);
    session.watch.player = ctl_flag(ctl, "player");
    ctl->timeout_ms = 3000;           /* Ctrl-C waits for a request to end */
    setvbuf(stdout, NULL, _IOFBF, 0); /* a picture goes out whole, and does not flicker */
    catch_interrupts();
    enum progress progress = GOING;
    while (progress == GOING && !interrupted())
        progress = step(&session);
    event_stream_close(session.stream);
    watch_forget(&session.watch);
    json_decref(session.watch.status);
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
