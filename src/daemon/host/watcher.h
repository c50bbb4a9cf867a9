/* Reloading on save. */
#ifndef DAEMON_HOST_WATCHER_H
#define DAEMON_HOST_WATCHER_H

#include "daemon/host/daemon.h"

struct watcher *watcher_start(struct daemon *daemon);
/* Takes NULL too. */
void watcher_stop(struct watcher *watcher);

#endif
