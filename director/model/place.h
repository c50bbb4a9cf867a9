/* A place that is being weighed for a spawn, or has been chosen for one. */
#ifndef DIRECTOR_MODEL_PLACE_H
#define DIRECTOR_MODEL_PLACE_H

#include "director/model/frame.h"
#include "director/space/nav_graph.h"

struct place {
    struct location location;
    double radius_m; /* how far the game may stray from it and break no rule */
    bool offered;    /* one of the game's spawn points */
    bool visible;    /* the game says that a player can see it */
    const struct point_report *reported;
    const struct map_point *mapped;
};

bool place_has_tag(const struct place *place, const char *tag);

#endif
