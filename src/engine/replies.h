/* The bodies that a game's routes answer with. Each returns a new reference. */
#ifndef ENGINE_REPLIES_H
#define ENGINE_REPLIES_H

#include "engine/game.h"

/* `world` and `epoch`, with which every reply and push begins. */
json_t *reply_head(const struct game *game);
json_t *reply_to_frame(const struct game *game, const struct frame *frame, bool duplicate);
/* A line for the list of worlds; in detail, also the groups, NPCs and overrides. */
json_t *reply_world(const struct game *game, bool detailed);
json_t *reply_why(const struct game *game);

#endif
