/* Finding a place for one spawn. */
#ifndef DIRECTOR_ARBITER_PLACEMENT_H
#define DIRECTOR_ARBITER_PLACEMENT_H

#include "director/choice/reasoner.h"
#include "director/model/census.h"
#include "director/space/place_memory.h"

enum view_rule { VIEW_HIDDEN, VIEW_ANY, VIEW_SEEN };

struct placement {
    struct entry entry;
    double min_distance_m, max_distance_m, despawn_distance_m, radius_m, view_degrees, arrival_s;
    int squad_size;
    struct list prefer;
    const struct choice *delivery;
    struct memory_rules memory;
};

struct place {
    struct location location;
    double radius_m; /* how far the game may stray from it and break no rule */
    bool offered;    /* one of the game's spawn points */
    bool visible;    /* the game says that a player can see it */
    const struct point_report *reported;
    const struct map_point *mapped;
};

struct place_request {
    struct situation situation;
    struct location center;
    double inner_m, outer_m; /* from the centre */
    double keep_m;           /* from every player, now and until the spawn arrives */
    struct span depth;       /* the shares of that ring to try first; zeroes for all of it */
    enum view_rule view;
    bool on_road;                 /* where the map has roads */
    const struct list *prefer[2]; /* considerations besides placement.prefer; may be NULL */
    const struct place *beside;   /* a squad mate to stay near; may be NULL */
};

extern const struct schema placement_schema;
extern const char *const view_words[];

/* A NULL reason means that `place` is filled. */
struct refusal placement_find(const struct place_request *request, struct place *place);

/* The same for one given position, which only the hard rules can refuse. */
struct refusal placement_check(const struct place_request *request, struct vec pos,
                               struct place *place);

bool place_has_tag(const struct place *place, const char *tag);

#endif
