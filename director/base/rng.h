/* Seeded random numbers (SplitMix64): the whole state is one word, saved with the world. */
#ifndef DIRECTOR_BASE_RNG_H
#define DIRECTOR_BASE_RNG_H

#include <stddef.h>
#include <stdint.h>

struct rng {
    uint64_t state;
};

static inline uint64_t rng_next(struct rng *rng)
{
    uint64_t bits = rng->state += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/* At least 0 and less than 1. */
static inline double rng_unit(struct rng *rng)
{
    return (double)(rng_next(rng) >> 11) * 0x1p-53;
}

static inline double rng_between(struct rng *rng, double low, double high)
{
    return low + (high - low) * rng_unit(rng);
}

static inline size_t rng_below(struct rng *rng, size_t bound)
{
    return (size_t)(rng_unit(rng) * (double)bound);
}

#endif
