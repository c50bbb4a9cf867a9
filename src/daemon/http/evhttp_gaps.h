/*
 * All that the daemon assumes of evhttp beyond what libevent documents. Version 2.1 has no hook
 * for a new connection, for a request's headers, or for its own error pages, and the protocol's
 * refusals need all three. configure accepts no other version, and test_limits.c and test_access.c
 * try each assumption on the real library.
 */
#ifndef DAEMON_HTTP_EVHTTP_GAPS_H
#define DAEMON_HTTP_EVHTTP_GAPS_H

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/http.h>
#include <stdbool.h>

/* The connection that evhttp has made of a stream, or NULL if it has dropped the stream. */
struct evhttp_connection *gaps_connection_of(struct bufferevent *stream);

/* From a callback of the input: copies this header's value, if evhttp is about to read it. */
bool gaps_next_header(struct evbuffer *in, const char *name, char *value, size_t value_size);
/* The same for the path of a request's first line, without its query. */
bool gaps_next_path(struct evbuffer *in, char *path, size_t path_size);

/* The status of the reply at the front of the output, or 0 if no reply begins there. */
int gaps_reply_status(struct evbuffer *out);
/* From a callback of the output: sends this text in place of the reply, and nothing after it. */
void gaps_replace_reply(struct evbuffer *out, const char *text);

#endif
