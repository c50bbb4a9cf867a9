/*
 * Closing a socket on unread input resets it, and the client may never see why it was refused.
 * So a refused client's input is thrown away for a moment first.
 */
#ifndef DAEMON_HTTP_LINGERING_CLOSE_H
#define DAEMON_HTTP_LINGERING_CLOSE_H

#include <event2/bufferevent.h>
#include <event2/event.h>

#include "director/base/list.h"

/* Keeps the stream, and so its socket, open for a moment after its owner has freed it. */
void linger_on(struct list *lingering, struct bufferevent *stream);
void linger_stop_all(struct list *lingering);

#endif
