/* Which release wrote a snapshot or a record of telemetry. */
#ifndef LIB_RELEASE_H
#define LIB_RELEASE_H

#include "json/json_out.h"

#define RELEASE_KEY "release"

/* Only the first release wrote no version. */
static inline const char *release_of(const json_t *stored)
{
    const char *release = json_get_text(stored, RELEASE_KEY);
    return release[0] ? release : "0.1.0";
}

#endif
