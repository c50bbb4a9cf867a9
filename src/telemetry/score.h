/* The pacing score, taken from the game's own facts and never from the director's meters. */
#ifndef TELEMETRY_SCORE_H
#define TELEMETRY_SCORE_H

#include <stdbool.h>
#include <stdint.h>

#include "director/base/record.h"

enum { LOAD_SLOTS = 150 };

enum window_kind {
    WINDOW_WELL_PACED,
    WINDOW_FLOOD,
    WINDOW_TRICKLE,
    WINDOW_RELENTLESS,
    WINDOW_KINDS
};

extern const char *const window_words[];

/* A higher load is a flood; a window that never reaches the lower is a trickle. */
#define SCORE_FLOOD_LOAD 0.7
#define SCORE_FIGHT_LOAD 0.2
#define SCORE_WINDOW_S 180.0

struct tally {
    int windows[WINDOW_KINDS];
    int deaths;
    int peaks; /* times that the load rose into the band, after a rest */
    double played_s, rested_s;
};

/* One player's score. Start with zeroes. */
struct scorer {
    struct tally tally;
    double losses[LOAD_SLOTS]; /* a ring over the last 15 s */
    int64_t slot;
    double load;
    double quiet_s;
    bool in_peak;
    /* The window that is open. */
    double window_s, highest_load;
    bool died, rested;
    /* The last that closed. */
    enum window_kind last_kind;
    double last_load;
    bool last_rested;
};

/* What the open window depends on; not the totals. */
extern const struct record scorer_record;

/*
 * `lost` is the share of the summed defensive maxima that went in this step. True if
 * that closed a window.
 */
bool scorer_step(struct scorer *scorer, double step_s, double lost, bool fought, bool died);

void tally_add(struct tally *sum, const struct tally *part);
int tally_windows(const struct tally *tally);
double tally_share(const struct tally *tally, enum window_kind kind);
double tally_per_hour(const struct tally *tally, int count);

#endif
