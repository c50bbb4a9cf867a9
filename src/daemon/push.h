/* Pushing commands to a game's callback: in order, one request in flight for each world. */
#ifndef DAEMON_PUSH_H
#define DAEMON_PUSH_H

#include <event2/event.h>

#include "engine/game.h"

struct pusher {
    struct event_base *base;
    struct transfers *transfers;
    uint64_t delivered, failed;
};

struct courier;

struct pusher *pusher_new(struct event_base *base);
void pusher_free(struct pusher *pusher);

/* Whether the config lets the daemon POST to this URL. */
bool push_allows(const struct config *config, const char *url, struct fault *fault);
bool host_is_loopback(const char *host);
/* Whether a config's list of hosts or origins has this one, in any letter case. */
bool hosts_have(const struct list *hosts, const char *host);

/* One for each world. */
struct courier *courier_new(struct pusher *pusher, const struct game *game);
void courier_free(struct courier *courier);
/* Sends what is new, unless a push is in flight or waiting for its retry. */
void courier_send(struct courier *courier);
/* Under a new config: holds pushes back if push.hosts no longer lists the callback, or sends. */
void courier_check_callback(struct courier *courier);
bool courier_is_failing(const struct courier *courier);
/* Forgets the epoch that has ended. */
void courier_restart(struct courier *courier);
json_t *courier_write_status(const struct courier *courier);

#endif
