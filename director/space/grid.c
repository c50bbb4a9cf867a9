#include "director/space/grid.h"

/* A lookup that is wider than this goes through its whole list. */
static const double SQUARES_ACROSS_MAX = 12;
/* Rounding must not put what is exactly at the distance outside the squares. */
static const double MARGIN_M = 0.01;
static const double FURTHEST_SQUARE = 1e15;

static int64_t square_of(double coordinate_m, double square_m)
{
    return (int64_t)floor(clamp(coordinate_m / square_m, -FURTHEST_SQUARE, FURTHEST_SQUARE));
}

static uint64_t key_of(int64_t column, int64_t row)
{
    return ((uint64_t)column << 32) + (uint64_t)row;
}

void grid_file(struct index *index, uint32_t rank, double square_m, struct vec pos)
{
    index_file(index, rank, key_of(square_of(pos.x, square_m), square_of(pos.y, square_m)));
}

void grid_look_about(struct lookup *lookup, double square_m, struct vec pos, double within_m)
{
    within_m += MARGIN_M;
    if (2 * within_m > SQUARES_ACROSS_MAX * square_m)
        lookup->index = NULL;
    if (!lookup->index)
        return;
    int64_t last_column = square_of(pos.x + within_m, square_m);
    int64_t first_row = square_of(pos.y - within_m, square_m);
    int64_t last_row = square_of(pos.y + within_m, square_m);
    for (int64_t column = square_of(pos.x - within_m, square_m); column <= last_column; column++)
        for (int64_t row = first_row; row <= last_row; row++)
            lookup_add_key(lookup, key_of(column, row));
}
