/* Following items, from their placing to their end. Each step is sent as a mark. */
#ifndef TELEMETRY_SUPPLIES_H
#define TELEMETRY_SUPPLIES_H

#include "telemetry/sink.h"

/* Zero it. */
struct supplies {
    struct list live; /* a table of the director's own items that were live in the last frame */
};

extern const struct record supplies_record;

void supplies_frame(struct supplies *supplies, struct sink *sink);

#endif
