/* Levels drawn as text, with their own geometry to check the director's against. */
#ifndef TESTS_SUPPORT_LEVEL_H
#define TESTS_SUPPORT_LEVEL_H

#include "director/mesh/mesh.h"
#include "tests/support/check.h"

/* Square tiles at height 0, where '#' is a wall. The first row lies along y = 0. */
struct tiled_level {
    const char *const *rows; /* ends with NULL */
    double tile_m;
};

/* A square of `side` tiles, of which about this share are walls. It lives until the program ends.
 */
struct tiled_level level_by_chance(int side, double tile_m, double wall_share, struct rng *rng);

bool level_has_floor(const struct tiled_level *level, struct vec pos);
/* Whether the straight line keeps to the floor. */
bool level_is_clear(const struct tiled_level *level, struct vec from, struct vec to);
/* The shortest walk, round the corners of walls; INFINITY if there is none. */
double level_walk_m(const struct tiled_level *level, struct vec from, struct vec to);

/* Each run of floor in a row is one polygon with vertices of its own, so T-junctions abound. */
struct mesh *level_mesh(const struct tiled_level *level);
/* The same as the value of a map's `mesh`, with y up. */
const char *level_json(const struct tiled_level *level);

#endif
