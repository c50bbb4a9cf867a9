/* The limits that no spawn may pass. */
#ifndef DIRECTOR_RULES_LIMITS_H
#define DIRECTOR_RULES_LIMITS_H

#include "director/base/schema.h"

struct limits {
    struct entry entry;
    int npcs;
    double threat_per_player, threat_on_one_player;
    int types_in_combat;
};

extern const struct schema limits_schema;

#endif
