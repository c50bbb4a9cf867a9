/*
 * How much of the budget is in the field at once. Where luck decides what a wave costs, a large one
 * is a gamble. So a fight opens small, grows while it is short of its height, and eases off near
 * it.
 */
#ifndef DIRECTOR_PACING_PRESSURE_H
#define DIRECTOR_PACING_PRESSURE_H

#include "director/model/actors.h"

/* 0 to 1: how much luck decides in this group's fights. */
double pressure_luck(const struct scene *scene, const struct group *group);
/* The most batches of reinforcements that a fight may get. */
int pressure_top_ups(const struct pacing *pacing, const struct group *group);
/* A gap between batches: the more that luck decides, the nearer to the low end of its range. */
double pressure_gap_s(struct span gap_s, const struct group *group);
/* How large one of the reinforcements may be: 0 is the roster's smallest, and 1 its largest. */
double pressure_size(const struct group *group);
/* What multiplies the budget now. It passes 1 in a fight that has long fallen short. */
double pressure_share(const struct tick *tick, const struct group *group);

#endif
