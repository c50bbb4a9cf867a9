/* The director's rival: a group every so many seconds, up to a cap, on the game's good points. */
#ifndef TESTS_DOOM_TIMER_H
#define TESTS_DOOM_TIMER_H

#include "tests/doom/game/game.h"

struct timer {
    int every_s, group, cap;
    struct rng rng;
    double sent_s;
    int made;
};

void timer_step(struct timer *timer, struct game *game);

#endif
