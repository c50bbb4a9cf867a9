/* Distance. It is the walk over the map's mesh or its graph of areas, or else a straight line. */
#ifndef DIRECTOR_SPACE_NAV_GRAPH_H
#define DIRECTOR_SPACE_NAV_GRAPH_H

#include "director/base/record.h"
#include "director/base/text.h"
#include "director/space/walk_cache.h"

enum { ROUTE_CACHE_SIZE = 32, DOORS_MAX = 4096 };

struct location {
    struct vec pos;
    char area[NAME_SIZE];
    int node;        /* its area of the map, counted from 1; 0 if the map does not cover it */
    int cell, patch; /* of the mesh, counted from 1; 0 if it is not on one */
};

struct door {
    char name[NAME_SIZE];
    bool open;
};

struct edge {
    const struct map_link *link;
    size_t link_place; /* in the map's list of links */
    int from, to;      /* places in the map's list of areas */
    double length_m;
    bool open;
};

/* Derived from a map and the doors. */
struct nav_graph {
    const struct map *map;
    struct edge *edges; /* each link both ways, sorted by `from` */
    size_t *first_edge; /* for each area, and one past the last */
    struct box_tree area_tree;
    struct routes *routes[ROUTE_CACHE_SIZE];
    struct walk_cache walks;
};

extern const struct record location_record;
extern const struct record door_record;

void nav_graph_build(struct nav_graph *graph, const struct map *map, const struct list *doors);
void nav_set_doors(struct nav_graph *graph, const struct list *doors);
void nav_graph_free(struct nav_graph *graph);

void nav_relocate(const struct nav_graph *graph, struct location *location, struct vec pos,
                  const char *area);
struct location nav_locate(const struct nav_graph *graph, struct vec pos, const char *area);
/* Another position in the space of `near`; where the game names the map's areas, so does this. */
struct location nav_locate_beside(const struct nav_graph *graph, struct vec pos,
                                  const struct location *near);

/* NO_BOUND where there is no way. Routes are cached by `from`, so pass the player first. */
double nav_route_m(struct nav_graph *graph, const struct location *from, const struct location *to);
/* The same, and NO_BOUND past `most_m`. That is quicker, since the search need not go further. */
double nav_route_within_m(struct nav_graph *graph, const struct location *from,
                          const struct location *to, double most_m);
/* The direction on the ground from which someone who walks from `to` will come upon `from`. */
struct vec nav_approach(struct nav_graph *graph, const struct location *from,
                        const struct location *to, double most_m);
/* Whether the mesh shows a wall or a floor between the viewer and all within `radius_m` of a spot.
 */
bool nav_hides(const struct nav_graph *graph, const struct location *viewer,
               const struct location *spot, double radius_m);

/* Whether the spot's area of the map has this name or tag. */
bool nav_area_is(const struct nav_graph *graph, const struct location *location, const char *label);
/* Whether the map vouches for the ground here: within an area's radius, or on a road. */
bool nav_is_ground(const struct nav_graph *graph, const struct location *location);

static inline const struct map_area *nav_area(const struct nav_graph *graph, int index)
{
    return graph->map->areas.items[index];
}

static inline bool locations_share_space(const struct location *a, const struct location *b)
{
    return text_equal(a->area, b->area) || (a->node && b->node);
}

/* Whether a site or a node that names this area, or none, is in the space of the spot. */
static inline bool location_is_in(const struct location *location, const char *area)
{
    return area ? text_equal(location->area, area) : !location->area[0] || location->node;
}

/* As the crow flies. */
static inline bool locations_within(const struct location *a, const struct location *b,
                                    double distance_m)
{
    return vec_within(a->pos, b->pos, distance_m) && locations_share_space(a, b);
}

#endif
