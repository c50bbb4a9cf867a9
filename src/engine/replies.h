/* The bodies that a game's routes answer with. A tree that is returned is a new reference. */
#ifndef ENGINE_REPLIES_H
#define ENGINE_REPLIES_H

#include "codec/json_dump.h"
#include "engine/game.h"

/* `world` and `epoch`, with which every reply and push begins. */
json_t *reply_head(const struct game *game);
/* A line for the list of worlds; in detail, also the groups, NPCs and overrides. */
json_t *reply_world(const struct game *game, bool detailed);
json_t *reply_why(const struct game *game);

/* This one is written so often that it goes straight to text. */
void reply_to_frame(struct dump *out, const struct game *game, const struct frame *frame,
                    bool duplicate);

#endif
