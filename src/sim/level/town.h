/* The built-in level: a town of rooms and streets, 300 m square, with its middle at the origin. */
#ifndef SIM_LEVEL_TOWN_H
#define SIM_LEVEL_TOWN_H

#include "director/mesh/mesh.h"

#define TOWN_LEVEL "town"

/* It is the same each time. The caller frees it. */
struct mesh *town_build(void);

#endif
