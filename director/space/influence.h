/* Influence on the map's graph: it spreads along open links, and fades with time. */
#ifndef DIRECTOR_SPACE_INFLUENCE_H
#define DIRECTOR_SPACE_INFLUENCE_H

#include "director/space/nav_graph.h"

struct world;

struct influence {
    char area[NAME_SIZE];
    double danger;  /* 0 to 1: players were hurt or killed here, or near */
    double heading; /* 0 to 1: a player is coming this way */
};

extern const struct record influence_record;

/* Gives the world one influence for each area of its map, in the same order. */
void influence_bind(struct world *world);
void influence_add_danger(struct world *world, const struct location *location, double amount);
void influence_spread(struct world *world, double elapsed_s);
struct influence influence_at(const struct world *world, const struct location *location);

#endif
