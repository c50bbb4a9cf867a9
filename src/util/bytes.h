/* A block of memory with its size. */
#ifndef UTIL_BYTES_H
#define UTIL_BYTES_H

#include <stddef.h>

struct bytes {
    char *data; /* the holder frees it */
    size_t size;
};

#endif
