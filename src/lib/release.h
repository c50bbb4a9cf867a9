/* Which release wrote a snapshot or a record of telemetry. */
#ifndef LIB_RELEASE_H
#define LIB_RELEASE_H

#include "json/json_out.h"

#define RELEASE_KEY "release"

/* The first release alone did not name itself. */
static inline const char *release_of(const json_t *stored)
{
    const char *release = json_get_text(stored, RELEASE_KEY);
    return release[0] ? release : "0.1.0";
}

#endif
