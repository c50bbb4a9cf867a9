/* What the simulated game takes from a config, as a real game would know it of itself. */
#ifndef SIM_LANDMARKS_H
#define SIM_LANDMARKS_H

#include "config/config.h"

struct landmark {
    const char *name;
    struct vec pos;
};

struct landmarks {
    struct list sites;     /* of struct landmark */
    struct list hideouts;  /* of struct landmark: the middles of round safehouses */
    struct list crimes;    /* of char, the mildest first */
    struct list incidents; /* of char: what the responses answer, other than crimes */
};

/* What it fills lives as long as both the config and the arena. */
void landmarks_find(struct landmarks *landmarks, const struct config *config, struct arena *arena);

#endif
