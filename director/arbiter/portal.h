/* A portal bids for what it emits, in the name of the spawner that opened it. */
#ifndef DIRECTOR_ARBITER_PORTAL_H
#define DIRECTOR_ARBITER_PORTAL_H

#include "director/arbiter/bid.h"
#include "director/model/actors.h"

void portals_bid(struct actors *actors, const struct list *spawners);
void portal_settle(const struct rules *rules, struct tick *tick, const struct bid *bid);

#endif
