/* Finds which of many rectangles on the ground touch another, however unevenly they are spread. */
#ifndef DIRECTOR_MESH_BOX_TREE_H
#define DIRECTOR_MESH_BOX_TREE_H

#include <stddef.h>

#include "director/base/vec.h"

struct extent {
    double min_x, min_y, max_x, max_y;
};

struct box_tree {
    struct box_node *nodes; /* each parent comes just before its children */
    int count;
};

struct box_query {
    const struct box_tree *tree;
    struct extent extent;
    int next;
};

struct extent extent_of(const struct vec *points, size_t count);
struct extent extent_grown(struct extent extent, double margin_m);

struct box_tree box_tree_build(const struct extent *extents, int count);
void box_tree_free(struct box_tree *tree);
/* The index of the next rectangle that touches the query's, or -1. */
int box_query_next(struct box_query *query);

#endif
