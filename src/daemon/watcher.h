/* Reloading on save. */
#ifndef DAEMON_WATCHER_H
#define DAEMON_WATCHER_H

#include "daemon/daemon.h"

struct watcher *watcher_start(struct daemon *daemon);
/* Takes NULL too. */
void watcher_stop(struct watcher *watcher);

#endif
