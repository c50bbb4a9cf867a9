/* How an NPC arrives: chooses the way and the place, and gives the command. */
#ifndef DIRECTOR_ARBITER_DELIVERY_H
#define DIRECTOR_ARBITER_DELIVERY_H

#include "director/arbiter/roster.h"

/* Spawns the draft, or transforms an NPC into it. A NULL reason means that it is done. */
struct refusal delivery_send(struct actors *actors, struct scene *scene, struct bid *bid,
                             struct draft *draft);

#endif
