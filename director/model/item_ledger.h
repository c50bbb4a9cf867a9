/* The life of the director's items: each is commanded, and then reported, failed or expired. */
#ifndef DIRECTOR_MODEL_ITEM_LEDGER_H
#define DIRECTOR_MODEL_ITEM_LEDGER_H

#include "director/model/actors.h"
#include "director/model/place.h"

/* Commands an item under a new id. It is pending from now on. */
struct item *items_place(struct actors *actors, const struct item_kind *kind,
                         const struct place *place, const char *spawner,
                         const struct player *player);
/* The game has the item, or had it. */
void items_post(struct actors *actors, struct item *item);
void items_lose(const struct tick *tick, struct item *item);
/* These do nothing unless the item is pending. `reason` may be NULL. */
void items_fail(struct actors *actors, struct scene *scene, struct item *item, const char *reason);
void items_fail_command(struct actors *actors, struct scene *scene, int64_t command,
                        const char *reason);
void items_expire(struct actors *actors, struct scene *scene);

/* Commands its removal and returns true, unless it is the game's own or a player may see it. */
bool items_remove_unseen(struct actors *actors, struct item *item);
/* Removes those that the players have left behind, and those that the config no longer has. */
void items_tidy(struct actors *actors);

/* A new epoch begins, in which no command of the last is delivered. */
void items_restart(const struct actors *actors);
/* Makes sure that an id which the game uses is never given out. */
void items_avoid_id(struct actors *actors, const char *id);
/* Frees those that are gone and no longer expected back. */
void items_forget(struct actors *actors);

#endif
