/* Wavefront OBJ files. Only vertices and faces are read. */
#ifndef MESHES_POLYGONS_OBJ_H
#define MESHES_POLYGONS_OBJ_H

#include "meshes/polygons.h"

/* Fills empty polygons, or their fault. The text has no byte-order mark, and \n ends its lines. */
void polygons_read_obj(struct polygons *polygons, const char *text);

#endif
