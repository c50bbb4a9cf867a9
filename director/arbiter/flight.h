/*
 * What may be sent to a player in the air: an archetype that `flies`, and anything that the config
 * chooses because of the tag airborne, such as a helicopter or an airlift.
 */
#ifndef DIRECTOR_ARBITER_FLIGHT_H
#define DIRECTOR_ARBITER_FLIGHT_H

#include "director/arbiter/bid.h"

/* Whether it belongs in the air. A NULL delivery stands for any that the bid could use. */
bool flight_is_meant(const struct rules *rules, const struct bid *bid,
                     const struct archetype *archetype, const struct delivery *delivery);

/* Refuses what would be wasted on a player who is aloft. */
struct refusal flight_check(const struct rules *rules, const struct bid *bid,
                            const struct player *player, const struct archetype *archetype,
                            const struct delivery *delivery);

#endif
