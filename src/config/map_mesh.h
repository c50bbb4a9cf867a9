/* A map's `mesh`: from its polygons, its file or its digest to a mesh that is built and shared. */
#ifndef CONFIG_MAP_MESH_H
#define CONFIG_MAP_MESH_H

#include "config/problems.h"
#include "director/space/map.h"
#include "meshes/mesh_pool.h"

/* What keeps a mesh alive. A zeroed one holds nothing. */
struct map_mesh {
    const struct mesh_shape *shape;
    const struct mesh *mesh;
};

void map_mesh_release(struct map_mesh *held);
/* Its digest, polygons and islands; NULL if there is no mesh. */
json_t *map_mesh_describe(const struct map_mesh *held);

/*
 * Loads a mesh file alone: Wavefront OBJ, or JSON that is a mesh, a map, or a config with a map.
 * If that adds an error to `problems`, the result holds nothing.
 */
struct map_mesh map_mesh_load(const char *file, const struct units *units,
                              struct problems *problems);

/*
 * Replaces the mesh in a map's JSON with a copy that lacks `vertices` and `polygons`. They are too
 * large for the binder, and are read apart.
 */
void map_drop_polygons(json_t *map);

/*
 * Fills the mesh of a config's map, once the rest of the map is bound. The first of the sources
 * that gives polygons, a file or a digest gives all of those. `effective` is the mesh's JSON, and
 * gains the polygons or their digest.
 */
struct map_mesh map_mesh_of_config(struct map *map, const struct units *units,
                                   const struct list *sources, json_t *effective,
                                   struct problems *problems, struct list *watched);
/*
 * The mesh of a world's own map, which has polygons or a digest, and never a file. After an error,
 * the result still holds the shape, if there is one.
 */
struct map_mesh map_mesh_of_world(const json_t *mesh, const struct units *units,
                                  struct problems *problems);

/* Puts the polygons in place of the digest in a mesh's JSON, unless there are more than this. */
void map_mesh_write_out(const struct mesh_shape *shape, json_t *mesh, size_t most_polygons);

#endif
