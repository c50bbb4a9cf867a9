#include "director/model/learning_state.h"

#define OWNER struct estimate
static const struct field estimate_fields[] = {
    FIELD("log_factor", log_factor, FIELD_REAL),
    FIELD("variance", variance, FIELD_REAL),
    {0},
};
static const struct record estimate_record = {sizeof(OWNER), estimate_fields};
#undef OWNER

#define OWNER struct rate
static const struct field rate_fields[] = {
    FIELD_OF("known", known, FIELD_RECORD, estimate_record),
    FIELD("expected", expected, FIELD_REAL),
    FIELD("observed", observed, FIELD_REAL),
    {0},
};
static const struct record rate_record = {sizeof(OWNER), rate_fields};
#undef OWNER

#define OWNER struct cost
static const struct field cost_fields[] = {
    FIELD("archetype", archetype, FIELD_TEXT),
    FIELD_OF("estimate", estimate, FIELD_RECORD, estimate_record),
    FIELD_OF("harm", rates[RATE_HARM], FIELD_RECORD, rate_record),
    FIELD_OF("toughness", rates[RATE_TOUGHNESS], FIELD_RECORD, rate_record),
    FIELD("usual", usual, FIELD_REAL),
    FIELD("speed_mps", speed_mps, FIELD_REAL),
    FIELD("strikes_at_m", strikes_at_m, FIELD_REAL),
    FIELD("has_struck", has_struck, FIELD_BOOL),
    FIELD("met", met, FIELD_REAL),
    FIELD("exposed_s", exposed_s, FIELD_REAL),
    FIELD("worn_s", worn_s, FIELD_REAL),
    {0},
};
static const struct record cost_record = {sizeof(OWNER), cost_fields};
#undef OWNER

#define OWNER struct fight_sample
static const struct field sample_fields[] = {
    FIELD("began_s", began_s, FIELD_REAL),
    FIELD("fought_s", fought_s, FIELD_REAL),
    FIELD("worked_s", worked_s, FIELD_REAL),
    FIELD("lost_before", lost_before, FIELD_REAL),
    FIELD("peak_size", peak_size, FIELD_REAL),
    FIELD("peak_load", peak_load, FIELD_REAL),
    FIELD("beaten_size", beaten_size, FIELD_REAL),
    FIELD("helped_size", helped_size, FIELD_REAL),
    FIELD("log_scale_before", log_scale_before, FIELD_REAL),
    FIELD("work_s", work_s, FIELD_REAL),
    FIELD("unbooked_s", unbooked_s, FIELD_REAL),
    FIELD("fired", fired, FIELD_REAL),
    FIELD("offenses_before", offenses_before, FIELD_REAL),
    {0},
};
static const struct record sample_record = {sizeof(OWNER), sample_fields};
#undef OWNER

#define OWNER struct learning
static const struct field learning_fields[] = {
    FIELD_OF("scale", scale, FIELD_RECORD, estimate_record),
    FIELD_OF("growth", growth, FIELD_RECORD, estimate_record),
    FIELD_OF("costs", costs, FIELD_TABLE, cost_record),
    FIELD("fights", fights, FIELD_INT),
    FIELD("bias", bias, FIELD_REAL),
    FIELD("exposed_s", exposed_s, FIELD_REAL),
    FIELD("hits", hits, FIELD_REAL),
    FIELD("lost", lost, FIELD_REAL),
    FIELD("scatter", scatter, FIELD_REAL),
    FIELD("surplus", surplus, FIELD_REAL),
    FIELD("reach_m", reach_m, FIELD_REAL),
    FIELD("fired_per_s", fired_per_s, FIELD_REAL),
    FIELD("drain_per_s", drain_per_s, FIELD_REAL),
    FIELD("overshoot", overshoot, FIELD_REAL),
    FIELD("margin", margin, FIELD_REAL),
    FIELD("credited", credited, FIELD_BOOL),
    FIELD_OF("bout", sample, FIELD_RECORD, sample_record),
    {0},
};
const struct record learning_record = {sizeof(OWNER), learning_fields};
#undef OWNER
