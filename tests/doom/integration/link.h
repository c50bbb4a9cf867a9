/* The game's link to the director. Start reading here: the game calls only these functions. */
#ifndef TESTS_DOOM_LINK_H
#define TESTS_DOOM_LINK_H

#include "tests/doom/game/game.h"
#include "tests/doom/integration/client.h"

/* What the game tells the director of its level, beyond which spawns failed. */
enum help { HELP_NONE, HELP_POINTS, HELP_MESH };

struct link {
    struct game *game;
    struct client *client;
    enum help help;
    int warnings; /* how many the daemon has sent */
};

/* These return false if the daemon refuses or does not answer; see client_error. */

/* Once the level is loaded. `link` has its game and help. */
bool link_open(struct link *link, const char *url, const char *world, int seed);
/* After each step of the game. */
bool link_step(struct link *link);

void link_close(struct link *link);

#endif
