/*
 * The meshes that this process holds, each once. A *shape* is a set of polygons, known by the
 * digest of their encoding. It is built once for each choice of units and step. Neither a shape nor
 * a build ever changes, so sharing them cannot affect a decision. Any thread may call these.
 */
#ifndef MESHES_MESH_POOL_H
#define MESHES_MESH_POOL_H

#include "director/space/units.h"
#include "meshes/polygons.h"

/*
 * The first half of a SHA-256, in hex. A save or a map may name a mesh by this alone, with no bytes
 * to compare, so it must be a hash that nobody can forge.
 */
enum { MESH_DIGEST_SIZE = 33 };

struct mesh_shape {
    char digest[MESH_DIGEST_SIZE];
    struct bytes encoded;
    size_t polygon_count, vertex_count;
};

bool mesh_digest_is_valid(const char *digest);
bool mesh_shape_is(const struct mesh_shape *shape, struct bytes encoded);

/* Each shape that these return must be released. */
const struct mesh_shape *mesh_shape_of(const struct polygons *polygons);
/* Takes the bytes. NULL if they are damaged. */
const struct mesh_shape *mesh_shape_of_encoded(struct bytes encoded);
/* NULL if nothing holds a shape with this digest. */
const struct mesh_shape *mesh_shape_find(const char *digest);
/* Takes NULL too. */
void mesh_shape_release(const struct mesh_shape *shape);

/*
 * Builds the shape, unless it is built already; if another thread is building it, waits for that.
 * NULL with a fault if it is bad. Release the mesh before the shape.
 */
const struct mesh *mesh_shape_build(const struct mesh_shape *shape, const struct units *units,
                                    double step_m, struct mesh_fault *fault);
/* Takes NULL too. */
void mesh_release(const struct mesh *mesh);

#endif
