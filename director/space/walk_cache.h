/*
 * Shortest walks over a mesh. The search from a patch goes only as far as it has been asked, and is
 * kept for the next question. What is kept never changes an answer.
 */
#ifndef DIRECTOR_SPACE_WALK_CACHE_H
#define DIRECTOR_SPACE_WALK_CACHE_H

#include "director/space/fittings.h"

/* The shortest walk from the centre of a search's own patch to that of another. */
struct mesh_walk {
    int patch;
    bool settled;
    double length_m;
    /* The first point that it makes for, and the last that it comes from; NULL if it is straight.
     */
    const struct vec *first, *last;
    const struct vec
        *gateway; /* a point of it a little way out, which tells one way from another */
};

struct walk_cache {
    struct fittings fittings;
    struct list searches; /* in the order of their patches */
};

/* Some of the walks of one search. It is valid until the doors change or the walks age. */
struct walk_ring {
    const struct walk_search *search;
    size_t first, count;
};

void walk_cache_build(struct walk_cache *cache, const struct map *map);
void walk_cache_free(struct walk_cache *cache);
/* For when a door has opened or closed. */
void walk_cache_forget(struct walk_cache *cache);
/* At each decision: drops the searches that nobody has used of late. */
void walk_cache_age(struct walk_cache *cache);

/* NULL if there is no way, or none within `most_m`. It is valid until the next question. */
const struct mesh_walk *walk_cache_find(struct walk_cache *cache, int from, int to, double most_m);
/* The length of such a walk, when it starts and ends at these positions of the two patches. */
double walk_length_m(const struct walk_cache *cache, const struct mesh_walk *walk, int from_patch,
                     struct vec from, struct vec to);
/* The patches whose walks from this one have a length within the span. */
struct walk_ring walk_cache_ring(struct walk_cache *cache, int from, struct span length_m);
int walk_ring_patch(const struct walk_ring *ring, size_t index);

#endif
