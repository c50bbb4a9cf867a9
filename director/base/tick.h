/* The frame that is being applied: its time, its random numbers and its working memory. */
#ifndef DIRECTOR_BASE_TICK_H
#define DIRECTOR_BASE_TICK_H

#include "director/base/list.h"
#include "director/base/record.h"
#include "director/base/rng.h"

#define CLOCK_START_S 1048576.0

struct tick {
    /*
     * Timers run on clock_s, which never jumps and goes on across epochs. It starts high, so that
     * a moment of 0 reads as long ago. Only commands are dated in the game's own time_s.
     */
    double clock_s, time_s;
    bool has_time;
    bool begun;                 /* a complete frame has come in this epoch */
    double decide_s, decided_s; /* the next beat of decisions and the last, by clock_s */
    struct rng rng;

    /* These are valid until the next frame or override. */
    double step_s;    /* how far this frame moved the clock */
    double skipped_s; /* slept through in this frame. It moves long timers, and not the clock */
    bool on_beat;     /* what belongs to no one group is decided in this frame */
    struct arena scratch;
    struct list warnings; /* of struct frame_warning */
};

extern const struct record tick_record;

/* Warns the game of something wrong in its frame, once for each topic. */
void tick_warn(struct tick *tick, const char *topic, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
