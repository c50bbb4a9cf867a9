#include "sim/level/town.h"

#include <string.h>

/*
 * Crossings (+) and streets (- and |) alternate with blocks, and north is up. A street that is
 * drawn as x is walled off in its middle, which makes two dead ends. The blocks are:
 *   R  nine rooms                A  alleys
 *   P  a plaza round a monument  Y  a yard that has no way in
 *   #  solid
 *   U  six rooms, with a ramp to six more above them
 *   B  the same, with a bridge to the upper floor of the next block to the east
 */
/* clang-format off */
static const char *const plan[] = {
    "+-+-+x+-+-+",
    "|R|A|R|#|Y|",
    "+-+-+-+ +-+",
    "xR|B|U|R|#x",
    "+-+-+-+-+-+",
    "|A #|PxR|A|",
    "+-+x+-+-+ +",
    "|R|R|A|#|R|",
    "+ +-+-+x+-+",
    "|#|YxR|P|R|",
    "+-+-+ +-+-+",
};
/* clang-format on */

enum { PLAN_SIDE = COUNT_OF(plan), ROOMS_ACROSS = 3, TOWN_SEED = 7 };
static const double STREET_M = 10, BLOCK_M = 48, HALF_TOWN_M = 150;
static const double ROOM_M = 14, WALL_M = 1.5, DOOR_M = 3, ALLEY_M = 4, STOREY_M = 5;
static const double LOOP_SHARE = 0.3;

struct builder {
    struct polygons polygons;
    const struct units *units;
    struct rng rng;
    struct vec origin; /* the south-west corner of what is being built */
};

/* A rectangle that rises toward the north. */
static void add_slope(struct builder *town, double x, double y, double width_m, double depth_m,
                      double rise_m)
{
    const struct vec corners[] = {{x, y, 0},
                                  {x + width_m, y, 0},
                                  {x + width_m, y + depth_m, rise_m},
                                  {x, y + depth_m, rise_m}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        struct vec vertex = units_to_game(town->units, vec_add(town->origin, corners[i]));
        polygons_add_vertex(&town->polygons, vertex, 0);
        polygons_add_corner(&town->polygons, (int)town->polygons.vertices.count - 1, 0);
    }
    polygons_end_polygon(&town->polygons, 0);
}

static void add_floor(struct builder *town, double x, double y, double width_m, double depth_m)
{
    add_slope(town, x, y, width_m, depth_m, 0);
}

/* Where a room begins, along either side of its block. */
static double room_m(int index)
{
    return WALL_M + index * (ROOM_M + WALL_M);
}

static void add_west_door(struct builder *town, int column, int row)
{
    double along_m = (double)rng_below(&town->rng, (size_t)(ROOM_M - DOOR_M));
    add_floor(town, room_m(column) - WALL_M, room_m(row) + along_m, WALL_M, DOOR_M);
}

static void add_south_door(struct builder *town, int column, int row)
{
    double along_m = (double)rng_below(&town->rng, (size_t)(ROOM_M - DOOR_M));
    add_floor(town, room_m(column) + along_m, room_m(row) - WALL_M, DOOR_M, WALL_M);
}

/* Each room but the first opens to the west or the south, which joins them all. Some do both. */
static void add_rooms(struct builder *town, int first_column)
{
    for (int column = first_column; column < ROOMS_ACROSS; column++) {
        for (int row = 0; row < ROOMS_ACROSS; row++) {
            add_floor(town, room_m(column), room_m(row), ROOM_M, ROOM_M);
            bool loops = rng_unit(&town->rng) < LOOP_SHARE;
            bool west = row == 0 || (column > first_column && rng_below(&town->rng, 2));
            if (column > first_column && (west || loops))
                add_west_door(town, column, row);
            if (row > 0 && (!west || loops))
                add_south_door(town, column, row);
        }
    }
}

static void add_house(struct builder *town)
{
    add_rooms(town, 0);
    for (int side = 0; side <= ROOMS_ACROSS; side += ROOMS_ACROSS) {
        add_south_door(town, (int)rng_below(&town->rng, ROOMS_ACROSS), side);
        if (rng_below(&town->rng, 2))
            add_west_door(town, side, (int)rng_below(&town->rng, ROOMS_ACROSS));
    }
}

static void add_two_storeys(struct builder *town, bool has_bridge)
{
    add_rooms(town, 1);
    add_south_door(town, 2, 0);
    add_south_door(town, 1, ROOMS_ACROSS);
    add_slope(town, room_m(0) + ALLEY_M, 0, ALLEY_M, room_m(2), STOREY_M);
    town->origin.z = STOREY_M;
    add_floor(town, room_m(0), room_m(2), ROOM_M, ROOM_M);
    add_west_door(town, 1, 2);
    add_rooms(town, 1);
    if (has_bridge)
        add_floor(town, BLOCK_M - WALL_M, room_m(2) + DOOR_M, STREET_M + 2 * WALL_M, DOOR_M);
}

/* One alley goes through with a dog-leg, and another ends in a court. */
static void add_alleys(struct builder *town)
{
    add_floor(town, 10, 0, ALLEY_M, 20);
    add_floor(town, 10, 20, 28, ALLEY_M);
    add_floor(town, 34, 24, ALLEY_M, 24);
    add_floor(town, 18, 24, ALLEY_M, 8);
    add_floor(town, 8, 32, 18, 12);
}

static void add_plaza(struct builder *town)
{
    const double third_m = BLOCK_M / 3;
    add_floor(town, 0, 0, BLOCK_M, third_m);
    add_floor(town, 0, third_m, third_m, third_m);
    add_floor(town, 2 * third_m, third_m, third_m, third_m);
    add_floor(town, 0, 2 * third_m, BLOCK_M, third_m);
}

static void add_dead_ends(struct builder *town, bool runs_east)
{
    const double length_m = BLOCK_M / 2 - WALL_M;
    for (int end = 0; end < 2; end++) {
        double from_m = end * (BLOCK_M - length_m);
        if (runs_east)
            add_floor(town, from_m, 0, length_m, STREET_M);
        else
            add_floor(town, 0, from_m, STREET_M, length_m);
    }
}

static double plan_m(int index)
{
    int streets = (index + 1) / 2;
    return streets * STREET_M + (index - streets) * BLOCK_M - HALF_TOWN_M;
}

static void add_plot(struct builder *town, int column, int row)
{
    char kind = plan[PLAN_SIDE - 1 - row][column];
    town->origin = (struct vec){plan_m(column), plan_m(row), 0};
    if (strchr("+-|", kind))
        add_floor(town, 0, 0, column % 2 ? BLOCK_M : STREET_M, row % 2 ? BLOCK_M : STREET_M);
    else if (kind == 'x')
        add_dead_ends(town, column % 2);
    else if (kind == 'R')
        add_house(town);
    else if (kind == 'U' || kind == 'B')
        add_two_storeys(town, kind == 'B');
    else if (kind == 'A')
        add_alleys(town);
    else if (kind == 'P')
        add_plaza(town);
    else if (kind == 'Y')
        add_floor(town, STREET_M, STREET_M, BLOCK_M - 2 * STREET_M, BLOCK_M - 2 * STREET_M);
}

const struct mesh_shape *town_shape(const struct units *units)
{
    struct builder town = {.units = units, .rng = {TOWN_SEED}};
    for (int row = 0; row < PLAN_SIDE; row++)
        for (int column = 0; column < PLAN_SIDE; column++)
            add_plot(&town, column, row);
    const struct mesh_shape *shape = mesh_shape_of(&town.polygons);
    polygons_free(&town.polygons);
    return shape;
}
