/* Files that are built into the programs. */
#ifndef UTIL_EMBEDDED_H
#define UTIL_EMBEDDED_H

#include <stddef.h>

struct embedded {
    const char *name; /* the file's, without its folder */
    const char *data; /* ends with a NUL */
    size_t size;
};

/* Generated from config/presets and src/dashboard; each ends with a zeroed entry. */
extern const struct embedded embedded_presets[];
extern const struct embedded embedded_dashboard[];

#endif
