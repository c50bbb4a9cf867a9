#include "director/model/learning_state.h"

#define OWNER struct estimate
static const struct field estimate_fields[] = {
    FIELD("log_factor", log_factor, FIELD_REAL),
    FIELD("variance", variance, FIELD_REAL),
    {0},
};
static const struct record estimate_record = {sizeof(OWNER), estimate_fields};
#undef OWNER

#define OWNER struct cost
static const struct field cost_fields[] = {
    FIELD("archetype", archetype, FIELD_TEXT),
    FIELD_OF("estimate", estimate, FIELD_RECORD, estimate_record),
    FIELD("met", met, FIELD_REAL),
    {0},
};
static const struct record cost_record = {sizeof(OWNER), cost_fields};
#undef OWNER

#define OWNER struct fight_sample
static const struct field sample_fields[] = {
    FIELD("began_s", began_s, FIELD_REAL),
    FIELD("fought_s", fought_s, FIELD_REAL),
    FIELD("lost_before", lost_before, FIELD_REAL),
    FIELD("peak_size", peak_size, FIELD_REAL),
    FIELD("peak_load", peak_load, FIELD_REAL),
    FIELD("beaten_size", beaten_size, FIELD_REAL),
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
    FIELD_OF("bout", sample, FIELD_RECORD, sample_record),
    {0},
};
const struct record learning_record = {sizeof(OWNER), learning_fields};
#undef OWNER
