/* Who makes up a bid: how much it gets, whom it recruits, and each next NPC. */
#ifndef DIRECTOR_ARBITER_ROSTER_H
#define DIRECTOR_ARBITER_ROSTER_H

#include "director/arbiter/bid.h"

/* Sets what the bid asks and has room for. Returns about how many NPCs that is. */
int roster_size(struct world *world, struct bid *bid);

/* Orders in the fitting NPCs that are near already. */
void roster_recruit(struct world *world, struct bid *bid);

/* The next NPC, not yet placed. */
struct draft {
    struct npc npc;
    struct player *player; /* whom it is placed about */
    struct decision decision;
    struct head_count *member;
};

/* A NULL reason means that `draft` is filled. */
struct refusal roster_next(struct world *world, struct bid *bid, struct draft *draft);
void draft_become(const struct world *world, struct draft *draft, const char *archetype);
/* Books a draft that has been commanded. */
void roster_commit(struct world *world, struct bid *bid, const struct draft *draft);

/* Gives the bid an encounter id, if it has none yet. */
void roster_name(struct world *world, struct bid *bid);

#endif
