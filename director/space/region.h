/* Named, tagged shapes on the ground. A region reaches to any height, unless it has `heights`. */
#ifndef DIRECTOR_SPACE_REGION_H
#define DIRECTOR_SPACE_REGION_H

#include "director/base/schema.h"

struct circle {
    struct entry entry;
    struct vec center;
    double radius_m;
};

struct box {
    struct entry entry;
    struct vec min, max;
};

struct region {
    struct entry entry;
    const struct circle *circle;
    const struct box *box;
    struct list polygon;
    struct span heights;
    struct list tags;
    const char *area;
};

extern const struct schema region_schema;

/* 0 or less inside it, and NO_BOUND from another area. */
double region_distance_m(const struct region *region, struct vec pos, const char *area);
/*
 * The distance to the nearest region that has this name or tag: 0 or less inside one, and
 * NO_BOUND if there is none.
 */
double regions_distance_m(const struct list *regions, const char *label, struct vec pos,
                          const char *area);
/* That region itself, or NULL. */
const struct region *regions_nearest(const struct list *regions, const char *label, struct vec pos,
                                     const char *area);

#endif
