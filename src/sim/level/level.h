/* A mesh as the simulated game's level. It never changes, so all games of a trial share it. */
#ifndef SIM_LEVEL_LEVEL_H
#define SIM_LEVEL_LEVEL_H

#include "director/space/map.h"

/* A point of the mesh, and the cell that holds it. The cell is -1 for no point. */
struct footing {
    struct vec pos;
    int cell;
};

/* One direction of a link of the map that joins two islands, as a ladder or a lift does. */
struct ladder {
    struct footing from, to;
    double length_m;
    int next; /* another from the same cell, counted from 1; 0 for none */
};

/* A *realm* is all the ground that can be reached from a place: islands that ladders join. */
struct sim_level {
    const struct mesh *mesh; /* the caller's */
    ARRAY_OF(struct ladder) ladders;
    int *first_ladder; /* for each cell, counted from 1 */
    int *realms;       /* for each island */
    int home;          /* the largest realm, in which the players stay */
    ARRAY_OF(int) home_patches;
    ARRAY_OF(struct vec) points; /* spawn points, spread evenly over that realm */
    struct box_tree point_tree;
};

/* Of the map, only the links are used. */
struct sim_level *sim_level_new(const struct mesh *mesh, const struct map *map);
void sim_level_free(struct sim_level *level);

int sim_level_realm(const struct sim_level *level, int cell);

/* The point of the cell that is nearest to the position; if that is on its edge, just inside. */
struct footing footing_in(const struct mesh *mesh, int cell, struct vec pos);
/* Where a straight walk toward the position ends, which is short of any wall that it meets. */
struct footing footing_toward(const struct mesh *mesh, struct footing from, struct vec to);
/* The nearest floor within the radius on the ground. It may be far below, but not far above. */
struct footing footing_within(const struct mesh *mesh, struct vec pos, double radius_m);
/* The point of the realm that is nearest to the position, or about so if that is far off. */
struct footing footing_in_realm(const struct sim_level *level, int realm, struct vec pos);

#endif
