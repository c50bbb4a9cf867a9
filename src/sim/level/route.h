/*
 * The simulated game's own way of finding paths. It shares none of the director's reckoning of
 * walks, so that a fault there shows in the results.
 */
#ifndef SIM_LEVEL_ROUTE_H
#define SIM_LEVEL_ROUTE_H

#include "sim/level/level.h"

enum { ROUTE_CORNERS_MAX = 16 };

struct corner {
    struct footing at;
    double climb_m; /* the length of the ladder that leads to it; 0 if it is walked to */
};

/* Straight legs over the mesh. Of a long route, only the first corners are kept. */
struct route {
    struct corner corners[ROUTE_CORNERS_MAX];
    int count;
    bool is_whole;   /* its last corner is its end */
    double length_m; /* to its end */
};

/* The working memory of searches on one level. */
struct router *router_new(const struct sim_level *level);
void router_free(struct router *router);

/* A short route, though not always the shortest. It has no corners if there is no way. */
void router_find(struct router *router, struct footing from, struct footing to,
                 struct route *route);

#endif
