/* A world as it is stored: in a game's own save file, or as the daemon's checkpoint. */
#ifndef ENGINE_SAVE_H
#define ENGINE_SAVE_H

#include "engine/game.h"

/* Raise this only with a migration from each earlier format. Added fields need neither. */
enum { SAVE_FORMAT = 1 };

/* An opaque ASCII string, without what an `open` drops. The caller frees it. */
char *save_write(const struct game *game);
/* Replaces the game's world. The caller begins a new epoch. */
bool save_load(struct game *game, const char *save, struct fault *fault);

/* All that it takes to go on in the same epoch. */
json_t *checkpoint_write(const struct game *game);
struct game *checkpoint_read(const char *id, const struct config *config, const json_t *json,
                             struct fault *fault);

#endif
