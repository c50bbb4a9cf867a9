/*
 * A navigation mesh: the ground that can be walked, as convex polygons. It never changes once it is
 * built, so any number of worlds and threads may share it.
 *
 * Large polygons are cut up, so that the mesh is made of small *cells*. Neighbouring cells meet at
 * *seams*. Cells are gathered into *patches*, each in plain sight of its centre, and *paths* join
 * the centres of patches. Walks are measured along paths, so they cost the same however fine the
 * mesh is.
 */
#ifndef DIRECTOR_MESH_MESH_H
#define DIRECTOR_MESH_MESH_H

#include "director/base/array.h"
#include "director/base/rng.h"
#include "director/base/text.h"
#include "director/mesh/box_tree.h"

enum { MESH_POLYGONS_MAX = 250000, MESH_CORNERS_MAX = 64 };

/* A mesh as a game gives it, but in the director's metres and axes. */
struct mesh_source {
    const struct vec *vertices;
    size_t vertex_count;
    const int *corners;         /* indices of vertices, for one polygon after another */
    const size_t *first_corner; /* for each polygon, and one past the last */
    size_t polygon_count;
    double step_m;
};

struct mesh_fault {
    int polygon;             /* its index in the source, or -1 if the fault is of the whole */
    char text[MESSAGE_SIZE]; /* reads on from the name of the polygon or the mesh */
};

/* A stretch of an array. */
struct slice {
    int first, count;
};

struct cell {
    struct slice corners; /* anticlockwise, seen from above */
    struct slice seams;
    struct vec center;
    double ground_m2;
    int patch;
    int polygon;        /* of the source */
    bool is_overlapped; /* someone could stand on it and on another cell at once */
};

/* The part of a cell's edge that leads to another cell. The ends are as seen when leaving by it. */
struct seam {
    struct vec right, left;
    int to;
};

struct patch {
    struct vec center;
    struct slice cells; /* in `patch_cells`; the centre is that of the first */
    struct slice paths;
    double ground_m2;
    int island; /* the same for all patches that paths join */
};

struct path {
    struct vec bend; /* where it turns, or else its middle */
    double length_m;
    int to;
    bool bends;
};

struct mesh {
    ARRAY_OF(struct vec) corners;
    ARRAY_OF(struct cell) cells;
    ARRAY_OF(struct seam) seams;
    ARRAY_OF(struct patch) patches;
    ARRAY_OF(int) patch_cells;
    ARRAY_OF(struct path) paths;
    struct box_tree tree; /* of the cells */
    double step_m, longest_path_m;
    int islands;
};

/* How far a straight walk over the mesh came. */
struct mesh_reach {
    struct vec pos; /* on the mesh */
    int cell;
    bool blocked; /* the mesh ended first */
};

/* NULL, with a fault, if the source is bad. The mesh keeps no pointer into it. */
struct mesh *mesh_build(const struct mesh_source *source, struct mesh_fault *fault);
void mesh_free(struct mesh *mesh);

/* The cell that someone at this position stands on or over, or close beside; or -1. */
int mesh_locate(const struct mesh *mesh, struct vec pos);
/* The same answer, whatever the guess is. A good one, such as the cell of a moment ago, is quick.
 */
int mesh_locate_near(const struct mesh *mesh, struct vec pos, int guess);
/* The point of the cell that is nearest to the position, seen from above. */
struct vec mesh_snap(const struct mesh *mesh, int cell, struct vec pos);
/* Walks straight from a point of a cell toward another position, whose height is ignored. */
struct mesh_reach mesh_trace(const struct mesh *mesh, int cell, struct vec from, struct vec to);
/* Whether such a walk ends at the position, and not at a wall or on another floor. */
bool mesh_is_clear(const struct mesh *mesh, int cell, struct vec from, struct vec to);
/* A point of the patch, by chance. Sets the cell that holds it. */
struct vec mesh_point_in(const struct mesh *mesh, int patch, struct rng *rng, int *cell);

static inline const struct vec *cell_corners(const struct mesh *mesh, const struct cell *cell)
{
    return &mesh->corners.items[cell->corners.first];
}

#endif
