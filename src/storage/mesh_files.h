/*
 * Meshes in the state folder. Configs, maps and snapshots name a mesh by its digest.
 *
 *   meshes/DIGEST.mesh             its encoding (see meshes/polygons.h), packed with zstd
 *   worlds/ID/NUMBER.DIGEST.mesh   says that segments up to this number may need it
 *
 * The second is a hard link to the first, so that a copy of a world's folder is whole. On a file
 * system that has no links it is empty. Functions that return false set errno.
 */
#ifndef STORAGE_MESH_FILES_H
#define STORAGE_MESH_FILES_H

#include "storage/store.h"

#define MESH_FILE_SUFFIX ".mesh"

/* Writes the shape unless a sound copy is there already, and waits for the disk. */
bool mesh_files_keep(const struct store *store, const struct mesh_shape *shape);
/* Notes that a world's segment needs the shape. That is quick if the shape has been kept. */
bool mesh_files_claim(const struct store *store, const char *id, int64_t segment,
                      const struct mesh_shape *shape);
bool mesh_files_are_claimed_by(const struct store *store, const char *id);

/*
 * The shape with this digest: from memory, or else from a world's folder, or from the state folder
 * that is two levels above that. NULL if there is no sound copy. The caller releases it.
 */
const struct mesh_shape *mesh_files_find(const char *world_folder, const char *digest);
const struct mesh_shape *mesh_files_find_for(const struct store *store, const char *id,
                                             const char *digest);
/* The digest of the mesh that a map's JSON names, or "". */
const char *mesh_digest_in(const json_t *map);

/* The size of the meshes that only a world's earlier segments need. */
double mesh_files_past_bytes(const struct store *store, const char *id);
/* Drops a world's claims that its checkpoint and its segments no longer need. */
void mesh_files_prune_world(const struct store *store, const char *id);
/* Deletes the oldest meshes that no world claims, until those fit. A `save` may yet name one. */
void mesh_files_prune_unused(const struct store *store, double most_bytes);

#endif
