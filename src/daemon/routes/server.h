/* The listening socket, and the HTTP server on it. */
#ifndef DAEMON_ROUTES_SERVER_H
#define DAEMON_ROUTES_SERVER_H

#include "daemon/host/daemon.h"

/* Binds ADDRESS:PORT and sets the daemon's URL. On failure, logs the cause. */
bool server_listen(struct daemon *daemon, const char *address);
void server_apply_limits(struct daemon *daemon);

/* Adds to an evbuffer, as a json_dump_callback_t. */
int server_append(const char *data, size_t size, void *buffer);
void server_add_json(struct evbuffer *buffer, const json_t *json);

/* Sends what is in the request's output buffer. */
void server_send(struct evhttp_request *request, int status, const char *content_type);
/* Takes the body. */
void server_reply(struct evhttp_request *request, int status, json_t *body);

#endif
