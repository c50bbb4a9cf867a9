/*
 * What a player pays for a fight, learned as the game goes. The model is
 *
 *     load = target_load * (size / fitting size) ^ growth
 *
 * where a fight's size is the sum of its enemies' costs, and a cost is an archetype's threat times
 * a learned factor. A Kalman filter in log space follows the fitting size, growth and each factor.
 */
#ifndef DIRECTOR_PACING_LEARNING_H
#define DIRECTOR_PACING_LEARNING_H

#include "director/model/actors.h"

/* On every frame, for the kills and deaths in its news. */
void learning_observe(const struct actors *actors);
/* At every decision: follows the player's fight, and learns from it when it ends. */
void learning_update(const struct actors *actors, struct player *player);

/* What multiplies pacing.threat for this player. */
double learning_scale(const struct learning_rules *rules, const struct player *player);
double learning_growth(const struct learning_rules *rules, const struct player *player);
/* What an NPC of this kind costs the player, in the units of threat. */
double learning_cost(const struct learning_rules *rules, const struct player *player,
                     const struct archetype *archetype);

#endif
