/* Where the records of one play go. director-telemetry(7) describes them. */
#ifndef TELEMETRY_SINK_H
#define TELEMETRY_SINK_H

#include <time.h>

#include "json/json_out.h"
#include "lib/session.h"

enum { TELEMETRY_FORMAT = 1, UTC_SIZE = 24 };

struct sink {
    /* The record stays the caller's. */
    void (*take)(struct sink *sink, enum record_type type, json_t *record);
    const struct session *session;
    /* Kept apart from the game's, so that a play can be ended once the next has begun. */
    char epoch[WORD_SIZE];
    double time_s;
    time_t utc_of;
    char utc[UTC_SIZE];
};

void sink_set_utc(struct sink *sink, time_t now);
/* A record with the keys that all have. */
json_t *sink_begin(const struct sink *sink, enum record_type type);
/* Takes the record. */
void sink_send(struct sink *sink, enum record_type type, json_t *record);

/* To a thousandth, which keeps the files small. */
json_t *record_number(double number);
void record_put_number(json_t *record, const char *key, double number);
/* `pos`, `area` and `place`. */
void record_put_spot(json_t *record, const struct world *world, const struct location *location);

#endif
