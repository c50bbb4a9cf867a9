/* The coarse map that a game may offer, in its config or for one world. */
#ifndef DIRECTOR_SPACE_MAP_H
#define DIRECTOR_SPACE_MAP_H

#include "director/base/schema.h"
#include "director/mesh/mesh.h"

enum { POINT_CAPACITY_MAX = 1000 };

struct map_area {
    struct entry entry;
    struct vec pos;
    double radius_m;
    struct list tags;
};

struct map_link {
    struct entry entry;
    const char *from, *to, *door;
    double length_m;
    int lanes;
};

struct map_point {
    struct entry entry;
    struct vec pos;
    const char *area;
    int capacity;
    struct list tags;
};

struct objective {
    struct entry entry;
    struct vec pos;
};

#define MESH_STEP_M 0.5

/* What a map says of its mesh, apart from the polygons. */
struct mesh_rules {
    struct entry entry;
    double step_m;
    const char *file, *digest;
};

struct map {
    struct entry entry;
    struct list areas, links, closed_doors, spawn_points, objectives;
    double lane_width_m, spread_m, fade_s;
    const struct mesh_rules *mesh_rules;
    const struct mesh *mesh; /* NULL for none; whoever made the map keeps it alive */
};

extern const struct schema map_schema;
extern const struct schema mesh_schema;

#endif
