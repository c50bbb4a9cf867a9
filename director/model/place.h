/* A place that is being weighed for a spawn, or has been chosen for one. */
#ifndef DIRECTOR_MODEL_PLACE_H
#define DIRECTOR_MODEL_PLACE_H

#include "director/model/frame.h"
#include "director/space/nav_graph.h"

struct place {
    struct location location;
    double radius_m;      /* how far the game may stray from it and break no rule */
    double walk_m;        /* from the centre of the search */
    struct vec approach;  /* the direction from which a walk from it comes to that centre */
    bool trodden;         /* the very spot where someone has stood */
    bool offered;         /* one of the game's spawn points */
    bool visible, hidden; /* the game says that a player can see it, or that none can */
    const struct point_report *reported;
    const struct map_point *mapped;
};

/* What the places of a wave so far ask of the next. */
struct wave_shape {
    double walk_m;          /* so that they arrive together */
    struct list approaches; /* of struct vec: the ways in that are taken */
};

/* A stretch that a player is about to cover. */
struct way {
    struct vec from, to;
    double stray_m;  /* how far beside it a place still lies on it */
    const char *key; /* the config key to blame if there is no place at all */
};

bool place_has_tag(const struct place *place, const char *tag);
/* Whether nothing vouches for its ground. */
bool place_is_guess(const struct place *place);
/* How many may be put at it together. */
int place_capacity(const struct place *place);

#endif
