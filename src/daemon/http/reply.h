/* Writing the body of an HTTP reply, and sending it. */
#ifndef DAEMON_HTTP_REPLY_H
#define DAEMON_HTTP_REPLY_H

#include <event2/http.h>
#include <jansson.h>

/* Adds to an evbuffer, as a json_dump_callback_t. */
int buffer_append(const char *data, size_t size, void *buffer);
void buffer_add_json(struct evbuffer *buffer, const json_t *json);

/* Sends what is in the request's output buffer. */
void http_send(struct evhttp_request *request, int status, const char *content_type);

/* Takes the body. */
void http_send_json(struct evhttp_request *request, int status, json_t *body);

#endif
