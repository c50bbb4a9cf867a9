/*
 * What a map's links add to its mesh. A link whose areas are in plain line over the mesh adds no
 * way, but its door is a *gate* across the narrowest place between them. Any other link is a
 * *lift*, which joins its ends as a ladder or a lift does.
 */
#ifndef DIRECTOR_SPACE_FITTINGS_H
#define DIRECTOR_SPACE_FITTINGS_H

#include "director/space/map.h"

/* One end of a lift, or a gate, as it concerns one patch. */
struct mesh_fitting {
    int patch;
    int link;             /* its place among the map's links */
    int to;               /* the patch at the other end of a lift; -1 for a gate */
    struct vec from, end; /* of a lift, its two ends; of a gate, its two posts */
    double length_m;      /* of a lift, between the centres of the patches */
};

struct fittings {
    const struct mesh *mesh;
    ARRAY_OF(struct mesh_fitting) all; /* by patch */
    int *first;  /* for each patch, and one past the last; NULL if there are none */
    int *joined; /* for each island, the least one that lifts join it to */
    bool *open;  /* for each link */
};

void fittings_build(struct fittings *fittings, const struct map *map);
void fittings_free(struct fittings *fittings);

/* Those of one patch, as a stretch of `all`. */
struct slice fittings_of(const struct fittings *fittings, int patch);
/* Whether a closed gate stands across a straight line that starts in the patch. */
bool fittings_bar(const struct fittings *fittings, int patch, struct vec from, struct vec to);
/* The patch from which a point of a cell is reached: the cell's own, unless a gate is between. */
int fittings_patch_at(const struct fittings *fittings, int cell, struct vec pos);
/* False if there is surely no way between the patches, whatever the doors. */
bool fittings_may_join(const struct fittings *fittings, int from, int to);

#endif
