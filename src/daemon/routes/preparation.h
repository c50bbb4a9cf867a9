/*
 * Some requests need a stored world or a mesh, which takes too long to read and build on the event
 * loop. Such a request waits while a job does that, and is then routed again. Requests for the same
 * world wait in a line behind it; see host/lines.h.
 */
#ifndef DAEMON_ROUTES_PREPARATION_H
#define DAEMON_ROUTES_PREPARATION_H

#include "daemon/routes/routes.h"
#include "protocol/map_read.h"

/* The body of a request to the map route, read, and with its mesh built. */
struct prepared_map {
    struct map_message message;
    struct bytes body; /* borrowed */
    struct fault fault;
};

/* Whether the request must wait. If so, it is routed again later. */
bool preparation_defers(struct call *call, const struct route *route, const char *id);

#endif
