/* Granting a bid for an item: finding its place, and commanding it. */
#ifndef DIRECTOR_ARBITER_STOCKING_H
#define DIRECTOR_ARBITER_STOCKING_H

#include "director/arbiter/bid.h"
#include "director/model/actors.h"

/* A NULL reason means that the item is commanded, and is in the bid's result. */
struct refusal stocking_place(struct actors *actors, struct scene *scene, struct bid *bid);

#endif
