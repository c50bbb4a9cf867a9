/* Filing things in an index by the square of ground that they stand on. */
#ifndef DIRECTOR_SPACE_GRID_H
#define DIRECTOR_SPACE_GRID_H

#include "director/base/index.h"
#include "director/base/vec.h"

/* One index must be given the same `square_m` throughout. */
void grid_file(struct index *index, uint32_t rank, double square_m, struct vec pos);
/* Makes the lookup find all that is within this distance, at any height and in any area. */
void grid_look_about(struct lookup *lookup, double square_m, struct vec pos, double within_m);

#endif
