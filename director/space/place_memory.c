#include "director/space/place_memory.h"

#include <stdlib.h>

enum { RECENT_TRACES_MAX = 64 };

/* One guess moves the share that have failed this far. Two failures in a row raise doubt. */
static const double GUESS_GAIN = 0.15, DOUBTED_SHARE = 0.2, DOUBT_KEPT = 0.99;
static const double SAME_SPOT_M = 1, BUSY_S = 2;
/* A vouched spot is shunned for the whole of failure_s once it has failed this often in a row. */
static const double FAILURES_TO_BAN = 3, FAILURE_POWER = 3;

#define OWNER struct memory_rules
static const struct key memory_keys[] = {
    INTEGER("places", places, 1, 4096, 256,
            "How many walked places are kept; the oldest go first."),
    NUMBER("near_m", near_m, 1, 1000, 10,
           "How near to a remembered place counts as the same place."),
    NUMBER("failure_s", failure_s, 0, DAY_S, 300,
           "How long a failed spawn counts against its place."),
    NUMBER("recent_s", recent_s, 0, DAY_S, 60,
           "How long a spawn or a kill counts for uses and losses."),
    NUMBER("walk_speed_mps", walk_speed_mps, 0, 1000, 12,
           "Ground counts as walked only by a player no faster than this, and not airborne."),
    {0},
};
const struct schema memory_schema = {.size = sizeof(OWNER), .keys = memory_keys};
#undef OWNER

#define OWNER struct trace
static const struct field trace_fields[] = {
    FIELD("pos", pos, FIELD_VEC),
    FIELD("area_hash", area_hash, FIELD_BITS),
    FIELD("at_s", at_s, FIELD_REAL),
    FIELD("link_a", links[0], FIELD_INT),
    FIELD("link_b", links[1], FIELD_INT),
    FIELD("link_c", links[2], FIELD_INT),
    {0},
};
static const struct record trace_record = {sizeof(OWNER), trace_fields};
#undef OWNER

#define OWNER struct place_memory
static const struct field place_memory_fields[] = {
    FIELD_OF("walked", walked, FIELD_LIST, trace_record),
    FIELD_OF("failed", failed, FIELD_LIST, trace_record),
    FIELD_OF("used", used, FIELD_LIST, trace_record),
    FIELD_OF("losses", losses, FIELD_LIST, trace_record),
    FIELD_OF("busy", busy, FIELD_LIST, trace_record),
    FIELD_OF("late", late, FIELD_LIST, trace_record),
    FIELD_OF("exposed", exposed, FIELD_LIST, trace_record),
    FIELD("walled", walled, FIELD_REAL),
    FIELD("closeness", closeness, FIELD_REAL),
    {0},
};
const struct record place_memory_record = {sizeof(OWNER), place_memory_fields};
#undef OWNER

static const size_t trace_offsets[] = {
    [TRACE_WALKED] = offsetof(struct place_memory, walked),
    [TRACE_FAILED] = offsetof(struct place_memory, failed),
    [TRACE_USED] = offsetof(struct place_memory, used),
    [TRACE_LOSS] = offsetof(struct place_memory, losses),
    [TRACE_BUSY] = offsetof(struct place_memory, busy),
    [TRACE_LATE] = offsetof(struct place_memory, late),
    [TRACE_EXPOSED] = offsetof(struct place_memory, exposed),
};

static uint64_t area_hash(const struct location *location)
{
    return location->node || !location->area[0] ? 0 : text_hash(location->area);
}

bool trace_shares_space(const struct trace *trace, const struct location *location)
{
    return trace->area_hash == area_hash(location);
}

int place_memory_count(const struct place_memory *memory, enum trace_kind kind,
                       const struct location *location, double now_s)
{
    const struct memory_rules *rules = memory->rules;
    const struct list *traces = (const void *)((const char *)memory + trace_offsets[kind]);
    double kept_s = kind == TRACE_FAILED || kind == TRACE_LATE ? rules->failure_s : rules->recent_s;
    double oldest_s = kind == TRACE_WALKED || kind == TRACE_EXPOSED ? 0 : now_s - kept_s;
    int count = 0;
    FOR_EACH (const struct trace, trace, traces)
        count += trace->at_s >= oldest_s && vec_within(trace->pos, location->pos, rules->near_m) &&
                 trace_shares_space(trace, location);
    return count;
}

void place_memory_note(struct place_memory *memory, enum trace_kind kind,
                       const struct location *location, double now_s)
{
    size_t most = kind == TRACE_WALKED ? (size_t)memory->rules->places : RECENT_TRACES_MAX;
    struct list *traces = (void *)((char *)memory + trace_offsets[kind]);
    struct trace *trace = list_add_bounded(traces, sizeof *trace, most);
    *trace = (struct trace){.pos = location->pos, .area_hash = area_hash(location), .at_s = now_s};
}

static bool is_at(const struct trace *trace, const struct location *location)
{
    return vec_within(trace->pos, location->pos, SAME_SPOT_M) &&
           trace_shares_space(trace, location);
}

void place_memory_note_failure(struct place_memory *memory, const struct location *location,
                               const char *reason, double now_s)
{
    bool is_busy = reason && text_equal(reason, REASON_OCCUPIED);
    place_memory_note(memory, is_busy ? TRACE_BUSY : TRACE_FAILED, location, now_s);
}

void place_memory_note_success(struct place_memory *memory, const struct location *location)
{
    for (size_t i = memory->failed.count; i-- > 0;)
        if (is_at(memory->failed.items[i], location))
            free(list_take(&memory->failed, i));
}

int place_memory_count_failures_at(const struct place_memory *memory,
                                   const struct location *location, double now_s)
{
    int count = 0;
    double last_s = 0;
    FOR_EACH (const struct trace, trace, &memory->failed) {
        if (is_at(trace, location)) {
            count++;
            last_s = trace->at_s;
        }
    }
    double share = pow(lesser(1, count / FAILURES_TO_BAN), FAILURE_POWER);
    return now_s - last_s < share * memory->rules->failure_s ? count : 0;
}

bool place_memory_is_busy(const struct place_memory *memory, const struct location *location,
                          double now_s)
{
    FOR_EACH (const struct trace, trace, &memory->busy)
        if (now_s - trace->at_s < BUSY_S && is_at(trace, location))
            return true;
    return false;
}

void place_memory_note_guess(struct place_memory *memory, bool worked)
{
    memory->walled += GUESS_GAIN * (!worked - memory->walled);
}

bool place_memory_doubts_ground(const struct place_memory *memory)
{
    return memory->walled > DOUBTED_SHARE;
}

bool place_memory_dares_guess(struct place_memory *memory)
{
    memory->walled *= DOUBT_KEPT;
    return memory->walled < GUESS_GAIN / 2;
}
