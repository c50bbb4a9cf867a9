/*
 * A stand-in for a game that sends a great deal of one thing, and carries out no command. Its
 * players stand far apart on a square, and its NPCs and items are shared out among them.
 */
#ifndef TESTS_DAEMON_FLOOD_GAME_H
#define TESTS_DAEMON_FLOOD_GAME_H

#include <stdbool.h>
#include <stddef.h>

/* Fill in the first part, and zero the rest. */
struct flood_game {
    int players, npcs, items, events; /* in each frame; it needs at least one player */
    int event_type;                   /* an enum event_type, or FLOOD_EVERY_EVENT */
    int sites, archetypes, areas;     /* that its config adds to the city; each area has a door */
    double step_s;
    int fresh_every;    /* all names and ids but p0's change after so many frames; 0 for never */
    bool keeps_players; /* but then the players' do not */

    long long frames, ack;
    char *text;
    size_t length;
};

enum { FLOOD_EVERY_EVENT = -1 };

/* Each text is good until the next call of either. */
const char *flood_game_config(struct flood_game *game);
const char *flood_game_next_frame(struct flood_game *game);
/* Acknowledges the commands in a reply's body. */
void flood_game_hear(struct flood_game *game, const char *reply);
void flood_game_free(struct flood_game *game);

#endif
