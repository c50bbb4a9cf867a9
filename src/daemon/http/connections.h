/*
 * What evhttp 2.1 does not do for its connections: count them, give a request a deadline, bound
 * their input, look for a token before a large body is read, answer broken requests in JSON, and
 * wait when descriptors run out.
 */
#ifndef DAEMON_HTTP_CONNECTIONS_H
#define DAEMON_HTTP_CONNECTIONS_H

#include <event2/http.h>
#include <event2/listener.h>

#include "config/daemon_keys.h"
#include "daemon/http/tokens.h"

struct connections {
    struct evhttp *http;
    const struct server *limits;
    const struct tokens *tokens; /* NULL if none is asked for */
    size_t open, most;
    uint64_t refused, timed_out;
    struct list lingering;
    struct list deferred; /* the connections whose requests have come, and wait for a reply */
    /* Answers a request. An error that is sent at any other time is taken for evhttp's own. */
    void (*route)(struct evhttp_request *request, void *context);
    void *route_context;
    bool is_routing;
    /* May be NULL. evhttp takes only one such callback for a connection, and that is ours. */
    void (*closed)(void *context, struct evhttp_connection *connection);
    void *closed_context;
};

/* Zero `connections`, and set `route`, first. */
void connections_watch(struct connections *connections, struct evhttp *http,
                       struct evconnlistener *listener);
/* The limits and the tokens must outlive their use. */
void connections_limit(struct connections *connections, const struct server *limits,
                       const struct tokens *tokens);
/* Stops the deadline of a request that the route will answer later. */
void connections_defer(struct connections *connections, struct evhttp_request *request);
/* Before that answer. False if the client has gone, and then the request is freed. */
bool connections_resume(struct connections *connections, struct evhttp_request *request);
/* After evhttp_free. */
void connections_free(struct connections *connections);

#endif
