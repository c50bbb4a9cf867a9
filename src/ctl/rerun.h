/* Following one play as it is run again, and running the same inputs on another config beside it.
 */
#ifndef CTL_RERUN_H
#define CTL_RERUN_H

#include "ctl/ctl.h"
#include "engine/journal.h"
#include "engine/telemetry/chronicle.h"

enum { SIDE_BASE, SIDE_OTHER, SIDES };

struct side {
    struct game *game; /* the base's is the caller's; the other is NULL until it branches off */
    int64_t issued;    /* the last command id that has been looked at */
    double commands;
};

/* Zero it, and set what follows the chronicle. */
struct rerun {
    struct chronicle chronicle;        /* of the last side there is */
    const struct config *other_config; /* may be NULL */
    struct span span_s;                /* the other side runs, and meters are kept, within this */
    FILE *telemetry;                   /* may be NULL */
    bool keeps_meters;

    struct side sides[SIDES];
    json_t *play;    /* NULL between plays */
    bool is_foreign; /* another release recorded it */
    double frames, frames_differing, next_row_s;
    struct arena arena;
};

/* Telemetry tells plays apart by their epoch, so that of a rerun has a hash of all it runs on. */
uint32_t rerun_hash(const struct config *config, const char *more);

/* `release` is the one that recorded the play. */
void rerun_begin(struct rerun *rerun, struct game *base, const char *release);
/* The same play goes on in another copy of the game. */
void rerun_continue(struct rerun *rerun, struct game *base);
/* After the base has applied this input. */
void rerun_step(struct rerun *rerun, const struct journal_record *input);
/* While the base still lives. Returns the play's account; directorctl(1) lists its keys. */
json_t *rerun_end(struct rerun *rerun);

#endif
