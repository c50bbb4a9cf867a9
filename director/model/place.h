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

/* A stretch that a player is about to cover. */
struct way {
    struct vec from, to;
    double stray_m;  /* how far beside it a place still lies on it */
    const char *key; /* the config key to blame if there is no place at all */
};

bool place_has_tag(const struct place *place, const char *tag);

#endif
