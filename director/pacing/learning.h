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

#include "director/rules/content.h"

struct player;
struct world;

struct learning_rules {
    struct entry entry;
    bool enabled;
    double target_load, growth, min_scale, max_scale, max_cost_factor, max_step;
    double doubt, cost_doubt, drift, noise;
};

/* A correction to the config, as a logarithm. A variance of 0 means that nothing is known yet. */
struct estimate {
    double log_factor, variance;
};

struct cost {
    char archetype[NAME_SIZE];
    struct estimate estimate;
    double met; /* the threat of this kind that has come into the present fight */
};

/* The fight that is on. */
struct fight_sample {
    double began_s; /* 0 while there is none */
    double fought_s, lost_before;
    double peak_size, peak_load, beaten_size;
};

struct learning {
    struct estimate scale, growth;
    struct list costs;
    int fights;
    double bias; /* the recent mean of how far loads were from the model's, as a logarithm */
    struct fight_sample sample;
};

extern const struct schema learning_schema;
extern const struct record learning_record;

/* On every frame, for the kills and deaths in its news. */
void learning_observe(struct world *world);
/* At every decision: follows the player's fight, and learns from it when it ends. */
void learning_update(struct world *world, struct player *player);

/* What multiplies pacing.threat for this player. */
double learning_scale(const struct world *world, const struct player *player);
double learning_growth(const struct world *world, const struct player *player);
/* What an NPC of this kind costs the player, in the units of threat. */
double learning_cost(const struct world *world, const struct player *player,
                     const struct archetype *archetype);

#endif
