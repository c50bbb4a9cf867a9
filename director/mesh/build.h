/* The steps of building a mesh, in their order. */
#ifndef DIRECTOR_MESH_BUILD_H
#define DIRECTOR_MESH_BUILD_H

#include "director/base/format.h"
#include "director/mesh/mesh.h"

/* Exports round their coordinates, so points this near to a line count as lying on it. */
#define MESH_SLACK_M 0.02
/* Games report a body by its feet, its middle or its eyes. */
#define MESH_BODY_M 2.0
/* A point this near to a cell counts as being in it. */
#define MESH_ON_EDGE_M 1e-3

bool mesh_add_cells(struct mesh *mesh, const struct mesh_source *source, struct mesh_fault *fault);
bool mesh_add_seams(struct mesh *mesh, struct mesh_fault *fault);
void mesh_add_patches(struct mesh *mesh);

/* Fills in the fault, and returns false. */
bool mesh_refuse(struct mesh_fault *fault, int polygon, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
