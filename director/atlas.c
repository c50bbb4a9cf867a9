#include "director/atlas.h"

#include <stdlib.h>

#define OWNER struct spot
static const struct field spot_fields[] = {
    FIELD("pos", pos, FIELD_VEC), FIELD("area", area, FIELD_TEXT), {0}};
const struct record spot_record = {sizeof(OWNER), spot_fields};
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

static void add_edge(struct atlas *atlas, const struct map_link *link, int from, int to)
{
    double straight_m = vec_distance(atlas_area(atlas, from)->pos, atlas_area(atlas, to)->pos);
    atlas->edges[--atlas->first_edge[from]] = (struct edge){
        .link = link, .from = from, .to = to, .length_m = greater(link->length_m, straight_m)};
}

void atlas_build(struct atlas *atlas, const struct map *map, const struct list *doors)
{
    atlas_free(atlas);
    atlas->map = map;
    atlas->edges = alloc_zeroed(2 * map->links.count * sizeof *atlas->edges);
    atlas->first_edge = alloc_zeroed((map->areas.count + 1) * sizeof *atlas->first_edge);

    /* A counting sort: each area's slot holds the end of its run, and add_edge fills backwards. */
    FOR_EACH (const struct map_link, link, &map->links) {
        atlas->first_edge[entry_index(&map->areas, link->from)]++;
        atlas->first_edge[entry_index(&map->areas, link->to)]++;
    }
    for (size_t i = 1; i <= map->areas.count; i++)
        atlas->first_edge[i] += atlas->first_edge[i - 1];
    FOR_EACH (const struct map_link, link, &map->links) {
        add_edge(atlas, link, entry_index(&map->areas, link->from),
                 entry_index(&map->areas, link->to));
        add_edge(atlas, link, entry_index(&map->areas, link->to),
                 entry_index(&map->areas, link->from));
    }
    atlas_set_doors(atlas, doors);
}

static void forget_routes(struct atlas *atlas)
{
    for (size_t i = 0; i < ROUTE_CACHE_SIZE; i++) {
        free(atlas->routes[i]);
        atlas->routes[i] = NULL;
    }
}

void atlas_set_doors(struct atlas *atlas, const struct list *doors)
{
    for (size_t i = 0; i < 2 * atlas->map->links.count; i++) {
        const char *name = atlas->edges[i].link->door;
        const struct door *door = name ? table_find(doors, name) : NULL;
        atlas->edges[i].open =
            door ? door->open : !name || !names_have(&atlas->map->closed_doors, name);
    }
    forget_routes(atlas);
}

void atlas_free(struct atlas *atlas)
{
    forget_routes(atlas);
    free(atlas->edges);
    free(atlas->first_edge);
    *atlas = (struct atlas){0};
}

static int nearest_area(const struct map *map, struct vec pos)
{
    int nearest = -1;
    double nearest_m = INFINITY;
    FOR_EACH (const struct map_area, area, &map->areas) {
        double edge_m = vec_distance(pos, area->pos) - area->radius_m;
        if (edge_m < nearest_m) {
            nearest = (int)area_index;
            nearest_m = edge_m;
        }
    }
    return nearest;
}

void atlas_move(const struct atlas *atlas, struct spot *spot, struct vec pos, const char *area)
{
    spot->pos = pos;
    TEXT_SET(spot->area, area);
    spot->node = 0;
    if (atlas->map->areas.count)
        spot->node = 1 + (spot->area[0] ? entry_index(&atlas->map->areas, spot->area)
                                        : nearest_area(atlas->map, pos));
}

struct spot atlas_spot(const struct atlas *atlas, struct vec pos, const char *area)
{
    struct spot spot;
    atlas_move(atlas, &spot, pos, area);
    return spot;
}

struct spot atlas_spot_beside(const struct atlas *atlas, struct vec pos, const struct spot *near)
{
    struct spot spot = atlas_spot(atlas, pos, near->node ? NULL : near->area);
    if (near->node && near->area[0] && spot.node)
        TEXT_SET(spot.area, atlas_area(atlas, spot.node - 1)->entry.name);
    return spot;
}

/* Relaxes edges from a queue, which holds each area at most once. */
static struct routes *find_routes(const struct atlas *atlas, int source)
{
    size_t count = atlas->map->areas.count;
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
        for (size_t i = atlas->first_edge[from]; i < atlas->first_edge[from + 1]; i++) {
            const struct edge *edge = &atlas->edges[i];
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

static const struct way *way_between(struct atlas *atlas, int from, int to)
{
    struct routes **slot = &atlas->routes[from % ROUTE_CACHE_SIZE];
    if (!*slot || (*slot)->source != from) {
        free(*slot);
        *slot = find_routes(atlas, from);
    }
    return &(*slot)->to[to];
}

double atlas_route_m(struct atlas *atlas, const struct spot *from, const struct spot *to)
{
    if (!spots_share_space(from, to))
        return NO_BOUND;
    double straight_m = vec_distance(from->pos, to->pos);
    if (!from->node || !to->node || from->node == to->node)
        return straight_m;
    const struct way *way = way_between(atlas, from->node - 1, to->node - 1);
    if (way->length_m >= NO_BOUND)
        return NO_BOUND;

    /* Nobody walks by way of the middles of the first and the last area. */
    struct vec start = atlas_area(atlas, from->node - 1)->pos;
    struct vec end = atlas_area(atlas, to->node - 1)->pos;
    if (way->first == to->node - 1)
        return straight_m + way->length_m - vec_distance(start, end);
    struct vec first = atlas_area(atlas, way->first)->pos;
    struct vec last = atlas_area(atlas, way->last_but_one)->pos;
    return greater(straight_m, way->length_m - vec_distance(start, first) +
                                   vec_distance(from->pos, first) - vec_distance(last, end) +
                                   vec_distance(last, to->pos));
}

bool atlas_area_is(const struct atlas *atlas, const struct spot *spot, const char *label)
{
    if (!spot->node)
        return false;
    const struct map_area *area = atlas_area(atlas, spot->node - 1);
    return text_equal(area->entry.name, label) || names_have(&area->tags, label);
}

bool atlas_is_ground(const struct atlas *atlas, const struct spot *spot)
{
    if (!spot->node)
        return true;
    const struct map_area *area = atlas_area(atlas, spot->node - 1);
    if (area->radius_m == 0 || vec_within(vec_flat(spot->pos), vec_flat(area->pos), area->radius_m))
        return true;
    for (size_t i = atlas->first_edge[spot->node - 1]; i < atlas->first_edge[spot->node]; i++) {
        const struct edge *edge = &atlas->edges[i];
        double off_m = vec_distance_to_segment(vec_flat(spot->pos), vec_flat(area->pos),
                                               vec_flat(atlas_area(atlas, edge->to)->pos));
        if (off_m < edge->link->lanes * atlas->map->lane_width_m / 2)
            return true;
    }
    return false;
}
