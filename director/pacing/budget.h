/* How much threat suits each group now. */
#ifndef DIRECTOR_PACING_BUDGET_H
#define DIRECTOR_PACING_BUDGET_H

#include "director/base/refusal.h"
#include "director/model/actors.h"

/* Sets the budget of the group and of each member. */
void budget_update(const struct actors *actors, struct scene *scene, struct group *group);
/* Calls off those who are on their way to a player whose fight is turning into a rout. */
void budget_hold_back(struct actors *actors, const struct group *group);
/* What one NPC of this kind takes of the group's budget. */
double budget_cost(const struct rules *rules, const struct group *group,
                   const struct archetype *archetype);
/* What is left of the group's budget in its phase. */
double budget_left(const struct group *group);
/* Why the player (if NULL, the group's lead) has no budget. The reason is NULL if there is one. */
struct refusal budget_why_nil(const struct actors *actors, struct scene *scene,
                              const struct group *group, const struct player *player);

#endif
