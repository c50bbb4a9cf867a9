/* How a player gets about: on a steady course, or through the air. */
#ifndef DIRECTOR_MODEL_TRAVEL_H
#define DIRECTOR_MODEL_TRAVEL_H

#include "director/base/refusal.h"
#include "director/model/player.h"

/* Updates the player's course and ground from the frame that was just read. */
void travel_track(const struct tick *tick, const struct scene *scene, struct player *player);

/* Whether the player has been going one way for a few seconds, and still is. */
bool travel_is_steady(const struct player *player);
/* How far along the player's course the position lies; negative if it is behind. */
double travel_ahead_m(const struct player *player, struct vec pos);
/* How far ahead the crowd is put so that it is out of sight, give or take TRAVEL_SPREAD_M. */
double travel_horizon_m(const struct rules *rules, const struct player *player);
#define TRAVEL_SPREAD_M 15.0
/* From how far a player at this speed can be approaching a spot. */
double travel_approach_m(const struct rules *rules, double speed_mps);
/* Whether the player is heading for a spot, which may still lie just out of sight. */
bool travel_approaches(const struct rules *rules, const struct player *player,
                       const struct location *location);

bool travel_is_airborne(const struct player *player);
/* Whether the player is in the air, and not known to be near the ground. */
bool travel_is_aloft(const struct rules *rules, const struct player *player);
/* Why nothing that walks is sent to a player who is aloft. */
struct refusal travel_why_aloft(const struct rules *rules, const struct player *player);
/* The player's position, brought down to the ground as far as that is known. */
struct vec travel_footing(const struct player *player);
/* Whether a player who is coming down will land within this distance of a spot on the ground. */
bool travel_lands_near(const struct player *player, struct vec spot, double within_m);

#endif
