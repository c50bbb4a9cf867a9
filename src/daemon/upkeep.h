/* What the daemon does by the clock: syncing, mending failed journals, and retiring idle worlds. */
#ifndef DAEMON_UPKEEP_H
#define DAEMON_UPKEEP_H

#include "daemon/daemon.h"

struct upkeep {
    struct daemon *daemon;
    struct event *second, *chore, *slice;
    size_t turn, slice_index;
};

void upkeep_start(struct upkeep *upkeep, struct daemon *daemon);
void upkeep_stop(struct upkeep *upkeep);

#endif
