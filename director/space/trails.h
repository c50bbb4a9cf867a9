/*
 * What is learned of a level that the game does not describe. Where players and NPCs have walked,
 * there is ground, and the steps between those places make a graph on which walks can be measured.
 */
#ifndef DIRECTOR_SPACE_TRAILS_H
#define DIRECTOR_SPACE_TRAILS_H

#include "director/space/scene.h"

/* Someone has walked from `before` to here. */
void trails_note_step(struct scene *scene, struct vec before, const struct location *here,
                      double now_s);

/* The walk along trails from here to each walked place, in their order; NO_BOUND for none. */
const double *trails_walks_m(const struct place_memory *memory, const struct location *from,
                             struct arena *arena);
/* The same for any place, from those walks. NO_BOUND if no trail passes it. */
double trails_walk_to_m(const struct place_memory *memory, const double *walks_m,
                        const struct location *to);

#endif
