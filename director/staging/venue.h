/* Where a run takes place, and the zones in which its members appear. */
#ifndef DIRECTOR_STAGING_VENUE_H
#define DIRECTOR_STAGING_VENUE_H

#include "director/arbiter/spawner.h"

struct venue {
    struct location center;
    double radius_m;
};

/* The region of this name, or else the area of the map. False if there is neither. */
bool venue_find(const struct rules *rules, const struct nav_graph *graph, const char *name,
                struct venue *venue);
/* A spot for a scene: out of view, and on the player's way if that can be. */
struct refusal venue_ahead(const struct spawner *spawner, const struct player *player,
                           const struct choice *delivery, const struct list *prefer,
                           struct location *spot);

/* Side by side, about one spot. */
struct zone zone_at(const struct location *spot);
/* Outside a venue, to close in on it. */
struct zone zone_outside(const struct rules *rules, const struct venue *venue);

#endif
