/* The roads of the map: its links that have lanes. */
#ifndef DIRECTOR_SPACE_ROAD_H
#define DIRECTOR_SPACE_ROAD_H

#include "director/space/nav_graph.h"

struct road_point {
    struct vec pos;
    struct vec along; /* a unit vector, in the direction of travel */
    int lanes;
};

/*
 * Follows the road under `pos` in the direction of `velocity`, going straightest at junctions.
 * False if there is no road here, or it ends or is closed before `distance_m`.
 */
bool road_ahead(const struct nav_graph *graph, struct vec pos, struct vec velocity,
                double distance_m, struct road_point *point);

/* The middle of a lane, counted from 0 across the road. */
struct vec road_lane(const struct nav_graph *graph, const struct road_point *point, int lane);

/* The nearest point of any road, or false if there is none. */
bool road_nearest(const struct nav_graph *graph, struct vec pos, struct vec *nearest);

#endif
