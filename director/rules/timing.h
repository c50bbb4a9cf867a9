/* The director's own beat, and what it does when spawns fail. */
#ifndef DIRECTOR_RULES_TIMING_H
#define DIRECTOR_RULES_TIMING_H

#include "director/base/schema.h"

struct retry_rules {
    struct entry entry;
    double first_s, max_s, report_s, remember_s;
};

struct timing {
    struct entry entry;
    double decide_every_s, max_step_s, command_life_s, cue_life_s, override_s;
};

extern const struct schema timing_schema;
extern const struct schema retry_schema;

#endif
