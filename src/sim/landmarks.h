/* What the simulated game takes from a config, as a real game would know it of itself. */
#ifndef SIM_LANDMARKS_H
#define SIM_LANDMARKS_H

#include "config/config.h"
#include "sim/level/level.h"

struct landmark {
    const char *name;
    struct vec pos;
    double radius_m;
};

struct landmarks {
    struct list sites;       /* of struct landmark */
    struct list hideouts;    /* of struct landmark: the middles of round safehouses */
    struct list objectives;  /* of struct landmark */
    struct list unreachable; /* of char: the names of the places that were left out */
    struct list crimes;      /* of char, the mildest first */
    struct list incidents;   /* of char: what the responses answer, other than crimes */
};

/*
 * What it fills lives as long as both the config and the arena. With a level, places are moved onto
 * the players' ground, or left out if that is too far from them.
 */
void landmarks_find(struct landmarks *landmarks, const struct config *config,
                    const struct sim_level *level, struct arena *arena);

#endif
