/*
 * The telemetry of one world. It only watches: nothing is decided from it.
 *
 * A play is what a person played at one sitting. Each epoch in it is a level. The collector's state
 * is stored beside the world's, so that a restart leaves no trace in a play.
 */
#ifndef TELEMETRY_COLLECTOR_H
#define TELEMETRY_COLLECTOR_H

#include "json/json_dump.h"
#include "telemetry/fights.h"
#include "telemetry/samples.h"
#include "telemetry/supplies.h"

/* Zero it, and set the sink's `take`, `session` and `utc`. */
struct collector {
    struct sink sink;
    struct sampler sampler;
    struct fights fights;
    struct supplies supplies;
    int64_t last_command; /* the last that has been looked at */
    bool level_has_frame;
    double left_time_s;  /* the game time at which the last level ended */
    double played_utc_s; /* the sink's `utc_of` at the last frame */
};

extern const struct record collector_record;

/*
 * Begins a play. Any before it must have been ended. `variant` follows the epoch and the play in
 * its records, to tell a second run of one play from the first.
 */
void collector_begin(struct collector *collector, const char *variant);
/* Whether a new epoch would be a level of the play so far, which it is unless that has lapsed. */
bool collector_goes_on(const struct collector *collector);
/* These two go together, once the session is in a new epoch. */
void collector_end_level(struct collector *collector);
void collector_begin_level(struct collector *collector);
/* After the config or the map has changed. */
void collector_setup(struct collector *collector);
/* After each frame that was applied. */
void collector_frame(struct collector *collector);
/* Tells of what is under way as unfinished, and frees what it holds. Ending twice does no harm. */
void collector_end(struct collector *collector);

json_t *collector_save(const struct collector *collector);
/* The same as text. */
void collector_dump(struct dump *dump, const struct collector *collector);
/*
 * Takes the place of collector_begin, and goes on from what collector_save gave. False, with
 * nothing begun, if that is NULL or damaged.
 */
bool collector_load(struct collector *collector, const json_t *saved);
/* After a load, for readers: sends a setup, and with the next frames, each fight that is on. */
void collector_resume(struct collector *collector);

#endif
