/* What the game tells the director. Positions go as they are: the config's "space" converts them.
 */
#ifndef TESTS_DOOM_REPORT_H
#define TESTS_DOOM_REPORT_H

#include <jansson.h>

#include "tests/doom/game/game.h"

#define PLAYER_ID "player"

/* The time, the player and every monster. */
json_t *report_frame(const struct game *game);
json_t *report_event(const struct happening *happening);
/* For a frame's spawn_points. */
json_t *report_spawn_points(struct game *game);
/* A map that holds the level's navigation mesh. */
json_t *report_mesh(const struct game *game);

#endif
