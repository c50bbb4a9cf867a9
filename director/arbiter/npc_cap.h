/* limits.npcs: sharing the cap between groups, and making room under it. */
#ifndef DIRECTOR_ARBITER_NPC_CAP_H
#define DIRECTOR_ARBITER_NPC_CAP_H

#include "director/arbiter/bid.h"
#include "director/model/actors.h"

/* Whether the bid may have one more NPC. A despawn frees its place only once the NPC is gone. */
struct refusal npc_cap_check(const struct actors *actors, const struct bid *bid);

/* Despawns unseen background NPCs to fit `wanted` more. True if the bid should wait for that. */
bool npc_cap_make_room(struct actors *actors, const struct bid *bid, int wanted);

#endif
