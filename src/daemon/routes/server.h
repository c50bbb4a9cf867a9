/* The listening socket, and the HTTP server on it. */
#ifndef DAEMON_ROUTES_SERVER_H
#define DAEMON_ROUTES_SERVER_H

#include "daemon/host/daemon.h"

/* Binds ADDRESS:PORT and sets the daemon's URL. On failure, logs the cause. */
bool server_listen(struct daemon *daemon, const char *address);

#endif
