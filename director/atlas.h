/* Distance. It is a straight line within one area, or follows the map's graph if there is one. */
#ifndef DIRECTOR_ATLAS_H
#define DIRECTOR_ATLAS_H

#include "director/map.h"
#include "director/record.h"
#include "director/text.h"

enum { ROUTE_CACHE_SIZE = 32, DOORS_MAX = 4096 };

struct spot {
    struct vec pos;
    char area[NAME_SIZE];
    int node; /* its area of the map, counted from 1; 0 if the map does not cover it */
};

struct door {
    char name[NAME_SIZE];
    bool open;
};

struct edge {
    const struct map_link *link;
    int from, to; /* places in the map's list of areas */
    double length_m;
    bool open;
};

/* Derived from a map and the doors. */
struct atlas {
    const struct map *map;
    struct edge *edges; /* each link both ways, sorted by `from` */
    size_t *first_edge; /* for each area, and one past the last */
    struct routes *routes[ROUTE_CACHE_SIZE];
};

extern const struct record spot_record;
extern const struct record door_record;

void atlas_build(struct atlas *atlas, const struct map *map, const struct list *doors);
void atlas_set_doors(struct atlas *atlas, const struct list *doors);
void atlas_free(struct atlas *atlas);

void atlas_move(const struct atlas *atlas, struct spot *spot, struct vec pos, const char *area);
struct spot atlas_spot(const struct atlas *atlas, struct vec pos, const char *area);
/* Another position in the space of `near`; where the game names the map's areas, so does this. */
struct spot atlas_spot_beside(const struct atlas *atlas, struct vec pos, const struct spot *near);

/* NO_BOUND where there is no way. Routes are cached by `from`, so pass the player first. */
double atlas_route_m(struct atlas *atlas, const struct spot *from, const struct spot *to);

/* Whether the spot's area of the map has this name or tag. */
bool atlas_area_is(const struct atlas *atlas, const struct spot *spot, const char *label);
/* Whether the map vouches for the ground here: within an area's radius, or on a road. */
bool atlas_is_ground(const struct atlas *atlas, const struct spot *spot);

static inline const struct map_area *atlas_area(const struct atlas *atlas, int index)
{
    return atlas->map->areas.items[index];
}

static inline bool spots_share_space(const struct spot *a, const struct spot *b)
{
    return text_equal(a->area, b->area) || (a->node && b->node);
}

/* Whether a site or a node that names this area, or none, is in the space of the spot. */
static inline bool spot_is_in(const struct spot *spot, const char *area)
{
    return area ? text_equal(spot->area, area) : !spot->area[0] || spot->node;
}

/* As the crow flies. */
static inline bool spots_within(const struct spot *a, const struct spot *b, double distance_m)
{
    return vec_within(a->pos, b->pos, distance_m) && spots_share_space(a, b);
}

#endif
