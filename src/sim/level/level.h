/* A mesh as the simulated game's level. It never changes, so all games of a trial share it. */
#ifndef SIM_LEVEL_LEVEL_H
#define SIM_LEVEL_LEVEL_H

#include "director/mesh/mesh.h"

/* A point of the mesh, and the cell that holds it. The cell is -1 for no point. */
struct footing {
    struct vec pos;
    int cell;
};

struct sim_level {
    const struct mesh *mesh;     /* the caller's */
    int home;                    /* the largest island, on which the players stay */
    ARRAY_OF(int) home_patches;  /* those of that island */
    ARRAY_OF(struct vec) points; /* spawn points, spread evenly over it */
    struct box_tree point_tree;
};

struct sim_level *sim_level_new(const struct mesh *mesh);
void sim_level_free(struct sim_level *level);

static inline int footing_island(const struct mesh *mesh, struct footing footing)
{
    return mesh->patches.items[mesh->cells.items[footing.cell].patch].island;
}

/* The point of the cell that is nearest to the position; if that is on its edge, just inside. */
struct footing footing_in(const struct mesh *mesh, int cell, struct vec pos);
/* Where a straight walk toward the position ends, which is short of any wall that it meets. */
struct footing footing_toward(const struct mesh *mesh, struct footing from, struct vec to);
/* The nearest floor within the radius on the ground. It may be far below, but not far above. */
struct footing footing_within(const struct mesh *mesh, struct vec pos, double radius_m);
/* The point of the island that is nearest to the position, or about so if that is far off. */
struct footing footing_on_island(const struct mesh *mesh, int island, struct vec pos);

#endif
