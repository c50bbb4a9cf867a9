#include "director/space/place_memory.h"

enum { RECENT_TRACES_MAX = 64 };

#define OWNER struct memory_rules
static const struct key memory_keys[] = {
    INTEGER("places", places, 1, 4096, 192,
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
    {0},
};
const struct record place_memory_record = {sizeof(OWNER), place_memory_fields};
#undef OWNER

static const size_t trace_offsets[] = {
    [TRACE_WALKED] = offsetof(struct place_memory, walked),
    [TRACE_FAILED] = offsetof(struct place_memory, failed),
    [TRACE_USED] = offsetof(struct place_memory, used),
    [TRACE_LOSS] = offsetof(struct place_memory, losses),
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
    double kept_s = kind == TRACE_FAILED ? rules->failure_s : rules->recent_s;
    double oldest_s = kind == TRACE_WALKED ? 0 : now_s - kept_s;
    int count = 0;
    FOR_EACH (const struct trace, trace, traces)
        count += trace->at_s >= oldest_s && vec_within(trace->pos, location->pos, rules->near_m) &&
                 trace_shares_space(trace, location);
    return count;
}

void place_memory_note(struct place_memory *memory, enum trace_kind kind,
                       const struct location *location, double now_s)
{
    size_t most = RECENT_TRACES_MAX;
    if (kind == TRACE_WALKED) {
        if (place_memory_count(memory, kind, location, now_s) > 0)
            return;
        most = (size_t)memory->rules->places;
    }
    struct list *traces = (void *)((char *)memory + trace_offsets[kind]);
    struct trace *trace = list_add_bounded(traces, sizeof *trace, most);
    *trace = (struct trace){location->pos, area_hash(location), now_s};
}
