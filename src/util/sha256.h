/* SHA-256, as FIPS 180-4 defines it. None of the project's libraries offers such a hash. */
#ifndef UTIL_SHA256_H
#define UTIL_SHA256_H

#include <stddef.h>

enum { SHA256_HEX_SIZE = 65 };

void sha256_hex(const void *data, size_t size, char hex[SHA256_HEX_SIZE]);

#endif
