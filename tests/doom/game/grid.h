/* The ground that can be walked, as a grid of half-metre cells, and walks across it. */
#ifndef TESTS_DOOM_GRID_H
#define TESTS_DOOM_GRID_H

#include "tests/doom/engine/engine.h"

enum { CELL_UNITS = UNITS_PER_M / 2, NO_CELL = -1 };

/* A cell is its index in rows of `width`. The cells of the rim are never open. */
struct grid {
    struct vec origin; /* the middle of cell 0 */
    int width, height;
    bool *open;
    short *floor;
    int *cells, count; /* those that are open */
};

/* Floods the loaded level with the engine's collision test, and keeps the largest whole part. */
void grid_flood(struct grid *grid);
void grid_free(struct grid *grid);

struct vec grid_place(const struct grid *grid, int cell);
/* The open cell that holds the place, whatever its height, or NO_CELL. */
int grid_cell(const struct grid *grid, struct vec place);
/* The same, or else an open cell whose middle is less than a cell away on each axis. */
int grid_cell_near(const struct grid *grid, struct vec place);

/* The shortest walks from one cell. Start with zeroes. */
struct walks {
    int *steps;          /* for each cell: 0 if it was not reached */
    int *reached, count; /* the cells that were */
    int *queue;
    bool *queued;
};

void walks_spread(struct walks *walks, const struct grid *grid, int from, double longest_m);
/* Infinite if the cell was not reached. */
double walks_length_m(const struct walks *walks, int cell);
/* The next cell on the way back to the start, or `cell` itself if there is none. */
int walks_back(const struct walks *walks, const struct grid *grid, int cell);
void walks_free(struct walks *walks);

/* A level patch of open cells. */
struct rectangle {
    struct vec low, high;
};

/* Adds rectangles that cover each open cell once. Where they meet there are T-junctions. */
void grid_rectangles(const struct grid *grid, struct list *rectangles);

#endif
