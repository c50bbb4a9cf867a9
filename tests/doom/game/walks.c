#include <stdlib.h>

#include "tests/doom/game/grid.h"

/* 7 to 5 is nearly the root of 2. The start counts 1, since 0 means not reached. */
enum { STRAIGHT_STEPS = 5, DIAGONAL_STEPS = 7, STEPS_PER_M = 10, START_STEPS = 1, WAYS = 8 };

/* The cell that lies one way from this one, or NO_CELL. A diagonal way cuts no corner. */
static int neighbour(const struct grid *grid, int cell, int way)
{
    static const int across[WAYS] = {1, -1, 0, 0, 1, 1, -1, -1};
    static const int up[WAYS] = {0, 0, 1, -1, 1, -1, 1, -1};
    int rows = up[way] * grid->width;
    int next = cell + across[way] + rows;
    return grid->open[next] && grid->open[cell + across[way]] && grid->open[cell + rows] ? next
                                                                                         : NO_CELL;
}

static void forget(struct walks *walks, const struct grid *grid)
{
    if (!walks->steps) {
        size_t size = (size_t)grid->width * (size_t)grid->height;
        walks->steps = alloc_zeroed(size * sizeof *walks->steps);
        walks->queued = alloc_zeroed(size * sizeof *walks->queued);
        walks->reached = alloc_zeroed((size_t)grid->count * sizeof *walks->reached);
        walks->queue = alloc_zeroed((size_t)grid->count * sizeof *walks->queue);
    }
    while (walks->count)
        walks->steps[walks->reached[--walks->count]] = 0;
}

/* Breadth first, and a cell is queued again when a shorter walk to it turns up. */
void walks_spread(struct walks *walks, const struct grid *grid, int from, double longest_m)
{
    forget(walks, grid);
    walks->steps[from] = START_STEPS;
    walks->reached[walks->count++] = walks->queue[0] = from;
    for (int head = 0, tail = 1; head < tail; head++) {
        int cell = walks->queue[head % grid->count];
        walks->queued[cell] = false;
        if (walks_length_m(walks, cell) >= longest_m)
            continue;
        for (int way = 0; way < WAYS; way++) {
            int next = neighbour(grid, cell, way);
            int steps = walks->steps[cell] + (way < 4 ? STRAIGHT_STEPS : DIAGONAL_STEPS);
            if (next == NO_CELL || (walks->steps[next] && walks->steps[next] <= steps))
                continue;
            if (!walks->steps[next])
                walks->reached[walks->count++] = next;
            walks->steps[next] = steps;
            if (!walks->queued[next])
                walks->queue[tail++ % grid->count] = next;
            walks->queued[next] = true;
        }
    }
}

double walks_length_m(const struct walks *walks, int cell)
{
    bool reached = cell != NO_CELL && walks->steps[cell];
    return reached ? (double)(walks->steps[cell] - START_STEPS) / STEPS_PER_M : INFINITY;
}

int walks_back(const struct walks *walks, const struct grid *grid, int cell)
{
    int best = cell;
    for (int way = 0; way < WAYS; way++) {
        int next = neighbour(grid, cell, way);
        if (walks_length_m(walks, next) < walks_length_m(walks, best))
            best = next;
    }
    return best;
}

void walks_free(struct walks *walks)
{
    free(walks->steps);
    free(walks->queued);
    free(walks->reached);
    free(walks->queue);
}
