/* What the members of a run are told to do while it lasts. */
#ifndef DIRECTOR_STAGING_CONDUCT_H
#define DIRECTOR_STAGING_CONDUCT_H

#include "director/staging/members.h"

/* Sets each member who has nobody to fight on the nearest member of another side. */
void conduct_sides(struct actors *actors, const struct run *run, const char *style);

struct itinerary {
    const struct list *route; /* of struct config_value: names of venues */
    double speed_mps;         /* while it is only a record */
    const char *style;        /* may be NULL */
};

enum journey_state {
    JOURNEY_AFAR,    /* no player is near, so it needs no NPCs */
    JOURNEY_NEAR,    /* its vacancies should be filled */
    JOURNEY_ARRIVED, /* or its route is gone */
};

/* Moves a run along its route: by orders near players, and as a record far from them. */
enum journey_state conduct_journey(const struct spawner *spawner, struct run *run,
                                   const struct itinerary *itinerary, double elapsed_s);
/* Moves a journey that is only a record this far along its route, as after a sleep. */
void conduct_skip(const struct spawner *spawner, struct run *run, const struct list *route,
                  double way_m);

#endif
