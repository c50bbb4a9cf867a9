/* Reading and writing files. */
#ifndef PLATFORM_FILE_H
#define PLATFORM_FILE_H

#include <stdbool.h>

#include "util/bytes.h"

/* Reads a whole file of at most `most` bytes, and ends it with a NUL. NULL data sets errno. */
struct bytes file_read(const char *path, size_t most);

/* Writes all of the data, or returns false and sets errno. */
bool bytes_write_at(int file, const void *data, size_t size, size_t offset);

#endif
