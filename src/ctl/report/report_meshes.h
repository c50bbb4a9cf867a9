/* The navigation meshes that a report's map draws. Telemetry names each by its digest. */
#ifndef CTL_REPORT_REPORT_MESHES_H
#define CTL_REPORT_REPORT_MESHES_H

#include "ctl/report/plays.h"

/*
 * An object that has each mesh of the plays once, by digest, in base64. A mesh comes from the data
 * in a setup record, or else from the state folder that holds the telemetry. One that cannot be
 * found gets a message, and is null.
 */
json_t *report_meshes_write(const struct list *plays);

#endif
