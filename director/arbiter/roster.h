/* Chooses each next NPC of a bid, from its roster or its fixed members. */
#ifndef DIRECTOR_ARBITER_ROSTER_H
#define DIRECTOR_ARBITER_ROSTER_H

#include "director/arbiter/bid.h"

/* The next NPC, not yet placed. */
struct draft {
    struct npc npc;
    struct player *player; /* whom it is placed near */
    struct decision decision;
    struct head_count *member;
    bool leads_climax;
};

/* A NULL reason means that `draft` is filled. */
struct refusal roster_next(const struct actors *actors, struct scene *scene, struct bid *bid,
                           struct draft *draft);
/* The same for one of the cast. */
struct refusal roster_draft(const struct actors *actors, const struct bid *bid,
                            const char *archetype, struct draft *draft);
void draft_become(const struct rules *rules, struct draft *draft, const char *archetype);
/* The situation in which the draft is chosen and placed. Only the first one is explained. */
struct situation draft_situation(const struct actors *actors, struct scene *scene, struct bid *bid,
                                 const struct draft *draft);

/* Books a draft that has been commanded. */
void roster_commit(const struct actors *actors, struct scene *scene, struct bid *bid,
                   const struct draft *draft);

/* Gives the bid an encounter id, if it has none yet. */
void roster_name(struct actors *actors, struct bid *bid);

#endif
