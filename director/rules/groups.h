/* The keys by which players form groups. */
#ifndef DIRECTOR_RULES_GROUPS_H
#define DIRECTOR_RULES_GROUPS_H

#include "director/base/schema.h"

struct group_rules {
    struct entry entry;
    double merge_distance_m, split_distance_m;
};

extern const struct schema group_schema;

#endif
