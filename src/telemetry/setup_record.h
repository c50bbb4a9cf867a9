/* What a reader of telemetry needs to know of the config and the map. */
#ifndef TELEMETRY_SETUP_RECORD_H
#define TELEMETRY_SETUP_RECORD_H

#include "telemetry/sink.h"

/* The `setup` record. */
json_t *setup_record_write(const struct sink *sink);
/*
 * For a file that stands alone, with no state folder around it: puts the mesh itself in the record,
 * unless its digest is `last_added`.
 */
void setup_record_add_mesh_data(json_t *setup, const struct session *session,
                                char last_added[MESH_DIGEST_SIZE]);
/* What a designer would call the spot: a site, a region or an area of the map; or "". */
const char *setup_record_place(const struct world *world, const struct location *location);

#endif
