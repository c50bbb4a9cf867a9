/* Following one play as it is run again, and running the same inputs on another config beside it.
 */
#ifndef CTL_REPLAY_PLAYBACK_H
#define CTL_REPLAY_PLAYBACK_H

#include "ctl/common/ctl.h"
#include "storage/journal.h"
#include "telemetry/collector.h"

enum { SIDE_BASE, SIDE_OTHER, SIDES };

struct side {
    struct session
        *session;   /* the base's is the caller's; the other is NULL until it branches off */
    int64_t issued; /* the last command id that has been looked at */
    double commands;
};

/* Zero it, and set what follows the collector. */
struct playback {
    struct collector collector;        /* of the last side there is */
    const struct config *other_config; /* may be NULL */
    struct span span_s;                /* the other side runs, and meters are kept, within this */
    FILE *telemetry;                   /* may be NULL */
    bool keeps_meters;

    struct side sides[SIDES];
    json_t *play;    /* NULL between plays */
    bool is_foreign; /* another release recorded it */
    double frames, frames_differing, next_row_s;
    char mesh_written[MESH_DIGEST_SIZE]; /* the last that the telemetry of this play holds */
    struct arena arena;
};

/* Telemetry tells plays apart by their epoch, so that of a playback has a hash of all it runs on.
 */
uint32_t playback_hash(const struct config *config, const char *more);

/* `release` is the one that recorded the play, and `telemetry` is its collector's state or NULL. */
void playback_begin(struct playback *playback, struct session *base, const char *release,
                    const json_t *telemetry);
/* The same play goes on in another copy of the session. */
void playback_continue(struct playback *playback, struct session *base);
/* After the base has applied this input. */
void playback_step(struct playback *playback, const struct journal_record *input);
/* While the base still lives. Returns the play's account; directorctl(1) lists its keys. */
json_t *playback_end(struct playback *playback);

#endif
