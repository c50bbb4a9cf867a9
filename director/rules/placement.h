/* The keys that say where spawns go. */
#ifndef DIRECTOR_RULES_PLACEMENT_H
#define DIRECTOR_RULES_PLACEMENT_H

#include "director/choice/reasoner.h"

struct placement {
    struct entry entry;
    double min_distance_m, max_distance_m, despawn_distance_m, radius_m, view_degrees, arrival_s;
    double aloft_m, heal_s, lost_s;
    bool adapts;
    int squad_size;
    struct list prefer;
    const struct choice *delivery;
    struct memory_rules memory;
};

extern const struct schema placement_schema;

#endif
