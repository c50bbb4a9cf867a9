/* The flags that choose the simulated game, and the values that it sends. */
#ifndef CTL_SIMULATE_GAME_FLAGS_H
#define CTL_SIMULATE_GAME_FLAGS_H

#include "ctl/common/ctl.h"
#include "sim/games.h"

#define GAME_FLAGS \
    {"game", "GAME,...", "no-regen, finite-ammo, hard-hits, standard, or a file of figures"}, \
    { \
        "value", "NAME=FROM:TO,...", "values that change evenly over a game, as progress=0:1" \
    }

/*
 * Loads the game that suits the rules, under those of the flags. `length_s` is the time over which
 * values change. Returns 0, or the exit status to end with.
 */
int game_flags_load(const struct ctl *ctl, const struct rules *rules, double length_s,
                    struct game_params **params);

#endif
