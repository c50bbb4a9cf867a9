/* The body of the map route: from what an engine writes to what a config would say. */
#ifndef PROTOCOL_MAP_READ_H
#define PROTOCOL_MAP_READ_H

#include <jansson.h>

#include "director/base/alloc.h"
#include "json/fault.h"

/* Returns an object for own_map_read, or NULL with a fault. `*epoch` lives in the arena. */
json_t *map_read(const char *body, size_t length, struct arena *arena, const char **epoch,
                 struct fault *fault);

#endif
