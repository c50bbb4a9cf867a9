/* How much a bid gets: by the budget, and by the forecast of the fight that it would make. */
#ifndef DIRECTOR_ARBITER_SIZING_H
#define DIRECTOR_ARBITER_SIZING_H

#include "director/arbiter/bid.h"

/* Sets how much threat the bid asks for and may have. Returns roughly how many NPCs that is. */
int sizing_open(const struct actors *actors, struct scene *scene, struct bid *bid);
/* The member whose turn it is, by their own share of the budget; NULL if nobody can take more. */
struct player *sizing_next_target(const struct actors *actors, const struct bid *bid);
/* The member who has the largest budget, of those who may be attacked. */
struct player *sizing_strongest(const struct actors *actors, const struct bid *bid);

/* An NPC that a paced bid might send. */
struct candidate {
    const struct archetype *archetype;
    const struct player *target;
    double distance_m; /* 0 if it has yet to be placed */
    bool recruited;    /* it counts against the budget already */
    bool leads_climax; /* it may cost more than the budget, if the forecast allows */
    double strength;   /* 0 for as authored */
};

/* Why it would be too much. The reason is NULL if it fits. */
struct refusal sizing_check(const struct actors *actors, struct scene *scene, struct bid *bid,
                            struct candidate candidate);

/* The same for the whole of a cast, which waits for room but is never cut down. */
struct refusal sizing_check_cast(const struct actors *actors, struct scene *scene, struct bid *bid);

/* Books an NPC that has been sent. */
void sizing_commit(const struct actors *actors, struct scene *scene, struct bid *bid,
                   struct candidate candidate);
/* Whether one more NPC of this kind fits in what is left of the group's budget. */
bool sizing_leaves_room(const struct rules *rules, const struct bid *bid,
                        const struct archetype *archetype);

#endif
