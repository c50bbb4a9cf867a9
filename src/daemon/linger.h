/*
 * Closing a socket on unread input resets it, and the client may never see why it was refused.
 * So a refused client's input is thrown away for a moment first.
 */
#ifndef DAEMON_LINGER_H
#define DAEMON_LINGER_H

#include <event2/event.h>

#include "director/list.h"

/* Keeps a copy of the socket, which the caller goes on to close. */
void linger_on(struct list *lingering, struct event_base *base, evutil_socket_t socket);
void linger_stop_all(struct list *lingering);

#endif
