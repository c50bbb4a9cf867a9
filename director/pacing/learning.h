/*
 * What enemies cost a player, learned as the game goes. For each archetype there are two rates: how
 * fast it takes the player's defences, and how long the player needs to kill it. Each is followed
 * by a Kalman filter in log space, which already takes in the fight that is on. evidence.h feeds
 * it.
 */
#ifndef DIRECTOR_PACING_LEARNING_H
#define DIRECTOR_PACING_LEARNING_H

#include "director/model/player.h"

/* How one enemy fares against one player. */
struct foe_rates {
    double harm_per_s, kill_s;
    double speed_mps, strikes_at_m;
    double doubts[RATE_KINDS]; /* the standard deviation of each rate, as a logarithm */
};

/* As best known now. A NULL archetype stands for a common enemy, of threat 1. */
struct foe_rates learning_rates(const struct rules *rules, const struct player *player,
                                const struct archetype *archetype);
/* One rate as it was known before the fight that is on. */
double learning_expected(const struct rules *rules, const struct cost *cost,
                         const struct archetype *archetype, enum rate_kind kind);
/* The player's entry for an archetype, which begins from what is known of the others. */
struct cost *learning_entry(const struct rules *rules, struct player *player,
                            const struct archetype *archetype);
/* Multiplies the harm that each enemy does, when this many fight the player at once. */
double learning_crowding(const struct learning_rules *rules, const struct player *player,
                         double heads);
/* Whether the player is moving far faster than this archetype has been seen to. */
bool learning_outruns(const struct player *player, const struct archetype *archetype);

/* The mean time between the hits of one enemy. The longer it is, the more luck decides. */
double learning_hit_every_s(const struct player *player);
/* The share of offensive resources that a second of fighting uses up, less pickups. */
double learning_drain_per_s(const struct player *player);

/* At each decision: brings the rates up to date with the fight that is on. */
void learning_revise(const struct learning_rules *rules, struct player *player);
/* Whether the fight that is on shows what the player can do. */
bool learning_trusts(const struct learning_rules *rules, const struct player *player);
/* Keeps what the fight taught, if anything, and begins a blank one. */
void learning_close(const struct rules *rules, struct player *player, bool died);
/* Moves the scale by this factor, within its bounds. */
void learning_rescale(const struct rules *rules, struct player *player, double factor);

/* What multiplies pacing.threat for this player. */
double learning_scale(const struct learning_rules *rules, const struct player *player);
double learning_growth(const struct learning_rules *rules, const struct player *player);
/* What an NPC of this kind takes of the player's budget, in the units of threat. */
double learning_cost(const struct learning_rules *rules, const struct player *player,
                     const struct archetype *archetype);

#endif
