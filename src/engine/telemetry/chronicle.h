/*
 * The telemetry of one world. It only watches: nothing is decided from it, and no snapshot holds
 * it.
 */
#ifndef TELEMETRY_CHRONICLE_H
#define TELEMETRY_CHRONICLE_H

#include "engine/telemetry/fights.h"
#include "engine/telemetry/samples.h"

/* Zero it, and set the sink's `take`, `game` and `utc`. */
struct chronicle {
    struct sink sink;
    struct sampler sampler;
    struct fights fights;
};

/*
 * Begins a play, or goes on with one that was stopped. Any before it must have been ended.
 * `variant` follows the epoch in its records, to tell a second run of one play from the first.
 */
void chronicle_begin(struct chronicle *chronicle, const char *variant);
/* After the config or the map has changed. */
void chronicle_setup(struct chronicle *chronicle);
/* After each frame that was applied. */
void chronicle_frame(struct chronicle *chronicle);
/* Frees what it holds. Ending twice does no harm. */
void chronicle_end(struct chronicle *chronicle);

#endif
