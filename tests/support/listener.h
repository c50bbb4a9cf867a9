/* A game's push callback that misbehaves to order. It serves only while the test calls it. */
#ifndef TESTS_SUPPORT_LISTENER_H
#define TESTS_SUPPORT_LISTENER_H

#include "tests/support/check.h"

struct listener {
    int socket;
    const char *url;
};

/* One push, read whole and not yet answered. */
struct push_received {
    int connection;
    const char *head; /* the request line and the headers */
    json_t *body;
};

/* Holds a free port on loopback, and refuses connections to it until listener_listen. */
struct listener listener_bind(void);
void listener_listen(const struct listener *listener);
void listener_close(const struct listener *listener);

bool listener_has_caller(const struct listener *listener);
/* Waits for the next push. Leaving it unanswered is a hang. */
struct push_received listener_take(const struct listener *listener);
/* Answers, and closes the connection. */
void push_answer(struct push_received push, int status);
/* Waits until the daemon gives up on the push, and closes the connection. */
void push_outwait(struct push_received push);

#endif
