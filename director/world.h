/*
 * One running game, as the director knows it. A world is a function of its rules, seed, frames
 * and overrides: it has no clock, I/O or global state.
 */
#ifndef DIRECTOR_WORLD_H
#define DIRECTOR_WORLD_H

#include "director/model/actors.h"
#include "director/model/tried_story.h"

/* The layers below are handed the parts that they need, and never the whole. */
struct world {
    const struct rules *rules; /* those that were bound, but for a story that is tried */
    const struct rules *bound_rules;
    struct tried_story tried;
    struct tick tick;
    struct scene scene;
    struct actors actors;
    struct list spawners; /* of struct spawner, each stored by its own record */
    struct list bids;     /* of this frame */
};

extern const struct record world_record;

/* The rules must outlive their use. */
struct world *world_new(const struct rules *rules);
void world_free(struct world *world);

/* Puts rules in force, and rebuilds all that derives from state. A NULL map means the rules'. */
void world_bind(struct world *world, const struct rules *rules, const struct map *map);
/* Puts a copy of the story in force in place of the rules' own; NULL goes back to that. */
void world_try_story(struct world *world, const struct story *story);
/* Begins an epoch: time and ids start afresh, and commands and overrides are dropped. */
void world_restart(struct world *world);

/* Sense, decide, act. Time must not step back within an epoch. */
void world_step(struct world *world, const struct frame *frame);

#endif
