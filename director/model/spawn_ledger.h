/*
 * The ledger of spawns. Each is reserved at the decision, and then either posts, when the game
 * reports the NPC, or is void, when it fails or expires. Only a pending spawn can do either, so
 * none is refunded twice.
 */
#ifndef DIRECTOR_MODEL_SPAWN_LEDGER_H
#define DIRECTOR_MODEL_SPAWN_LEDGER_H

#include "director/model/npc.h"

struct world;

struct retry_rules {
    struct entry entry;
    double first_s, max_s, report_s, remember_s;
};

extern const struct schema retry_schema;

/* Enters a pending NPC, a copy of the draft under an id that the world has never used. */
struct npc *ledger_reserve(struct world *world, const struct npc *draft);
/* The game reports an NPC that was pending, given up, or unknown. */
void ledger_post(struct world *world, struct npc *npc);
void ledger_fail(struct world *world, struct npc *npc, const char *reason);
void ledger_fail_command(struct world *world, int64_t command, const char *reason);
void ledger_expire(struct world *world);
/* Gives up all that is on its way, without blame, as a new epoch begins. */
void ledger_restart(struct world *world);

/* Makes sure that this id, which the game has used, is never given out. */
void ledger_avoid_id(struct world *world, const char *id);
/* Frees the records of NPCs that will not be heard of again. */
void ledger_forget(struct world *world);

#endif
