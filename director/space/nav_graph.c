#include "director/space/nav_graph.h"

#include <stdlib.h>

#include "director/base/index.h"

/* A mesh stops short of a wall, and a body is wider than a point. */
static const double PEEK_M = 0.75, STOREY_M = 2.5;
/* A viewer this far above the floor looks over its walls. */
static const double OVERLOOK_M = 6;
static const double ROUNDING_M = 1e-3;

#define OWNER struct location
static const struct field location_fields[] = {
    FIELD("pos", pos, FIELD_VEC), FIELD("area", area, FIELD_TEXT), {0}};
const struct record location_record = {sizeof(OWNER), location_fields};
#undef OWNER

#define OWNER struct door
static const struct field door_fields[] = {
    FIELD("name", name, FIELD_TEXT), FIELD("open", open, FIELD_BOOL), {0}};
const struct record door_record = {sizeof(OWNER), door_fields};
#undef OWNER

/* The shortest way from a source area to one other. */
struct way {
    double length_m;
    int first, last_but_one;
    bool queued;
};

struct routes {
    int source;
    struct way to[];
};

static void add_edge(struct nav_graph *graph, size_t link_place, int from, int to)
{
    const struct map_link *link = graph->map->links.items[link_place];
    double straight_m = vec_distance(nav_area(graph, from)->pos, nav_area(graph, to)->pos);
    graph->edges[--graph->first_edge[from]] =
        (struct edge){.link = link,
                      .link_place = link_place,
                      .from = from,
                      .to = to,
                      .length_m = greater(link->length_m, straight_m)};
}

static struct box_tree tree_of_areas(const struct list *areas)
{
    struct extent *extents = alloc_zeroed(areas->count * sizeof *extents);
    FOR_EACH (const struct map_area, area, areas)
        extents[area_index] = extent_grown(extent_of(&area->pos, 1), area->radius_m);
    struct box_tree tree = box_tree_build(extents, (int)areas->count);
    free(extents);
    return tree;
}

void nav_graph_build(struct nav_graph *graph, const struct map *map, const struct list *doors)
{
    nav_graph_free(graph);
    graph->map = map;
    graph->edges = alloc_zeroed(2 * map->links.count * sizeof *graph->edges);
    graph->first_edge = alloc_zeroed((map->areas.count + 1) * sizeof *graph->first_edge);

    /* A counting sort: each area's slot holds the end of its run, and add_edge fills backwards. */
    FOR_EACH (const struct map_link, link, &map->links) {
        graph->first_edge[entry_index(&map->areas, link->from)]++;
        graph->first_edge[entry_index(&map->areas, link->to)]++;
    }
    for (size_t i = 1; i <= map->areas.count; i++)
        graph->first_edge[i] += graph->first_edge[i - 1];
    FOR_EACH (const struct map_link, link, &map->links) {
        add_edge(graph, link_index, entry_index(&map->areas, link->from),
                 entry_index(&map->areas, link->to));
        add_edge(graph, link_index, entry_index(&map->areas, link->to),
                 entry_index(&map->areas, link->from));
    }
    graph->area_tree = tree_of_areas(&map->areas);
    walk_cache_build(&graph->walks, map);
    nav_set_doors(graph, doors);
}

static void forget_routes(struct nav_graph *graph)
{
    for (size_t i = 0; i < ROUTE_CACHE_SIZE; i++) {
        free(graph->routes[i]);
        graph->routes[i] = NULL;
    }
}

static bool is_open(const struct list *doors, const struct index *closed_at_first, const char *name)
{
    const struct door *door = name ? table_find(doors, name) : NULL;
    return door ? door->open : !name || !index_has_name(closed_at_first, name);
}

void nav_set_doors(struct nav_graph *graph, const struct list *doors)
{
    const struct map *map = graph->map;
    struct index closed = {0};
    FOR_EACH (const struct config_value, door, &map->closed_doors)
        index_add_name(&closed, door->text);
    bool *open = alloc_zeroed(map->links.count * sizeof *open);
    FOR_EACH (const struct map_link, link, &map->links)
        open[link_index] = is_open(doors, &closed, link->door);
    for (size_t i = 0; i < 2 * map->links.count; i++)
        graph->edges[i].open = open[graph->edges[i].link_place];
    for (size_t i = 0; map->mesh && i < map->links.count; i++)
        graph->walks.fittings.open[i] = open[i];
    free(open);
    index_free(&closed);
    forget_routes(graph);
    walk_cache_forget(&graph->walks);
}

void nav_graph_free(struct nav_graph *graph)
{
    forget_routes(graph);
    walk_cache_free(&graph->walks);
    box_tree_free(&graph->area_tree);
    free(graph->edges);
    free(graph->first_edge);
    *graph = (struct nav_graph){0};
}

static double edge_distance_m(const struct nav_graph *graph, int index, struct vec pos)
{
    return vec_distance(pos, nav_area(graph, index)->pos) - nav_area(graph, index)->radius_m;
}

/* The first of the nearest, whatever the guess. The search shrinks to the best so far. */
static int nearest_area(const struct nav_graph *graph, struct vec pos, int guess)
{
    int nearest = guess >= 0 && (size_t)guess < graph->map->areas.count ? guess : 0;
    double nearest_m = edge_distance_m(graph, nearest, pos);
    struct extent spot = {pos.x, pos.y, pos.x, pos.y};
    struct box_query query = {.tree = &graph->area_tree};
    for (int area = nearest; area >= 0; area = box_query_next(&query)) {
        double edge_m = edge_distance_m(graph, area, pos);
        if (edge_m < nearest_m || (edge_m == nearest_m && area < nearest)) {
            nearest = area;
            nearest_m = edge_m;
        }
        query.extent = extent_grown(spot, greater(0, nearest_m) + ROUNDING_M);
    }
    return nearest;
}

void nav_relocate(const struct nav_graph *graph, struct location *location, struct vec pos,
                  const char *area)
{
    location->pos = pos;
    TEXT_SET(location->area, area);
    if (!graph->map->areas.count)
        location->node = 0;
    else
        location->node = 1 + (location->area[0] ? entry_index(&graph->map->areas, location->area)
                                                : nearest_area(graph, pos, location->node - 1));
    location->cell =
        graph->map->mesh ? 1 + mesh_locate_near(graph->map->mesh, pos, location->cell - 1) : 0;
    location->patch =
        location->cell ? 1 + fittings_patch_at(&graph->walks.fittings, location->cell - 1, pos) : 0;
}

struct location nav_locate(const struct nav_graph *graph, struct vec pos, const char *area)
{
    struct location location = {0};
    nav_relocate(graph, &location, pos, area);
    return location;
}

struct location nav_locate_beside(const struct nav_graph *graph, struct vec pos,
                                  const struct location *near)
{
    struct location location = nav_locate(graph, pos, near->node ? NULL : near->area);
    if (near->node && near->area[0] && location.node)
        TEXT_SET(location.area, nav_area(graph, location.node - 1)->entry.name);
    return location;
}

/* Relaxes edges from a queue, which holds each area at most once. */
static struct routes *find_routes(const struct nav_graph *graph, int source)
{
    size_t count = graph->map->areas.count;
    struct routes *routes = alloc_zeroed(sizeof *routes + count * sizeof routes->to[0]);
    size_t slots = count ? count : 1;
    int *queue = alloc_zeroed(slots * sizeof *queue);
    routes->source = source;
    for (size_t i = 0; i < count; i++)
        routes->to[i].length_m = (int)i == source ? 0 : NO_BOUND;

    queue[0] = source;
    for (size_t head = 0, tail = 1; head < tail; head++) {
        int from = queue[head % slots];
        routes->to[from].queued = false;
        for (size_t i = graph->first_edge[from]; i < graph->first_edge[from + 1]; i++) {
            const struct edge *edge = &graph->edges[i];
            struct way *way = &routes->to[edge->to];
            double length_m = routes->to[from].length_m + edge->length_m;
            if (!edge->open || length_m >= way->length_m)
                continue;
            if (!way->queued)
                queue[tail++ % slots] = edge->to;
            *way = (struct way){length_m, from == source ? edge->to : routes->to[from].first, from,
                                true};
        }
    }
    free(queue);
    return routes;
}

static const struct way *way_between(struct nav_graph *graph, int from, int to)
{
    struct routes **slot = &graph->routes[from % ROUTE_CACHE_SIZE];
    if (!*slot || (*slot)->source != from) {
        free(*slot);
        *slot = find_routes(graph, from);
    }
    return &(*slot)->to[to];
}

static double route_by_areas_m(struct nav_graph *graph, const struct location *from,
                               const struct location *to)
{
    double straight_m = vec_distance(from->pos, to->pos);
    if (!from->node || !to->node || from->node == to->node)
        return straight_m;
    const struct way *way = way_between(graph, from->node - 1, to->node - 1);
    if (way->length_m >= NO_BOUND)
        return NO_BOUND;

    /* Nobody walks by way of the middles of the first and the last area. */
    struct vec start = nav_area(graph, from->node - 1)->pos;
    struct vec end = nav_area(graph, to->node - 1)->pos;
    if (way->first == to->node - 1)
        return straight_m + way->length_m - vec_distance(start, end);
    struct vec first = nav_area(graph, way->first)->pos;
    struct vec last = nav_area(graph, way->last_but_one)->pos;
    return greater(straight_m, way->length_m - vec_distance(start, first) +
                                   vec_distance(from->pos, first) - vec_distance(last, end) +
                                   vec_distance(last, to->pos));
}

static const struct mesh_walk *walk_between(struct nav_graph *graph, const struct location *from,
                                            const struct location *to, double most_m)
{
    const struct patch *patches = graph->map->mesh->patches.items;
    double off_m = vec_distance(from->pos, patches[from->patch - 1].center) +
                   vec_distance(to->pos, patches[to->patch - 1].center);
    return walk_cache_find(&graph->walks, from->patch - 1, to->patch - 1, most_m + off_m);
}

static double route_by_mesh_m(struct nav_graph *graph, const struct location *from,
                              const struct location *to, double most_m)
{
    const struct mesh_walk *walk = walk_between(graph, from, to, most_m);
    return walk ? walk_length_m(&graph->walks, walk, from->patch - 1, from->pos, to->pos)
                : NO_BOUND;
}

double nav_route_within_m(struct nav_graph *graph, const struct location *from,
                          const struct location *to, double most_m)
{
    if (!locations_within(from, to, most_m))
        return NO_BOUND;
    double route_m = from->patch && to->patch ? route_by_mesh_m(graph, from, to, most_m)
                                              : route_by_areas_m(graph, from, to);
    return route_m <= most_m ? route_m : NO_BOUND;
}

double nav_route_m(struct nav_graph *graph, const struct location *from, const struct location *to)
{
    return nav_route_within_m(graph, from, to, NO_BOUND);
}

struct vec nav_approach(struct nav_graph *graph, const struct location *from,
                        const struct location *to, double most_m)
{
    const struct mesh_walk *walk =
        from->patch && to->patch ? walk_between(graph, from, to, most_m) : NULL;
    return vec_unit(vec_flat(vec_sub(walk && walk->gateway ? *walk->gateway : to->pos, from->pos)));
}

/* Three lines are tried, so that a post or a tree, which leaves a hole in a mesh, hides nobody. */
bool nav_hides(const struct nav_graph *graph, const struct location *viewer,
               const struct location *spot, double radius_m)
{
    if (!viewer->cell || !spot->cell)
        return false;
    const struct mesh *mesh = graph->map->mesh;
    struct vec feet = mesh_snap(mesh, viewer->cell - 1, viewer->pos);
    struct vec goal = mesh_snap(mesh, spot->cell - 1, spot->pos);
    if (viewer->pos.z - feet.z > OVERLOOK_M)
        return false;
    struct vec along = vec_unit(vec_flat(vec_sub(goal, feet)));
    for (int side = 0; side < 3; side++) {
        double aside_m = (side == 2 ? -1 : side) * (radius_m + 2 * PEEK_M);
        struct vec end = vec_add(goal, vec_scale((struct vec){-along.y, along.x, 0}, aside_m));
        end = mesh_trace(mesh, spot->cell - 1, goal, end).pos;
        struct vec reached =
            mesh_trace(mesh, viewer->cell - 1, feet, vec_between(goal, end, 0.99)).pos;
        if (vec_within(vec_flat(reached), vec_flat(end), PEEK_M / 4) &&
            fabs(reached.z - end.z) <= STOREY_M)
            return false;
    }
    return true;
}

bool nav_area_is(const struct nav_graph *graph, const struct location *location, const char *label)
{
    if (!location->node)
        return false;
    const struct map_area *area = nav_area(graph, location->node - 1);
    return text_equal(area->entry.name, label) || names_have(&area->tags, label);
}

bool nav_is_ground(const struct nav_graph *graph, const struct location *location)
{
    if (!location->node)
        return true;
    const struct map_area *area = nav_area(graph, location->node - 1);
    if (area->radius_m == 0 ||
        vec_within(vec_flat(location->pos), vec_flat(area->pos), area->radius_m))
        return true;
    for (size_t i = graph->first_edge[location->node - 1]; i < graph->first_edge[location->node];
         i++) {
        const struct edge *edge = &graph->edges[i];
        double off_m = vec_distance_to_segment(vec_flat(location->pos), vec_flat(area->pos),
                                               vec_flat(nav_area(graph, edge->to)->pos));
        if (off_m < edge->link->lanes * graph->map->lane_width_m / 2)
            return true;
    }
    return false;
}
