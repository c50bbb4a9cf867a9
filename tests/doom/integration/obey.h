/* What the game does at the director's word. */
#ifndef TESTS_DOOM_OBEY_H
#define TESTS_DOOM_OBEY_H

#include <jansson.h>

#include "tests/doom/game/game.h"

/* Returns an event for the director if the command failed, and otherwise NULL. */
json_t *obey(struct game *game, const json_t *command);

#endif
