/* Placing one of a crowd so that a player who is on the move meets them, and sees no pop-in. */
#ifndef DIRECTOR_ARBITER_CROWD_PLACE_H
#define DIRECTOR_ARBITER_CROWD_PLACE_H

#include "director/arbiter/placement.h"

/*
 * `about` asks for a hidden place about the player of its situation. With `ahead`, a hidden place
 * on the player's way is tried first. A NULL reason means that `place` is filled.
 */
struct refusal crowd_place(const struct place_request *about, bool ahead, struct place *place);

#endif
