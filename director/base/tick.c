#include "director/base/tick.h"

#include "director/base/frame_warning.h"

#define OWNER struct rng
static const struct field rng_fields[] = {FIELD("state", state, FIELD_BITS), {0}};
static const struct record rng_record = {sizeof(OWNER), rng_fields};
#undef OWNER

#define OWNER struct tick
static const struct field tick_fields[] = {
    FIELD("clock_s", clock_s, FIELD_REAL),          FIELD("time_s", time_s, FIELD_REAL),
    FIELD("has_time", has_time, FIELD_BOOL),        FIELD("begun", begun, FIELD_BOOL),
    FIELD("decide_s", decide_s, FIELD_REAL),        FIELD("decided_s", decided_s, FIELD_REAL),
    FIELD_OF("rng", rng, FIELD_RECORD, rng_record), {0},
};
const struct record tick_record = {sizeof(OWNER), tick_fields};
#undef OWNER

void tick_warn(struct tick *tick, const char *topic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    frame_warnings_add_once(&tick->warnings, &tick->scratch, topic, format, arguments);
    va_end(arguments);
}
