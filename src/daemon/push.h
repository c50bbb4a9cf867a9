/* Pushing commands to a game's callback: in order, one request in flight for each world. */
#ifndef DAEMON_PUSH_H
#define DAEMON_PUSH_H

#include <event2/event.h>

#include "engine/game.h"

struct pusher;
struct courier;

struct pusher *pusher_new(struct event_base *base);
void pusher_free(struct pusher *pusher);

/* Whether the config lets the daemon POST to this URL. */
bool push_allows(const struct config *config, const char *url, struct fault *fault);
bool host_is_loopback(const char *host);

/* One for each world. */
struct courier *courier_new(struct pusher *pusher, const struct game *game);
void courier_free(struct courier *courier);
/* Sends what is new, unless a push is in flight or waiting for its retry. */
void courier_send(struct courier *courier);
/* Forgets the epoch that has ended. */
void courier_restart(struct courier *courier);
json_t *courier_write_status(const struct courier *courier);

#endif
