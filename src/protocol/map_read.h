/* The body of the map route: from what an engine writes to what a config would say. */
#ifndef PROTOCOL_MAP_READ_H
#define PROTOCOL_MAP_READ_H

#include <jansson.h>

#include "json/fault.h"
#include "meshes/mesh_pool.h"

struct map_message {
    json_t *map;                    /* for own_map_read; it names the mesh by its digest */
    const char *epoch;              /* lives in the arena */
    const struct mesh_shape *shape; /* of the polygons in the body, or NULL */
};

/* The message must be freed, whatever the result. */
bool map_read(const char *body, size_t length, struct arena *arena, struct map_message *message,
              struct fault *fault);
void map_message_free(struct map_message *message);

#endif
