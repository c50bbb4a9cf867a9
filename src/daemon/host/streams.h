/* Server-sent events: a world's recent telemetry, and then what happens. */
#ifndef DAEMON_HOST_STREAMS_H
#define DAEMON_HOST_STREAMS_H

#include "daemon/host/daemon.h"

#define STREAM_CONTENT_TYPE "text/event-stream"

/* Answers the request with a stream that stays open. */
void streams_begin(struct hosted_world *hosted, struct evhttp_request *request);
void streams_send(const struct hosted_world *hosted, enum record_type type, const char *json,
                  size_t size);
/* As the world leaves memory. */
void streams_end(struct hosted_world *hosted);
/* Ends those whose token no longer opens their world. */
void streams_check_tokens(struct hosted_world *hosted);
/* For `connections.closed`. */
void streams_lose(void *daemon, struct evhttp_connection *connection);

#endif
