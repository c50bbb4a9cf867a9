/*
 * The ledger of spawns. Each is reserved at the decision, and then either posts, when the game
 * reports the NPC, or is void, when it fails or expires. Only a pending spawn can do either, so
 * none is refunded twice.
 */
#ifndef DIRECTOR_MODEL_SPAWN_LEDGER_H
#define DIRECTOR_MODEL_SPAWN_LEDGER_H

#include "director/model/actors.h"

/* Enters a pending NPC, a copy of the draft under an id that the world has never used. */
struct npc *ledger_reserve(struct actors *actors, const struct npc *draft);
/* The game reports an NPC that was pending, given up, or unknown. */
void ledger_post(struct actors *actors, struct npc *npc);
void ledger_fail(struct actors *actors, struct scene *scene, struct npc *npc, const char *reason);
void ledger_fail_command(struct actors *actors, struct scene *scene, int64_t command,
                         const char *reason);
void ledger_expire(struct actors *actors, struct scene *scene);
/* Gives up all that is on its way, without blame, as a new epoch begins. */
void ledger_restart(const struct actors *actors);

/* Makes sure that this id, which the game has used, is never given out. */
void ledger_avoid_id(struct actors *actors, const char *id);
/* Frees the records of NPCs that will not be heard of again. */
void ledger_forget(struct actors *actors);

/* Counts the failure of something that was decided at `decided_s`, and sets when to try again. */
void ledger_back_off(const struct actors *actors, struct spawner_history *history, double decided_s,
                     const char *reason);
/* The number in an id that the director could have made from this prefix, or else 0. */
int64_t ledger_id_number(const char *id, const char *prefix);

#endif
