/* All that the running daemon holds. */
#ifndef DAEMON_DAEMON_H
#define DAEMON_DAEMON_H

#include <event2/event.h>
#include <event2/http.h>
#include <time.h>

#include "daemon/push.h"
#include "engine/store.h"

/* An open world. */
struct hosted {
    char id[GAME_ID_SIZE];
    struct game *game;
    struct courier *courier;
};

struct daemon {
    struct event_base *base;
    struct evhttp *http;
    char url[PATH_SIZE];
    time_t started;

    const char *config_file; /* NULL for the built-in config */
    struct config *config;
    struct problems problems; /* of the last attempt to load it */

    struct store store;
    struct list worlds; /* a table of struct hosted */
    struct pusher *pusher;
    struct arena arena; /* for one request */
};

/* Reads the config again. Returns what changed, or NULL, leaving the old one in force. */
json_t *daemon_reload(struct daemon *daemon);

#endif
