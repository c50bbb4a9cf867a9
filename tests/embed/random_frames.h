/* Seeded frames that use every field, in the form that structs_of reads. */
#ifndef TESTS_EMBED_RANDOM_FRAMES_H
#define TESTS_EMBED_RANDOM_FRAMES_H

#include <stdbool.h>

#include "director/base/rng.h"

struct random_frames {
    struct rng rng;
    double fault_chance; /* of each field being wrong */
    int seq, events;
    bool has_fault;
};

const char *random_frame(struct random_frames *frames, long long ack);

#endif
