/* What a reader of telemetry needs to know of the config and the map. */
#ifndef TELEMETRY_SCENERY_H
#define TELEMETRY_SCENERY_H

#include "engine/telemetry/sink.h"

/* The `setup` record. */
json_t *scenery_write(const struct sink *sink);
/* What a designer would call the spot: a site, a region or an area of the map; or "". */
const char *scenery_place(const struct world *world, const struct location *location);

#endif
