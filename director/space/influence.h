/* Influence on the map's graph: it spreads along open links, and fades with time. */
#ifndef DIRECTOR_SPACE_INFLUENCE_H
#define DIRECTOR_SPACE_INFLUENCE_H

#include "director/space/nav_graph.h"

struct influence {
    char area[NAME_SIZE];
    double danger;  /* 0 to 1: players were hurt or killed here, or near */
    double heading; /* 0 to 1: a player is coming this way */
};

extern const struct record influence_record;

/* Makes the table hold one influence for each area of the map, in the same order. */
void influence_bind(struct list *influences, const struct map *map);
void influence_add_danger(struct list *influences, const struct location *location, double amount);
void influence_fade(struct list *influences, const struct map *map, double elapsed_s);
/* Marks the neighbouring area that lies most nearly along a player's way. */
void influence_mark_heading(struct list *influences, const struct nav_graph *graph,
                            const struct location *from, struct vec velocity);
void influence_spread(struct list *influences, const struct nav_graph *graph);
struct influence influence_at(const struct list *influences, const struct location *location);

#endif
