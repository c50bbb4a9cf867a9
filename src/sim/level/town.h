/* The built-in level: a town of rooms and streets, 300 m square, with its middle at the origin. */
#ifndef SIM_LEVEL_TOWN_H
#define SIM_LEVEL_TOWN_H

#include "meshes/mesh_pool.h"

#define TOWN_LEVEL "town"

#define TOWN_STEP_M 0.5

/* It is the same each time, in whichever units and axes it is given. The caller releases it. */
const struct mesh_shape *town_shape(const struct units *units);

#endif
