/* limits.npcs: sharing the cap between groups, and making room under it. */
#ifndef DIRECTOR_ARBITER_NPC_CAP_H
#define DIRECTOR_ARBITER_NPC_CAP_H

#include "director/arbiter/bid.h"
#include "director/model/actors.h"

/* What is known of the room under the cap during one decision. Zero it. */
struct room {
    bool reserved;      /* the places that despawns free are not for background NPCs */
    double despawned_s; /* when an NPC was last told to go */
    struct spare_npc *spares;
    size_t spare_count;
};

/* Whether the bid may have one more NPC. A despawn frees its place only once the NPC is gone. */
struct refusal npc_cap_check(const struct actors *actors, const struct bid *bid);

/* Despawns unseen background NPCs to fit `wanted` more. True if the bid should wait for that. */
bool npc_cap_make_room(struct actors *actors, struct room *room, const struct bid *bid, int wanted);

#endif
