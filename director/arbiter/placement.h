/* Finding a place for one spawn or item. */
#ifndef DIRECTOR_ARBITER_PLACEMENT_H
#define DIRECTOR_ARBITER_PLACEMENT_H

#include "director/base/refusal.h"
#include "director/model/place.h"
#include "director/rules/delivery.h"

/* What may be left of min_distance_m, where the director adapts it. */
#define PLACEMENT_LEAST_SHARE 0.4

struct place_request {
    struct situation situation;
    struct location center;
    double inner_m, outer_m; /* from the centre */
    double keep_m;           /* from every player, now and until the spawn arrives */
    struct span depth;       /* the shares of that ring to try first; zeroes for all of it */
    enum view_rule view;
    bool about_player; /* the centre is a player, and the distances are those of placement or a
                          delivery */
    bool adapts;       /* known ground nearer than the ring will do, if there is none within it */
    const struct wave_shape *wave; /* may be NULL */
    bool on_road;                  /* where the map has roads */
    const struct list *prefer[2];  /* considerations besides placement.prefer; may be NULL */
    const struct place *beside;    /* a squad mate to stay near; may be NULL */
    /* Set for what is meant to be found. It goes on the way if it can, and placement.prefer, which
     * is about enemies, does not apply. */
    const struct way *way;
};

/* A NULL reason means that `place` is filled. */
struct refusal placement_find(const struct place_request *request, struct place *place);

/* The same for one given position, which only the hard rules can refuse. */
struct refusal placement_check(const struct place_request *request, struct vec pos,
                               struct place *place);

#endif
