/* Which faction holds each region. It follows from the config and the sites, so is not stored. */
#ifndef DIRECTOR_MODEL_TURF_H
#define DIRECTOR_MODEL_TURF_H

#include "director/model/actors.h"
#include "director/space/region.h"

struct turf {
    char name[NAME_SIZE];
    const struct region *region;
    const char *owner;
    double since_s;
};

/* Gives each region to the faction that the config gives it to. */
void turf_reset(struct actors *actors);
/* Of two handovers of one region, the later stands. The names must be the config's own. */
void turf_hand_over(struct actors *actors, const char *region, const char *faction, double at_s);

/* These give the name of a faction, or "" for none. */
const char *turf_owner_of(const struct actors *actors, const char *region);
/* Where one held region lies within another, the inner one counts. */
const char *turf_owner_at(const struct actors *actors, const struct location *location);

#endif
