/* All that the running daemon holds. */
#ifndef DAEMON_HOST_DAEMON_H
#define DAEMON_HOST_DAEMON_H

#include <event2/event.h>
#include <event2/http.h>
#include <time.h>

#include "daemon/host/expiry.h"
#include "daemon/host/jobs.h"
#include "daemon/host/lines.h"
#include "daemon/host/loading.h"
#include "daemon/host/metrics.h"
#include "daemon/host/resumption.h"
#include "daemon/host/telemetry.h"
#include "daemon/http/connections.h"
#include "daemon/http/tokens.h"
#include "daemon/output/push.h"
#include "storage/recorder.h"

/* An open world that is in memory. */
struct hosted_world {
    char id[WORLD_ID_SIZE];
    struct session *session;
    struct push_queue *queue;
    struct recorder recorder;
    struct feed feed;
    double framed_s; /* when its last frame came, by clock_now_s; 0 if none since it was loaded */
    double called_s; /* when its game last made a request, by clock_now_s */
};

struct daemon {
    struct event_base *base;
    struct evhttp *http;
    struct connections connections;
    char url[PATH_SIZE];
    time_t started;

    const char *config_file; /* NULL for the built-in config */
    const char *token_file;  /* NULL if no token is asked for */
    bool watches_config;     /* and so may write a story into it */
    struct config *config;
    int configs_loaded;
    struct tokens *tokens;
    struct problems problems; /* of the last attempt to load those two */
    struct list watched;      /* of the files that it read or looked for */
    struct list reloads;      /* that have been asked for and not finished; see reload.c */

    struct jobs jobs;
    struct list story_tasks; /* see routes/route_story.c */
    struct lines lines;
    struct loader loader;
    struct resumption resumption;
    struct expiry expiry;
    struct storage storage;
    struct list worlds;  /* a table of struct hosted_world */
    struct list alerts;  /* see alerts.h */
    struct list refused; /* a table of the worlds of a later release; see alerts.h */
    struct pusher *pusher;
    struct telemetry telemetry;
    struct metrics metrics;
    struct arena arena; /* for one request */
};

/* Reads the config and the tokens, and puts them in force only if both are sound. */
bool daemon_load(struct daemon *daemon);
/* `changes` is what changed in the config; NULL if the reload failed, or the daemon is stopping. */
typedef void reload_listener(struct daemon *daemon, json_t *changes, bool is_stopping,
                             void *context);
/* The same while serving. The files are read beside the loop. The listener may be NULL. */
void daemon_reload(struct daemon *daemon, reload_listener *listener, void *context);

#endif
