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
    const struct ladder *ladder; /* by which it was entered; NULL for a seam */
};

struct lead {
    double promise_m;
    int cell;
};

struct router {
    const struct sim_level *level;
    uint64_t search;
    struct visit *visits; /* for each cell */
    ARRAY_OF(struct lead) heap;
    ARRAY_OF(struct corner) trail; /* from the end back to the first seam */
};

struct router *router_new(const struct sim_level *level)
{
    struct router *router = alloc_zeroed(sizeof *router);
    router->level = level;
    router->visits = alloc_zeroed(level->mesh->cells.count * sizeof *router->visits);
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

static bool is_settled(const struct router *router, int cell)
{
    return router->visits[cell].search == router->search && router->visits[cell].settled;
}

static void offer_visit(struct router *router, int cell, struct visit visit, struct vec goal)
{
    struct visit *known = &router->visits[cell];
    double promise_m = visit.walked_m + vec_distance(visit.entry, goal);
    if (known->search == router->search &&
        known->walked_m + vec_distance(known->entry, goal) <= promise_m)
        return;
    *known = visit;
    known->search = router->search;
    add_lead(router, (struct lead){promise_m, cell});
}

static void go_on_from(struct router *router, int cell, struct vec goal)
{
    const struct sim_level *level = router->level;
    struct visit *here = &router->visits[cell];
    struct slice seams = level->mesh->cells.items[cell].seams;
    here->settled = true;
    for (int i = seams.first; i < seams.first + seams.count; i++) {
        const struct seam *seam = &level->mesh->seams.items[i];
        if (is_settled(router, seam->to))
            continue;
        struct visit visit = {.before = cell, .entry = crossing(seam, here->entry, goal)};
        visit.walked_m = here->walked_m + vec_distance(here->entry, visit.entry);
        offer_visit(router, seam->to, visit, goal);
    }
    for (int i = level->first_ladder[cell]; i; i = level->ladders.items[i - 1].next) {
        const struct ladder *ladder = &level->ladders.items[i - 1];
        struct visit visit = {.before = cell, .entry = ladder->to.pos, .ladder = ladder};
        visit.walked_m =
            here->walked_m + vec_distance(here->entry, ladder->from.pos) + ladder->length_m;
        if (!is_settled(router, ladder->to.cell))
            offer_visit(router, ladder->to.cell, visit, goal);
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

static void lay_trail(struct router *router, struct footing from, struct footing to)
{
    router->trail.count = 0;
    ARRAY_NEXT(&router->trail) = (struct corner){.at = to};
    for (int cell = to.cell; cell != from.cell; cell = router->visits[cell].before) {
        const struct visit *visit = &router->visits[cell];
        struct footing entry = {mesh_snap(router->level->mesh, cell, visit->entry), cell};
        ARRAY_NEXT(&router->trail) =
            (struct corner){entry, visit->ladder ? visit->ladder->length_m : 0};
        if (visit->ladder)
            ARRAY_NEXT(&router->trail) = (struct corner){.at = visit->ladder->from};
    }
}

static void add_corner(struct route *route, struct footing from, struct corner corner)
{
    route->length_m += greater(corner.climb_m, vec_distance(from.pos, corner.at.pos));
    route->is_whole = route->count < ROUTE_CORNERS_MAX;
    if (route->is_whole)
        route->corners[route->count++] = corner;
}

/* The next point of the trail is always in the same cell or up a ladder, and needs no check. */
static void pull_straight(const struct router *router, struct footing from, struct route *route)
{
    const struct corner *trail = router->trail.items;
    for (size_t left = router->trail.count; left-- > 0;) {
        while (left > 0 && trail[left].climb_m == 0 && trail[left - 1].climb_m == 0 &&
               mesh_is_clear(router->level->mesh, from.cell, from.pos, trail[left - 1].at.pos))
            left--;
        add_corner(route, from, trail[left]);
        from = trail[left].at;
    }
}

void router_find(struct router *router, struct footing from, struct footing to, struct route *route)
{
    const struct sim_level *level = router->level;
    route->count = 0;
    route->length_m = 0;
    route->is_whole = true;
    if (sim_level_realm(level, from.cell) != sim_level_realm(level, to.cell))
        return;
    struct mesh_reach straight = mesh_trace(level->mesh, from.cell, from.pos, to.pos);
    if (!straight.blocked && straight.cell == to.cell) {
        add_corner(route, from, (struct corner){.at = to});
    } else if (search(router, from, to)) {
        lay_trail(router, from, to);
        pull_straight(router, from, route);
    }
}
