/* Pushing commands to a game's callback: in order, one request in flight for each world. */
#ifndef DAEMON_OUTPUT_PUSH_H
#define DAEMON_OUTPUT_PUSH_H

#include <event2/event.h>

#include "lib/session.h"

struct pusher {
    struct event_base *base;
    struct transfers *transfers;
    uint64_t delivered, failed;
};

struct push_queue;

struct pusher *pusher_new(struct event_base *base);
void pusher_free(struct pusher *pusher);

/* Whether the config lets the daemon POST to this URL. */
bool push_allows(const struct config *config, const char *url, struct fault *fault);
bool host_is_loopback(const char *host);
/* Whether a config's list of hosts or origins has this one, in any letter case. */
bool hosts_have(const struct list *hosts, const char *host);

/* One for each world. */
struct push_queue *push_queue_new(struct pusher *pusher, const struct session *session);
void push_queue_free(struct push_queue *queue);
/* Sends what is new, unless a push is in flight or waiting for its retry. */
void push_queue_send(struct push_queue *queue);
/* Under a new config: holds pushes back if push.hosts no longer lists the callback, or sends. */
void push_queue_check_callback(struct push_queue *queue);
bool push_queue_is_failing(const struct push_queue *queue);
/* Forgets the epoch that has ended. */
void push_queue_restart(struct push_queue *queue);
json_t *push_queue_write_status(const struct push_queue *queue);

#endif
