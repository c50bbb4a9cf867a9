/* The navigation meshes that a report's map draws. Telemetry names each by its digest. */
#ifndef CTL_REPORT_REPORT_MESHES_H
#define CTL_REPORT_REPORT_MESHES_H

#include <jansson.h>

/*
 * Adds the mesh that a setup record names to an object of meshes by digest, in base64. It comes
 * from the record's data, which is taken out, or else from the state folder that holds `file`. One
 * that cannot be found gets a message, and is null.
 */
void report_meshes_add(json_t *meshes, json_t *setup, const char *file);

#endif
