/* A bounded memory of the ground: where players walked, and how spawns fared. */
#ifndef DIRECTOR_GROUND_H
#define DIRECTOR_GROUND_H

#include <stdint.h>

#include "director/atlas.h"

struct world;

enum trace_kind { TRACE_WALKED, TRACE_FAILED, TRACE_USED, TRACE_LOSS };

struct trace {
    struct vec pos;
    uint64_t area_hash; /* 0 on the map, where all areas share one space */
    double at_s;
};

struct ground {
    struct list walked, failed, used, losses;
};

struct ground_rules {
    struct entry entry;
    int places;
    double near_m, failure_s, recent_s, walk_speed_mps;
};

extern const struct schema ground_schema;
extern const struct record ground_record;

void ground_note(struct world *world, enum trace_kind kind, const struct spot *spot);
/* How many traces of this kind lie near the spot and are still remembered. */
int ground_count(const struct world *world, enum trace_kind kind, const struct spot *spot);
bool trace_shares_space(const struct trace *trace, const struct spot *spot);

#endif
