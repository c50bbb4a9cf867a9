/* The game's units and axes, and their conversion to the director's metres with z up. */
#ifndef DIRECTOR_SPACE_H
#define DIRECTOR_SPACE_H

#include "director/schema.h"

enum up_axis { UP_Y, UP_Z };

struct space {
    struct entry entry;
    enum up_axis up_axis;
    double units_per_meter;
};

extern const struct schema space_schema;

struct vec space_from_game(const struct space *space, struct vec game);
struct vec space_to_game(const struct space *space, struct vec metres);

#endif
