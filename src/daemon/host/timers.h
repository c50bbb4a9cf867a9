/* What the daemon does by the clock: syncing, mending journals, and letting old worlds go. */
#ifndef DAEMON_HOST_TIMERS_H
#define DAEMON_HOST_TIMERS_H

#include "daemon/host/daemon.h"

struct timers {
    struct daemon *daemon;
    struct event *second, *chore, *slice;
    size_t turn, slice_index;
};

void timers_start(struct timers *timers, struct daemon *daemon);
void timers_stop(struct timers *timers);

#endif
