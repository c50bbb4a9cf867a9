#include "director/space/units.h"

static const char *const axis_words[] = {"y", "z", NULL};

#define OWNER struct units
static const struct key units_keys[] = {
    WORD("up_axis", up_axis, axis_words, "y", "The axis that points up. A 2-D game sets z."),
    NUMBER("units_per_meter", units_per_meter, 0.0001, 1000000, 1, "Game units in one metre."),
    {0},
};
const struct schema units_schema = {.size = sizeof(OWNER), .keys = units_keys};
#undef OWNER

static struct vec swap_up(const struct units *units, struct vec v)
{
    return units->up_axis == UP_Y ? (struct vec){v.x, v.z, v.y} : v;
}

struct vec units_from_game(const struct units *units, struct vec game)
{
    return vec_scale(swap_up(units, game), 1 / units->units_per_meter);
}

struct vec units_to_game(const struct units *units, struct vec metres)
{
    return vec_scale(swap_up(units, metres), units->units_per_meter);
}
