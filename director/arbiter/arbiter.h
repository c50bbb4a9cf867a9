/*
 * The management layer, after Aaron Canary's account of Saints Row: one arbiter sees all bids and
 * everything that can attack a group, and grants within one budget.
 */
#ifndef DIRECTOR_ARBITER_ARBITER_H
#define DIRECTOR_ARBITER_ARBITER_H

#include "director/model/actors.h"

/* Grants what it can of the bids, gives each a verdict, and hands it back to its spawner. */
void arbiter_settle(struct actors *actors, struct scene *scene, const struct list *bids);

#endif
