#include "director/space.h"

static const char *const axis_words[] = {"y", "z", NULL};

#define OWNER struct space
static const struct key space_keys[] = {
    WORD("up_axis", up_axis, axis_words, "y", "The axis that points up. A 2-D game sets z."),
    NUMBER("units_per_meter", units_per_meter, 0.0001, 1000000, 1, "Game units in one metre."),
    {0},
};
const struct schema space_schema = {.size = sizeof(OWNER), .keys = space_keys};
#undef OWNER

static struct vec swap_up(const struct space *space, struct vec v)
{
    return space->up_axis == UP_Y ? (struct vec){v.x, v.z, v.y} : v;
}

struct vec space_from_game(const struct space *space, struct vec game)
{
    return vec_scale(swap_up(space, game), 1 / space->units_per_meter);
}

struct vec space_to_game(const struct space *space, struct vec metres)
{
    return vec_scale(swap_up(space, metres), space->units_per_meter);
}
