/* Sends the cast of a bid: all of it, or nobody. */
#ifndef DIRECTOR_ARBITER_CAST_H
#define DIRECTOR_ARBITER_CAST_H

#include "director/arbiter/bid.h"

/* Writes each NPC's id into its part. A NULL reason means that all were sent. */
struct refusal cast_send(struct actors *actors, struct scene *scene, struct bid *bid);

#endif
