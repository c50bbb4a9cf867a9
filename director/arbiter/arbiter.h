/*
 * The management layer, after Aaron Canary's account of Saints Row: one arbiter sees all bids and
 * everything that can attack a group, and grants within one budget.
 */
#ifndef DIRECTOR_ARBITER_ARBITER_H
#define DIRECTOR_ARBITER_ARBITER_H

struct world;

/* Grants what it can of world.bids, gives each a verdict, and hands it back to its spawner. */
void arbiter_settle(struct world *world);

#endif
