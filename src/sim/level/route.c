/* An A* search from cell to cell, whose result is then pulled straight. */
#include "sim/level/route.h"

#include <stdlib.h>

/* How wide of the end of a seam, and so of a corner, a walker passes. */
static const double CLEARANCE_M = 0.3;

struct visit {
    uint64_t search; /* the last that came here */
    bool settled;
    int before;
    struct vec entry;
    double walked_m;
};

struct lead {
    double promise_m;
    int cell;
};

struct router {
    const struct mesh *mesh;
    uint64_t search;
    struct visit *visits; /* for each cell */
    ARRAY_OF(struct lead) heap;
    ARRAY_OF(struct footing) trail; /* from the end back to the first seam */
};

struct router *router_new(const struct mesh *mesh)
{
    struct router *router = alloc_zeroed(sizeof *router);
    router->mesh = mesh;
    router->visits = alloc_zeroed(mesh->cells.count * sizeof *router->visits);
    return router;
}

void router_free(struct router *router)
{
    if (!router)
        return;
    free(router->visits);
    free(router->heap.items);
    free(router->trail.items);
    free(router);
}

static void add_lead(struct router *router, struct lead lead)
{
    size_t place = router->heap.count;
    ARRAY_NEXT(&router->heap) = lead;
    struct lead *leads = router->heap.items;
    while (place > 0 && lead.promise_m < leads[(place - 1) / 2].promise_m) {
        leads[place] = leads[(place - 1) / 2];
        place = (place - 1) / 2;
    }
    leads[place] = lead;
}

static int take_best_lead(struct router *router)
{
    struct lead *leads = router->heap.items;
    int best = leads[0].cell;
    struct lead last = leads[--router->heap.count];
    size_t place = 0;
    for (size_t below = 1; below < router->heap.count; below = 2 * place + 1) {
        if (below + 1 < router->heap.count && leads[below + 1].promise_m < leads[below].promise_m)
            below++;
        if (last.promise_m <= leads[below].promise_m)
            break;
        leads[place] = leads[below];
        place = below;
    }
    leads[place] = last;
    return best;
}

/* Where one who makes for the goal crosses the seam; if the goal lies behind, the nearest point. */
static struct vec crossing(const struct seam *seam, struct vec from, struct vec goal)
{
    double right = vec_turn(from, goal, seam->right);
    double left = vec_turn(from, goal, seam->left);
    struct vec along = vec_flat(vec_sub(seam->left, seam->right));
    double width_m = vec_length(along);
    double share = left > right ? right / (right - left)
                                : vec_dot(vec_sub(from, seam->right), along) / (width_m * width_m);
    double margin = lesser(0.5, CLEARANCE_M / width_m);
    return vec_between(seam->right, seam->left, clamp(share, margin, 1 - margin));
}

static void go_on_from(struct router *router, int cell, struct vec goal)
{
    const struct mesh *mesh = router->mesh;
    struct visit *here = &router->visits[cell];
    struct slice seams = mesh->cells.items[cell].seams;
    here->settled = true;
    for (int i = seams.first; i < seams.first + seams.count; i++) {
        const struct seam *seam = &mesh->seams.items[i];
        struct visit *next = &router->visits[seam->to];
        bool known = next->search == router->search;
        if (known && next->settled)
            continue;
        struct vec entry = crossing(seam, here->entry, goal);
        double walked_m = here->walked_m + vec_distance(here->entry, entry);
        double promise_m = walked_m + vec_distance(entry, goal);
        if (known && next->walked_m + vec_distance(next->entry, goal) <= promise_m)
            continue;
        *next = (struct visit){router->search, false, cell, entry, walked_m};
        add_lead(router, (struct lead){promise_m, seam->to});
    }
}

static bool search(struct router *router, struct footing from, struct footing to)
{
    router->heap.count = 0;
    router->visits[from.cell] = (struct visit){.search = ++router->search, .entry = from.pos};
    add_lead(router, (struct lead){0, from.cell});
    while (router->heap.count) {
        int cell = take_best_lead(router);
        if (cell == to.cell)
            return true;
        if (!router->visits[cell].settled)
            go_on_from(router, cell, to.pos);
    }
    return false;
}

static void add_corner(struct route *route, struct footing from, struct footing corner)
{
    route->length_m += vec_distance(from.pos, corner.pos);
    route->is_whole = route->count < ROUTE_CORNERS_MAX;
    if (route->is_whole)
        route->corners[route->count++] = corner;
}

/* The next point of the trail is always in the same cell, and so in plain line. */
static void pull_straight(const struct router *router, struct footing from, struct route *route)
{
    const struct footing *trail = router->trail.items;
    for (size_t left = router->trail.count; left-- > 0;) {
        while (left > 0 && mesh_is_clear(router->mesh, from.cell, from.pos, trail[left - 1].pos))
            left--;
        add_corner(route, from, trail[left]);
        from = trail[left];
    }
}

void router_find(struct router *router, struct footing from, struct footing to, struct route *route)
{
    const struct mesh *mesh = router->mesh;
    route->count = 0;
    route->length_m = 0;
    route->is_whole = true;
    if (footing_island(mesh, from) != footing_island(mesh, to))
        return;
    if (mesh_is_clear(mesh, from.cell, from.pos, to.pos)) {
        add_corner(route, from, to);
    } else if (search(router, from, to)) {
        router->trail.count = 0;
        ARRAY_NEXT(&router->trail) = to;
        for (int cell = to.cell; cell != from.cell; cell = router->visits[cell].before)
            ARRAY_NEXT(&router->trail) =
                (struct footing){mesh_snap(mesh, cell, router->visits[cell].entry), cell};
        pull_straight(router, from, route);
    }
}
