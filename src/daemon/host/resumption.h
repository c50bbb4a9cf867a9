/* Bringing back the worlds that were in memory when the daemon last ran, a few at a time. */
#ifndef DAEMON_HOST_RESUMPTION_H
#define DAEMON_HOST_RESUMPTION_H

#include "director/base/list.h"

/* The line (see lines.h) that is open until every world is resumed. No world has this id. */
#define RESUMPTION_LINE "*"

struct daemon;

struct resumption {
    struct list ids;
    size_t begun, ended;
    double began_s;
};

/* Waits a moment for them, and leaves the rest to the event loop. */
void resumption_start(struct daemon *daemon);
/* If the world is still waiting for its turn, it is resumed now, and so has a line. */
void resumption_hurry(struct daemon *daemon, const char *id);
/* How many stored worlds have yet to be looked at. */
size_t resumption_left(const struct resumption *resumption);

#endif
