/* The `vertices` and `polygons` of a mesh in JSON. They are read with no tree of values. */
#ifndef MESHES_POLYGONS_JSON_H
#define MESHES_POLYGONS_JSON_H

#include <jansson.h>

#include "json/reader.h"
#include "meshes/polygons.h"

/* If `key` is one of the two, reads its value and returns true. */
bool polygons_read_key(struct polygons *polygons, const char *key, struct reader *reader);
/* Puts both keys in an object. */
void polygons_write_keys(const struct polygons *polygons, json_t *mesh);

#endif
