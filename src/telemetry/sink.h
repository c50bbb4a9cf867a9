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
    char variant[WORD_SIZE]; /* follows the epoch and the play in records */
    bool muted;              /* the play is followed, but no record is given */
    time_t utc_of;
    char utc[UTC_SIZE];

    /* Kept apart from the game's, so that a level can be ended once the next has begun. */
    char epoch[WORD_SIZE];
    double time_s;
    char play[WORD_SIZE]; /* the epoch of its first level */
    int level;
    double offset_s; /* from this level's game time to the play's time */
};

extern const struct record sink_record;

void sink_set_utc(struct sink *sink, time_t now);
/* A record with the keys that all have. */
json_t *sink_begin(const struct sink *sink, enum record_type type);
/* Three of those: `play`, `level` and `play_time`. */
void sink_put_play(const struct sink *sink, json_t *record);
/* Takes the record. */
void sink_send(struct sink *sink, enum record_type type, json_t *record);

/* To a thousandth, which keeps the files small. */
json_t *record_number(double number);
void record_put_number(json_t *record, const char *key, double number);

/* A location as a record tells it. Once taken, no later config or map changes it. */
struct told_spot {
    struct vec pos; /* in the game's units */
    char area[NAME_SIZE], place[NAME_SIZE];
};

extern const struct record told_spot_record;

struct told_spot told_spot_at(const struct world *world, const struct location *location);
/* These put `pos`, `area` and `place`. */
void record_put_told_spot(json_t *record, const struct told_spot *spot);
void record_put_spot(json_t *record, const struct world *world, const struct location *location);

#endif
