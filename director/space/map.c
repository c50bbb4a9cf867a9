#include "director/space/map.h"

#define OWNER struct map_area
static const struct key area_keys[] = {
    POSITION("pos", pos, "The middle of the area."),
    NUMBER("radius_m", radius_m, 0, FAR_M, 0,
           "How far its good ground reaches; 0 for all that is nearer to it than to another."),
    NAMES("tags", tags, "Labels that the input region can ask for."),
    {0},
};
static const struct schema area_schema = {.size = sizeof(OWNER), .keys = area_keys};
#undef OWNER

#define OWNER struct map_link
static const struct key link_keys[] = {
    KEY("from", from, KEY_NAME, "The area at one end.", .refers = "map.areas", .required = true),
    KEY("to", to, KEY_NAME, "The area at the other end. Links go both ways.", .refers = "map.areas",
        .required = true),
    NAME("door", door, "The door that can close it."),
    NUMBER("length_m", length_m, 0, FAR_M, 0, "The length, where it is more than a straight line."),
    INTEGER("lanes", lanes, 0, 16, 0, "More than 0 makes it a straight road of this many lanes."),
    {0},
};
static const struct schema link_schema = {.size = sizeof(OWNER), .keys = link_keys};
#undef OWNER

#define OWNER struct map_point
static const struct key point_keys[] = {
    POSITION("pos", pos, "The place."),
    NAME("area", area, "The only area in which it exists."),
    INTEGER("capacity", capacity, 1, POINT_CAPACITY_MAX, 1, "How many NPCs it takes at a time."),
    NAMES("tags", tags, "Labels that the input place_tag can ask for."),
    {0},
};
static const struct schema point_schema = {.size = sizeof(OWNER), .keys = point_keys};
#undef OWNER

#define OWNER struct objective
static const struct key objective_keys[] = {
    POSITION("pos", pos, "The place."),
    {0},
};
static const struct schema objective_schema = {.size = sizeof(OWNER), .keys = objective_keys};
#undef OWNER

/* NUMBER quotes its default as written; this expands it first. */
#define NUMBER_FROM(...) NUMBER(__VA_ARGS__)

#define OWNER struct mesh_rules
static const struct key mesh_keys[] = {
    NUMBER_FROM(
        "step_m", step_m, 0, 100, MESH_STEP_M,
        "Polygons whose edges meet are joined if their heights differ by no more than this."),
    {.name = "vertices",
     .type = KEY_POSITION,
     .shape = SHAPE_LIST,
     .help = "The corners of the polygons."},
    {.name = "polygons",
     .type = KEY_POLYGON,
     .shape = SHAPE_LIST,
     .help = "The convex polygons, in either winding. Vertices are counted from 0."},
    KEY("file", file, KEY_NAME,
        "A Wavefront OBJ file in place of vertices and polygons, relative to this config file.",
        .max = 2000),
    NAME("digest", digest, "Names a mesh that the daemon holds already, in place of its polygons."),
    {0},
};
const struct schema mesh_schema = {.size = sizeof(OWNER), .keys = mesh_keys};
#undef OWNER

#define OWNER struct map
static const struct key map_keys[] = {
    OPTIONAL("mesh", mesh_rules, mesh_schema, "A navigation mesh: the ground that can be walked."),
    MAP_OF("areas", areas, area_schema, "The nodes of the graph."),
    LIST_OF("links", links, link_schema, "The ways between areas."),
    NAMES("closed_doors", closed_doors, "The doors that are closed until a door event opens them."),
    LIST_OF("spawn_points", spawn_points, point_schema, "Places that are always good for a spawn."),
    MAP_OF("objectives", objectives, objective_schema, "Where players are making for."),
    NUMBER("lane_width_m", lane_width_m, 1, 20, 3.5, "The width of one lane of a road."),
    NUMBER("spread_m", spread_m, 1, FAR_M, 80,
           "Influence falls to about a third over this length of link."),
    NUMBER("fade_s", fade_s, 1, DAY_S, 60, "Danger fades to about a third in this time."),
    {0},
};
const struct schema map_schema = {.size = sizeof(OWNER), .keys = map_keys};
#undef OWNER
