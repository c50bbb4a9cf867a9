/* directord: arguments, signals, and the order in which it starts and stops. */
#include <curl/curl.h>
#include <stdlib.h>

#include "daemon/host/timers.h"
#include "daemon/host/watcher.h"
#include "daemon/host/worlds.h"
#include "daemon/routes/server.h"
#include "platform/aborts.h"
#include "platform/arguments.h"
#include "platform/folder.h"
#include "platform/log.h"
#include "platform/signals.h"
#include "platform/system.h"

enum { EXIT_USAGE = 2 };

/* Enough that most frames are read with no call to malloc. */
enum { REQUEST_ARENA_BYTES = 96 << 10 };

/* Each may hold a mesh several times over while it works. */
enum { JOBS_AT_ONCE = 4 };

/* A signal gets no reply, so a request that follows it should find a quick reload done. */
enum { SIGNAL_RELOAD_MS = 20 };

static const char USAGE[] =
    "usage: directord [-n] [-w] [-c FILE] [-l ADDRESS:PORT] [-s STATE_DIR] [-t TOKEN_FILE]\n"
    "\n"
    "Directs the encounters of the games that talk to it. See directord(8).\n"
    "\n"
    "  -c FILE           the config, or the name of a preset (default: the built-in city)\n"
    "  -l ADDRESS:PORT   where to listen; port 0 picks a free one (default: 127.0.0.1:7420)\n"
    "  -n                check the config, and exit\n"
    "  -s STATE_DIR      where worlds are kept (default: " FOLDER_FOR_STATE ")\n"
    "  -t TOKEN_FILE     who may call; needed to listen beyond loopback\n"
    "  -w                reload whenever the config, or a file that it names, is saved\n"
    "  -h, --help        show this help\n"
    "  -V, --version     show the version\n";

struct arguments {
    const char *config, *address, *state_dir, *token_file;
    bool only_check, watch;
};

static struct arguments parse_arguments(int argc, char **argv)
{
    struct arguments arguments = {.address = "127.0.0.1:7420"};
    for (int i = 1; i < argc; i++) {
        if (text_equal(argv[i], "--help"))
            argv[i] = "-h";
        else if (text_equal(argv[i], "--version"))
            argv[i] = "-V";
    }
    for (int flag; (flag = getopt(argc, argv, "c:l:ns:t:whV")) != -1;) {
        if (flag == 'c')
            arguments.config = optarg;
        else if (flag == 'l')
            arguments.address = optarg;
        else if (flag == 's')
            arguments.state_dir = optarg;
        else if (flag == 't')
            arguments.token_file = optarg;
        else if (flag == 'n')
            arguments.only_check = true;
        else if (flag == 'w')
            arguments.watch = true;
        else if (flag == 'h' || flag == 'V')
            exit(fputs(flag == 'h' ? USAGE : "directord " PACKAGE_VERSION "\n", stdout) < 0);
        else
            exit((fputs(USAGE, stderr), EXIT_USAGE));
    }
    if (optind < argc) {
        log_line("unexpected argument \"%s\"; a config goes after -c", argv[optind]);
        exit(EXIT_USAGE);
    }
    return arguments;
}

static bool open_storage(struct daemon *daemon, const char *state_dir)
{
    char folder[FOLDER_PATH_SIZE];
    char lineage[WORD_SIZE];
    /* In full, since tools that run elsewhere learn of it from the status. */
    char here[FOLDER_PATH_SIZE];
    if (!text_given(state_dir))
        folder_for_state(folder);
    else if (!path_is_absolute(state_dir) && folder_resolve(".", here))
        TEXT_FORMAT(folder, "%s/%s", here, state_dir);
    else
        TEXT_SET(folder, state_dir);
    worlds_new_epoch(lineage);
    return storage_open(&daemon->storage, folder, daemon->config, lineage);
}

static void on_signal(enum signal_request request, void *context)
{
    struct daemon *daemon = context;
    if (request == ASKED_TO_STOP) {
        event_base_loopexit(daemon->base, NULL);
        return;
    }
    daemon_reload(daemon, NULL, NULL);
    jobs_wait(&daemon->jobs, SIGNAL_RELOAD_MS);
}

static bool run(struct daemon *daemon, bool watch)
{
    signals_listen(daemon->base, on_signal, daemon);
    jobs_start(&daemon->jobs, daemon->base, JOBS_AT_ONCE);
    loader_start(&daemon->loader, daemon->base);
    daemon->pusher = pusher_new(daemon->base);
    telemetry_start(daemon);
    resumption_start(daemon);
    struct timers timers;
    timers_start(&timers, daemon);
    log_line("config: %s; state: %s", daemon->config->name, daemon->storage.store.folder);
    daemon->watches_config = watch;
    struct watcher *watcher = watch ? watcher_start(daemon) : NULL;
    log_line("listening on %s", daemon->url);
    system_notify("READY=1");
    event_base_dispatch(daemon->base);

    system_notify("STOPPING=1");
    log_line("stopping");
    jobs_stop(&daemon->jobs);
    loader_stop(&daemon->loader);
    list_free(&daemon->resumption.ids);
    list_release(&daemon->lines.open);
    list_release(&daemon->reloads);
    list_release(&daemon->story_tasks);
    watcher_stop(watcher);
    timers_stop(&timers);
    worlds_stop(daemon);
    telemetry_stop(daemon);
    bool saved = storage_close(&daemon->storage);
    pusher_free(daemon->pusher);
    signals_stop_listening();
    log_line("stopped");
    return saved;
}

/* evhttp turns a socket's events on and off for each request. No socket may be given to dup(). */
static struct event_base *new_loop(void)
{
    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_EPOLL_USE_CHANGELIST);
    struct event_base *base = event_base_new_with_config(config);
    event_config_free(config);
    return base;
}

/* The port is taken before the state folder is touched, so that a refusal changes nothing. */
static bool serve(struct daemon *daemon, const struct arguments *arguments)
{
    signals_survive_failed_writes();
    system_raise_file_limit(); /* a world takes up to three, and the usual soft limit is 1024 */
    daemon->arena.block_bytes = REQUEST_ARENA_BYTES;
    daemon->base = new_loop();
    bool served = daemon->base && server_listen(daemon, arguments->address) &&
                  open_storage(daemon, arguments->state_dir) && run(daemon, arguments->watch);
    if (daemon->http)
        evhttp_free(daemon->http);
    connections_free(&daemon->connections);
    if (daemon->base)
        event_base_free(daemon->base);
    list_free(&daemon->alerts);
    arena_free(&daemon->arena);
    return served;
}

int main(int argc, char **argv)
{
    signals_hold_reloads();
    system_prepare();
    aborts_watch(loading_note_abort);
    struct arguments arguments = parse_arguments(argc, argv);
    if (curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
        log_line("libcurl cannot be started");
        return EXIT_FAILURE;
    }
    struct daemon daemon = {
        .config_file = arguments.config, .token_file = arguments.token_file, .started = time(NULL)};
    bool succeeded = daemon_load(&daemon);
    if (succeeded && arguments.only_check)
        log_line("%s is valid", daemon.config->name);
    else if (succeeded)
        succeeded = serve(&daemon, &arguments);
    list_free(&daemon.watched);
    problems_free(&daemon.problems);
    tokens_free(daemon.tokens);
    config_free(daemon.config);
    curl_global_cleanup();
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
