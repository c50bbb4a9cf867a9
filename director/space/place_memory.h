/* A bounded memory of the ground: where players walked, and how spawns fared. */
#ifndef DIRECTOR_SPACE_PLACE_MEMORY_H
#define DIRECTOR_SPACE_PLACE_MEMORY_H

#include <stdint.h>

#include "director/space/nav_graph.h"

#define REASON_OCCUPIED "occupied"

enum { TRACE_LINKS = 3 };

enum trace_kind {
    TRACE_WALKED,
    TRACE_FAILED,
    TRACE_USED,
    TRACE_LOSS,
    TRACE_BUSY,    /* a spawn failed since someone stood there */
    TRACE_LATE,    /* an attacker from there came late, or never */
    TRACE_EXPOSED, /* the mesh hid it, but the game said that it was seen */
};

struct trace {
    struct vec pos;
    uint64_t area_hash; /* 0 on the map, where all areas share one space */
    double at_s;
    int links[TRACE_LINKS]; /* of walked ground: how many places back each neighbour is; 0 for none
                             */
};

struct memory_rules {
    struct entry entry;
    int places;
    double near_m, failure_s, recent_s, walk_speed_mps;
};

struct place_memory {
    struct list walked, failed, used, losses, busy, late, exposed;
    double walled;    /* 0 to 1: how often ground that nobody vouched for has proved bad */
    double closeness; /* 0 to 1: how far attackers are brought in, since they came late */
    const struct memory_rules *rules;
};

extern const struct schema memory_schema;
extern const struct record place_memory_record;

void place_memory_note(struct place_memory *memory, enum trace_kind kind,
                       const struct location *location, double now_s);
/* How many traces of this kind lie near the spot and are still remembered. */
int place_memory_count(const struct place_memory *memory, enum trace_kind kind,
                       const struct location *location, double now_s);
/* The game could not put something here. "occupied" makes the spot wait, and is no mark against it.
 */
void place_memory_note_failure(struct place_memory *memory, const struct location *location,
                               const char *reason, double now_s);
/* The game has put something here, so what failed at this very spot is forgiven. */
void place_memory_note_success(struct place_memory *memory, const struct location *location);
/* For a spot that the game vouches for: only its own failures count, and a first one only briefly.
 */
int place_memory_count_failures_at(const struct place_memory *memory,
                                   const struct location *location, double now_s);
bool place_memory_is_busy(const struct place_memory *memory, const struct location *location,
                          double now_s);
/* A spawn on ground that nothing vouched for has worked, or has not. */
void place_memory_note_guess(struct place_memory *memory, bool worked);
/* Whether guesses fail so often that the level must have walls, water or cliffs. */
bool place_memory_doubts_ground(const struct place_memory *memory);
/* Whether no guess has failed of late. Each no makes the next a little less likely. */
bool place_memory_dares_guess(struct place_memory *memory);
bool trace_shares_space(const struct trace *trace, const struct location *location);

#endif
