/*
 * A map that a world has in place of the config's. It never changes, so worlds whose maps are equal
 * share one. Any thread may call these.
 */
#ifndef CONFIG_OWN_MAP_H
#define CONFIG_OWN_MAP_H

#include "config/map_mesh.h"
#include "director/rules/rules.h"

struct own_map {
    struct map map;
    json_t *json; /* it names the mesh by its digest */
    struct map_mesh mesh;
    char mesh_warning[MESSAGE_SIZE]; /* why the map lacks the mesh that it names, or "" */
};

/* Each map that these return must be released. NULL means that it has errors. */
const struct own_map *own_map_read(json_t *json, const struct rules *rules,
                                   struct problems *problems);
/* For a map that was accepted before. If its mesh cannot be had now, it goes on without. */
const struct own_map *own_map_restore(json_t *json, const struct rules *rules);
/* Whether restoring the map under these rules would give the same map. */
bool own_map_suits(const struct own_map *map, const struct rules *rules);
/* Takes NULL too. */
void own_map_release(const struct own_map *map);

#endif
