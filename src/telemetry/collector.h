/*
 * The telemetry of one world. It only watches: nothing is decided from it, and no snapshot holds
 * it.
 */
#ifndef TELEMETRY_COLLECTOR_H
#define TELEMETRY_COLLECTOR_H

#include "telemetry/fights.h"
#include "telemetry/samples.h"
#include "telemetry/supplies.h"

/* Zero it, and set the sink's `take`, `game` and `utc`. */
struct collector {
    struct sink sink;
    struct sampler sampler;
    struct fights fights;
    struct supplies supplies;
    int64_t last_command; /* the last that has been looked at */
};

/*
 * Begins a play, or goes on with one that was stopped. Any before it must have been ended.
 * `variant` follows the epoch in its records, to tell a second run of one play from the first.
 */
void collector_begin(struct collector *collector, const char *variant);
/* After the config or the map has changed. */
void collector_setup(struct collector *collector);
/* After each frame that was applied. */
void collector_frame(struct collector *collector);
/* Frees what it holds. Ending twice does no harm. */
void collector_end(struct collector *collector);

#endif
