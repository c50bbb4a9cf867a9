#include "director/mesh/box_tree.h"

#include <stdint.h>
#include <stdlib.h>

#include "director/base/alloc.h"

enum { CURVE_BITS = 31 };

struct box_node {
    struct extent extent;
    int item;  /* -1 unless it is a leaf */
    int after; /* the first node that is not under this one */
};

/* A rectangle's place along a Z-shaped curve through the whole. Neighbours share leading bits. */
struct ranked {
    uint64_t rank;
    int item;
};

static struct extent extent_union(struct extent a, struct extent b)
{
    return (struct extent){lesser(a.min_x, b.min_x), lesser(a.min_y, b.min_y),
                           greater(a.max_x, b.max_x), greater(a.max_y, b.max_y)};
}

struct extent extent_of(const struct vec *points, size_t count)
{
    struct extent extent = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        extent = extent_union(extent,
                              (struct extent){points[i].x, points[i].y, points[i].x, points[i].y});
    return extent;
}

struct extent extent_grown(struct extent extent, double margin_m)
{
    return (struct extent){extent.min_x - margin_m, extent.min_y - margin_m,
                           extent.max_x + margin_m, extent.max_y + margin_m};
}

static uint64_t rank_of(struct extent extent, struct extent whole)
{
    double scale =
        exp2(CURVE_BITS) / (greater(whole.max_x - whole.min_x, whole.max_y - whole.min_y) + 1);
    uint64_t x = (uint64_t)(((extent.min_x + extent.max_x) / 2 - whole.min_x) * scale);
    uint64_t y = (uint64_t)(((extent.min_y + extent.max_y) / 2 - whole.min_y) * scale);
    uint64_t rank = 0;
    for (int bit = CURVE_BITS; bit-- > 0;)
        rank = rank << 2 | (x >> bit & 1) << 1 | (y >> bit & 1);
    return rank;
}

static int compare_ranks(const void *first, const void *second)
{
    const struct ranked *a = first;
    const struct ranked *b = second;
    return a->rank != b->rank ? (a->rank > b->rank) - (a->rank < b->rank) : a->item - b->item;
}

/* Parts a run where its leading bits first differ, which is along a straight line on the ground. */
static int split_of(const struct ranked *run, int count)
{
    uint64_t differing = run[0].rank ^ run[count - 1].rank;
    if (!differing)
        return count / 2;
    uint64_t leading = 1;
    while (differing >>= 1)
        leading <<= 1;
    int split = 1;
    while (!(run[split].rank & leading))
        split++;
    return split;
}

static struct extent add_nodes(struct box_tree *tree, const struct extent *extents,
                               const struct ranked *run, int count)
{
    struct box_node *node = &tree->nodes[tree->count++];
    node->item = count == 1 ? run->item : -1;
    if (count == 1) {
        node->extent = extents[run->item];
    } else {
        int split = split_of(run, count);
        struct extent first = add_nodes(tree, extents, run, split);
        node->extent = extent_union(first, add_nodes(tree, extents, run + split, count - split));
    }
    node->after = tree->count;
    return node->extent;
}

struct box_tree box_tree_build(const struct extent *extents, int count)
{
    struct box_tree tree = {.nodes = alloc_zeroed(2 * (size_t)count * sizeof *tree.nodes)};
    if (count == 0)
        return tree;
    struct extent whole = extents[0];
    for (int i = 1; i < count; i++)
        whole = extent_union(whole, extents[i]);
    struct ranked *order = alloc_zeroed((size_t)count * sizeof *order);
    for (int i = 0; i < count; i++)
        order[i] = (struct ranked){rank_of(extents[i], whole), i};
    qsort(order, (size_t)count, sizeof *order, compare_ranks);
    add_nodes(&tree, extents, order, count);
    free(order);
    return tree;
}

void box_tree_free(struct box_tree *tree)
{
    free(tree->nodes);
    *tree = (struct box_tree){0};
}

static bool touch(const struct extent *a, const struct extent *b)
{
    return a->min_x <= b->max_x && b->min_x <= a->max_x && a->min_y <= b->max_y &&
           b->min_y <= a->max_y;
}

int box_query_next(struct box_query *query)
{
    const struct box_tree *tree = query->tree;
    for (int at = query->next; at < tree->count;) {
        const struct box_node *node = &tree->nodes[at];
        if (!touch(&node->extent, &query->extent)) {
            at = node->after;
        } else if (node->item < 0) {
            at++;
        } else {
            query->next = at + 1;
            return node->item;
        }
    }
    query->next = tree->count;
    return -1;
}
