/* The last damage that the game told of for each player, which says who is behind a death. */
#ifndef TELEMETRY_BLOWS_H
#define TELEMETRY_BLOWS_H

#include "director/world.h"

struct blow {
    char player[ID_SIZE];
    char source[ID_SIZE]; /* as the event gave it */
    bool by_enemy;        /* else the source is self, friendly or environment */
    double at_s;
};

extern const struct record blow_record;

/* Keeps a table of the blows that a death in this frame would be put down to. */
void blows_frame(struct list *blows, const struct world *world);

#endif
