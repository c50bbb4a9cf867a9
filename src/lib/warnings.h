/* What has been wrong with a game's frames: told in replies, and kept for `status` and `why`. */
#ifndef LIB_WARNINGS_H
#define LIB_WARNINGS_H

#include <jansson.h>

#include "director/world.h"

struct warning {
    char text[MESSAGE_SIZE];
    uint64_t topic;     /* a hash; 0 for a warning that is repeated in every reply */
    int64_t count;      /* how many frames caused it */
    int64_t told_frame; /* the frame in whose reply it belongs */
    double time_s;
};

struct warnings {
    struct list kept; /* the least recent first */
};

extern const struct record warnings_record;

/* `frame` counts the frames of the epoch from 1. */
void warnings_note(struct warnings *warnings, const struct list *notices, double time_s,
                   int64_t frame);
/* The strings for that frame's reply. */
json_t *warnings_write_fresh(const struct warnings *warnings, int64_t frame);
json_t *warnings_write_all(const struct warnings *warnings);

#endif
