/* Numbers and checksums as the binary files hold them. All of this is a stored format. */
#ifndef UTIL_BINARY_H
#define UTIL_BINARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 32 bits, little-endian. */
static inline void binary_put(unsigned char *to, uint32_t number)
{
    for (int i = 0; i < 4; i++)
        to[i] = (unsigned char)(number >> 8 * i);
}

static inline uint32_t binary_get(const unsigned char *from)
{
    return from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 | (uint32_t)from[3] << 24;
}

/* Each step is one-to-one, so that a change within any one word always shows. */
static inline uint32_t binary_mix(uint32_t sum, const unsigned char *bytes, size_t size)
{
    for (size_t i = 0; i < size;) {
        bool whole = size - i >= 4;
        sum = (sum ^ (whole ? binary_get(bytes + i) : bytes[i])) * 0x9e3779b1U;
        sum ^= sum >> 15;
        i += whole ? 4 : 1;
    }
    return sum;
}

#endif
