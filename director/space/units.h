/* The game's units and axes, and their conversion to the director's metres with z up. */
#ifndef DIRECTOR_SPACE_UNITS_H
#define DIRECTOR_SPACE_UNITS_H

#include "director/base/schema.h"

enum up_axis { UP_Y, UP_Z };

struct units {
    struct entry entry;
    enum up_axis up_axis;
    double units_per_meter;
};

extern const struct schema units_schema;

static inline bool units_equal(const struct units *a, const struct units *b)
{
    return a->up_axis == b->up_axis && a->units_per_meter == b->units_per_meter;
}

struct vec units_from_game(const struct units *units, struct vec game);
struct vec units_to_game(const struct units *units, struct vec metres);

#endif
