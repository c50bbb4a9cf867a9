/* The config keys of the daemon itself. No decision depends on them. */
#ifndef CODEC_SERVICE_H
#define CODEC_SERVICE_H

#include "director/schema.h"

struct server {
    struct entry entry;
    int max_body_bytes, max_worlds, max_players, max_npcs, max_events, max_spawn_points;
    double idle_s;
};

struct push {
    struct entry entry;
    struct list hosts;
    double timeout_s, retry_first_s, retry_max_s;
    int max_batch;
};

extern const struct schema server_schema;
extern const struct schema push_schema;

#endif
