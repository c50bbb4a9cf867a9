/* How much threat suits each group now. */
#ifndef DIRECTOR_PACING_BUDGET_H
#define DIRECTOR_PACING_BUDGET_H

#include "director/base/refusal.h"
#include "director/model/actors.h"

/* How many times as much the player's fights should cost, by the difficulty and the styles in
 * force. */
double budget_factor(const struct actors *actors, struct scene *scene, const struct group *group,
                     const struct player *player);
/* The threat that takes this player, alone, to this height. */
double budget_for_height(const struct rules *rules, const struct player *player, double height);
/* The load at which the group's fight is a rout. */
double budget_rout_load(const struct rules *rules, const struct group *group);

/* Sets the budget of the group and of each member. */
void budget_update(const struct actors *actors, struct scene *scene, struct group *group);
/* What one NPC of this kind takes of the group's budget. */
double budget_cost(const struct rules *rules, const struct group *group,
                   const struct archetype *archetype);
/* What is left of the group's budget in its phase. */
double budget_left(const struct group *group);
/* Why the player (if NULL, the group's lead) has no budget. The reason is NULL if there is one. */
struct refusal budget_why_nil(const struct actors *actors, struct scene *scene,
                              const struct group *group, const struct player *player);

#endif
