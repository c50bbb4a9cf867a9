/* The keys that bound what is learned of each player. */
#ifndef DIRECTOR_RULES_LEARNING_H
#define DIRECTOR_RULES_LEARNING_H

#include "director/base/schema.h"

struct learning_rules {
    struct entry entry;
    bool enabled;
    double target_load, growth, min_scale, max_scale, max_cost_factor, max_step;
    double doubt, cost_doubt, drift, noise;
};

extern const struct schema learning_schema;

#endif
