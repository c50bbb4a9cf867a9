/* How much threat suits each group now. */
#ifndef DIRECTOR_PACING_BUDGET_H
#define DIRECTOR_PACING_BUDGET_H

#include "director/model/census.h"

struct archetype;
struct group;
struct player;
struct world;

struct pacing {
    struct entry entry;
    double threat, join_distance_m, grace_s, large_threat, spacing_s, starve_s, room_wait_s,
        stuck_s;
    double mercy_below, death_mercy, death_mercy_s, rout_load, rout_lead_s, rout_defenses;
};

extern const struct schema pacing_schema;

/* Sets the budget of the group and of each member. */
void budget_update(struct world *world, struct group *group);
/* Calls off those who are on their way to a player whose fight is turning into a rout. */
void budget_hold_back(struct world *world, const struct group *group);
/* What one NPC of this kind takes of the group's budget. */
double budget_cost(const struct world *world, const struct group *group,
                   const struct archetype *archetype);
/* What is left of the group's budget in its phase. */
double budget_left(const struct group *group);
/* What leaves no budget for the player, or if NULL, for the group's lead; else a NULL reason. */
struct refusal budget_why_nil(struct world *world, const struct group *group,
                              const struct player *player);

#endif
