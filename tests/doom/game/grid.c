#include "tests/doom/game/grid.h"

#include <stdlib.h>

/* How far the ground may lie beyond the outermost item. */
enum { MARGIN_UNITS = 64 * UNITS_PER_M };

static void cover(struct grid *grid, const struct list *places)
{
    struct vec low = {INFINITY, INFINITY, 0};
    struct vec high = {-INFINITY, -INFINITY, 0};
    FOR_EACH (const struct vec, place, places) {
        low = (struct vec){lesser(low.x, place->x), lesser(low.y, place->y), 0};
        high = (struct vec){greater(high.x, place->x), greater(high.y, place->y), 0};
    }
    grid->origin.x = CELL_UNITS * floor((low.x - MARGIN_UNITS) / CELL_UNITS);
    grid->origin.y = CELL_UNITS * floor((low.y - MARGIN_UNITS) / CELL_UNITS);
    grid->width = (int)(high.x + MARGIN_UNITS - grid->origin.x) / CELL_UNITS;
    grid->height = (int)(high.y + MARGIN_UNITS - grid->origin.y) / CELL_UNITS;
    size_t size = (size_t)grid->width * (size_t)grid->height;
    grid->open = alloc_zeroed(size * sizeof *grid->open);
    grid->floor = alloc_zeroed(size * sizeof *grid->floor);
    grid->cells = alloc_zeroed(size * sizeof *grid->cells);
}

static int cell_at(const struct grid *grid, struct vec place)
{
    double column = round((place.x - grid->origin.x) / CELL_UNITS);
    double row = round((place.y - grid->origin.y) / CELL_UNITS);
    bool inside = column > 0 && column < grid->width - 1 && row > 0 && row < grid->height - 1;
    return inside ? (int)row * grid->width + (int)column : NO_CELL;
}

static void open_cell(struct grid *grid, int cell, double floor_z)
{
    grid->open[cell] = true;
    grid->floor[cell] = (short)floor_z;
    grid->cells[grid->count++] = cell;
}

/* Opens all that can be reached from the place, and returns how many cells that added. */
static int flood_from(struct grid *grid, struct vec landmark)
{
    int first = grid->count;
    int start = cell_at(grid, landmark);
    struct vec place = grid_place(grid, start);
    if (!grid->open[start] && engine_can_stand(&place))
        open_cell(grid, start, place.z);
    const int sides[] = {1, -1, grid->width, -grid->width};
    for (int next = first; next < grid->count; next++) {
        for (int side = 0; side < 4; side++) {
            int cell = grid->cells[next] + sides[side];
            struct vec to = grid_place(grid, cell);
            if (!grid->open[cell] && cell_at(grid, to) != NO_CELL &&
                engine_can_step(grid_place(grid, grid->cells[next]), &to))
                open_cell(grid, cell, to.z);
        }
    }
    return grid->count - first;
}

void grid_flood(struct grid *grid)
{
    struct list landmarks = {0};
    engine_landmarks(&landmarks);
    cover(grid, &landmarks);
    int best_first = 0;
    int best_count = 0;
    FOR_EACH (const struct vec, landmark, &landmarks) {
        int count = flood_from(grid, *landmark);
        if (count > best_count) {
            best_first = grid->count - count;
            best_count = count;
        }
    }
    list_release(&landmarks);
    for (int i = 0; i < grid->count; i++)
        grid->open[grid->cells[i]] = i >= best_first && i < best_first + best_count;
    for (int i = 0; i < best_count; i++)
        grid->cells[i] = grid->cells[best_first + i];
    grid->count = best_count;
}

void grid_free(struct grid *grid)
{
    free(grid->open);
    free(grid->floor);
    free(grid->cells);
}

struct vec grid_place(const struct grid *grid, int cell)
{
    int column = cell % grid->width;
    int row = cell / grid->width;
    return (struct vec){grid->origin.x + column * CELL_UNITS, grid->origin.y + row * CELL_UNITS,
                        grid->floor[cell]};
}

static int open_cell_within(const struct grid *grid, struct vec place, double slack)
{
    static const struct vec nudges[] = {{0, 0, 0}, {1, 1, 0}, {1, -1, 0}, {-1, 1, 0}, {-1, -1, 0}};
    for (size_t i = 0; i < sizeof nudges / sizeof *nudges; i++) {
        int cell = cell_at(grid, vec_add(place, vec_scale(nudges[i], slack)));
        if (cell != NO_CELL && grid->open[cell])
            return cell;
    }
    return NO_CELL;
}

int grid_cell(const struct grid *grid, struct vec place)
{
    return open_cell_within(grid, place, 0.5); /* a cell's very edge belongs to it */
}

int grid_cell_near(const struct grid *grid, struct vec place)
{
    return open_cell_within(grid, place, CELL_UNITS / 2.0 - 0.5);
}

/* How many cells from `first` on, up to `most`, are still to cover and lie at that height. */
static int level_run(const struct grid *grid, const bool *covered, int first, int floor_z, int most)
{
    int run = 0;
    while (run < most && grid->open[first + run] && !covered[first + run] &&
           grid->floor[first + run] == floor_z)
        run++;
    return run;
}

void grid_rectangles(const struct grid *grid, struct list *rectangles)
{
    const struct vec half_cell = {CELL_UNITS / 2.0, CELL_UNITS / 2.0, 0};
    int size = grid->width * grid->height;
    bool *covered = alloc_zeroed((size_t)size * sizeof *covered);
    for (int first = 0; first < size; first++) {
        int floor_z = grid->floor[first];
        int width = level_run(grid, covered, first, floor_z, grid->width);
        if (!width)
            continue;
        int row = first;
        for (; level_run(grid, covered, row, floor_z, width) == width; row += grid->width)
            for (int column = 0; column < width; column++)
                covered[row + column] = true;
        struct rectangle *rectangle = list_add(rectangles, sizeof *rectangle);
        rectangle->low = vec_sub(grid_place(grid, first), half_cell);
        rectangle->high = vec_add(grid_place(grid, row - grid->width + width - 1), half_cell);
    }
    free(covered);
}
