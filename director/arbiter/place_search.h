/* One search for a place: judging each candidate by the rules, and drawing among those that pass.
 */
#ifndef DIRECTOR_ARBITER_PLACE_SEARCH_H
#define DIRECTOR_ARBITER_PLACE_SEARCH_H

#include "director/arbiter/placement.h"
#include "director/model/actors.h"

/* The rules in the order of their checking. The last that any place reached is the one to blame. */
enum obstacle {
    NO_PLACE,
    OFF_MESH,
    TOO_FAR,
    NO_GROUND,
    NO_SPAWN_REGION,
    TOO_NEAR,
    WRONG_VIEW,
    VETOED,
    OCCUPIED,
    NO_OBSTACLE,
};

struct search {
    const struct place_request *request;
    const struct rules *rules;
    const struct actors *actors;
    struct scene *scene;
    struct tick *tick;
    const struct mesh *mesh;     /* NULL unless places must lie on it */
    const double *trail_walks_m; /* to each walked place; NULL on a mesh or on open ground */
    bool keeps_to_way;
    struct draw draw;
    struct place best;
    int found;
    enum obstacle furthest;
    const char *veto_key;
};

struct search search_begin(const struct place_request *request);
/* Checks the hard rules with `margin_m` to spare, and sets the place's radius to what is left. */
enum obstacle search_check(struct search *search, struct place *place, double margin_m);
/* Enters the place in the draw, if it passes. */
enum obstacle search_try(struct search *search, struct place place, double margin_m);
/* Notes in the request's factors how the place was weighed. */
void search_note_factors(const struct search *search, const struct place *place);
/* Why nothing was found. */
struct refusal search_explain(const struct search *search);

#endif
