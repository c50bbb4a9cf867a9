/* How much threat suits each group now. */
#ifndef DIRECTOR_BUDGET_H
#define DIRECTOR_BUDGET_H

#include "director/schema.h"

struct group;
struct world;

struct pacing {
    struct entry entry;
    double threat, join_distance_m, grace_s, large_threat, spacing_s, starve_s, room_wait_s;
};

extern const struct schema pacing_schema;

/* Sets the budget of the group and of each member. */
void budget_update(struct world *world, struct group *group);
/* What is left of the group's budget in its phase. */
double budget_room(const struct group *group);

#endif
