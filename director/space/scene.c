#include "director/space/scene.h"

#include "director/space/influence.h"
#include "director/space/region.h"

#define OWNER struct scene
static const struct field scene_fields[] = {
    FIELD_OF("doors", doors, FIELD_TABLE, door_record),
    FIELD_OF("influences", influences, FIELD_TABLE, influence_record),
    FIELD_OF("ground", places, FIELD_RECORD, place_memory_record),
    FIELD("takes_offers", takes_offers, FIELD_BOOL),
    FIELD("offer_used_s", offer_used_s, FIELD_REAL),
    FIELD("unused_offers", unused_offers, FIELD_INT),
    {0},
};
const struct record scene_record = {sizeof(OWNER), scene_fields};
#undef OWNER

void scene_bind(struct scene *scene, const struct map *map, const struct memory_rules *memory)
{
    nav_graph_build(&scene->graph, map, &scene->doors);
    influence_bind(&scene->influences, map);
    scene->places.rules = memory;
}

bool scene_has_walls(const struct scene *scene)
{
    return scene->graph.map->mesh || scene->takes_offers ||
           place_memory_doubts_ground(&scene->places);
}

bool scene_set_door(struct scene *scene, const char *name, bool open)
{
    struct door *door = table_find(&scene->doors, name);
    if (scene->doors.count >= DOORS_MAX && !door)
        return false;
    scene->doors_changed |= !door || door->open != open;
    if (!door)
        door = TABLE_ENSURE(&scene->doors, struct door, name, name);
    door->open = open;
    return true;
}

void scene_apply_doors(struct scene *scene)
{
    if (scene->doors_changed)
        nav_set_doors(&scene->graph, &scene->doors);
    scene->doors_changed = false;
}

bool scene_is_in(const struct scene *scene, const struct list *regions,
                 const struct location *location, const char *label)
{
    return regions_distance_m(regions, label, location->pos, location->area) <= 0 ||
           nav_area_is(&scene->graph, location, label);
}
