#include "director/ground.h"

#include "director/world.h"

enum { RECENT_TRACES_MAX = 64 };

#define OWNER struct ground_rules
static const struct key ground_keys[] = {
    INTEGER("places", places, 1, 4096, 192,
            "How many walked places are kept; the oldest go first."),
    NUMBER("near_m", near_m, 1, 1000, 10,
           "How near to a remembered place counts as the same place."),
    NUMBER("failure_s", failure_s, 0, DAY_S, 300,
           "How long a failed spawn counts against its place."),
    NUMBER("recent_s", recent_s, 0, DAY_S, 60,
           "How long a spawn or a kill counts for uses and losses."),
    NUMBER("walk_speed_mps", walk_speed_mps, 0, 1000, 12,
           "A faster player, or one tagged airborne, proves nothing."),
    {0},
};
const struct schema ground_schema = {.size = sizeof(OWNER), .keys = ground_keys};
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

#define OWNER struct ground
static const struct field ground_fields[] = {
    FIELD_OF("walked", walked, FIELD_LIST, trace_record),
    FIELD_OF("failed", failed, FIELD_LIST, trace_record),
    FIELD_OF("used", used, FIELD_LIST, trace_record),
    FIELD_OF("losses", losses, FIELD_LIST, trace_record),
    {0},
};
const struct record ground_record = {sizeof(OWNER), ground_fields};
#undef OWNER

static const size_t trace_offsets[] = {
    [TRACE_WALKED] = offsetof(struct ground, walked),
    [TRACE_FAILED] = offsetof(struct ground, failed),
    [TRACE_USED] = offsetof(struct ground, used),
    [TRACE_LOSS] = offsetof(struct ground, losses),
};

static uint64_t area_hash(const struct spot *spot)
{
    return spot->node || !spot->area[0] ? 0 : text_hash(spot->area);
}

bool trace_shares_space(const struct trace *trace, const struct spot *spot)
{
    return trace->area_hash == area_hash(spot);
}

int ground_count(const struct world *world, enum trace_kind kind, const struct spot *spot)
{
    const struct ground_rules *rules = &world->rules->placement.memory;
    const struct list *traces = (const void *)((const char *)&world->ground + trace_offsets[kind]);
    double kept_s = kind == TRACE_FAILED ? rules->failure_s : rules->recent_s;
    double oldest_s = kind == TRACE_WALKED ? 0 : world->clock_s - kept_s;
    int count = 0;
    FOR_EACH (const struct trace, trace, traces)
        count += trace->at_s >= oldest_s && vec_within(trace->pos, spot->pos, rules->near_m) &&
                 trace_shares_space(trace, spot);
    return count;
}

void ground_note(struct world *world, enum trace_kind kind, const struct spot *spot)
{
    size_t most = RECENT_TRACES_MAX;
    if (kind == TRACE_WALKED) {
        if (ground_count(world, kind, spot) > 0)
            return;
        most = (size_t)world->rules->placement.memory.places;
    }
    struct list *traces = (void *)((char *)&world->ground + trace_offsets[kind]);
    struct trace *trace = list_add_bounded(traces, sizeof *trace, most);
    *trace = (struct trace){spot->pos, area_hash(spot), world->clock_s};
}
