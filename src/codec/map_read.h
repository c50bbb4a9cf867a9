/* The body of the map route: from what an engine writes to what a config would say. */
#ifndef CODEC_MAP_READ_H
#define CODEC_MAP_READ_H

#include <jansson.h>

#include "codec/fault.h"
#include "director/base/alloc.h"

/* Returns an object for own_map_read, or NULL with a fault. `*epoch` lives in the arena. */
json_t *map_read(const char *body, size_t length, struct arena *arena, const char **epoch,
                 struct fault *fault);

#endif
