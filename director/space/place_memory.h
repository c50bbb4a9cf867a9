/* A bounded memory of the ground: where players walked, and how spawns fared. */
#ifndef DIRECTOR_SPACE_PLACE_MEMORY_H
#define DIRECTOR_SPACE_PLACE_MEMORY_H

#include <stdint.h>

#include "director/space/nav_graph.h"

enum trace_kind { TRACE_WALKED, TRACE_FAILED, TRACE_USED, TRACE_LOSS };

struct trace {
    struct vec pos;
    uint64_t area_hash; /* 0 on the map, where all areas share one space */
    double at_s;
};

struct memory_rules {
    struct entry entry;
    int places;
    double near_m, failure_s, recent_s, walk_speed_mps;
};

struct place_memory {
    struct list walked, failed, used, losses;
    const struct memory_rules *rules;
};

extern const struct schema memory_schema;
extern const struct record place_memory_record;

void place_memory_note(struct place_memory *memory, enum trace_kind kind,
                       const struct location *location, double now_s);
/* How many traces of this kind lie near the spot and are still remembered. */
int place_memory_count(const struct place_memory *memory, enum trace_kind kind,
                       const struct location *location, double now_s);
bool trace_shares_space(const struct trace *trace, const struct location *location);

#endif
