/* The player's hands: it walks from one random place to the next, and fights what it notices. */
#ifndef TESTS_DOOM_BOT_H
#define TESTS_DOOM_BOT_H

#include "director/base/rng.h"
#include "tests/doom/game/grid.h"

struct game;

struct skill {
    const char *name;
    enum weapon weapon;
    double reaction_s;         /* before it answers a new enemy */
    double aim_degrees;        /* it misses by up to this much */
    double turn_degrees_per_s; /* at most */
    double dodge_mps;          /* how fast it sidesteps in a fight */
    double walk_mps;
    double linger_s; /* at each goal, at most */
};

/* NULL if there is no bot of that name. */
const struct skill *skill_named(const char *name);

struct bot {
    struct skill skill;
    struct rng rng;
    /* Roaming */
    struct walks route; /* from its goal */
    double leaves_s;    /* it lingers until then */
    double nearest_m, progress_s;
    /* Fighting */
    struct mobj_s *enemy; /* good until the step ends */
    double reacts_s, aim_error;
    int dodge_side;
};

void bot_begin_life(struct game *game);
/* Once a step. */
void bot_think(struct game *game);
/* Once a tic. */
struct controls bot_controls(struct game *game);

#endif
