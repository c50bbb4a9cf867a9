/* limits.npcs: sharing the cap between groups, and making room under it. */
#ifndef DIRECTOR_ROOM_H
#define DIRECTOR_ROOM_H

#include "director/bid.h"

/* Whether the bid may have one more NPC. A despawn frees its place only once the NPC is gone. */
struct refusal room_check(struct world *world, const struct bid *bid);

/* Despawns unseen background NPCs to fit `wanted` more. True if the bid should wait for that. */
bool room_make(struct world *world, const struct bid *bid, int wanted);

#endif
