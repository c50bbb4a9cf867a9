/* A portal bids for what it emits, in the name of the spawner that opened it. */
#ifndef DIRECTOR_ARBITER_PORTAL_H
#define DIRECTOR_ARBITER_PORTAL_H

#include "director/arbiter/bid.h"

void portals_bid(struct world *world);
void portal_settle(struct world *world, const struct bid *bid);

#endif
