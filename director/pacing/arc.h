/* The dramatic arc: a list of phases, through which each group goes round. */
#ifndef DIRECTOR_PACING_ARC_H
#define DIRECTOR_PACING_ARC_H

#include "director/model/actors.h"

void arc_enter(struct tick *tick, struct group *group, const struct phase *phase);
void arc_advance(struct actors *actors, struct scene *scene, struct group *group);
/* Goes to the start of the arc's first rest, if it has one. */
void arc_begin_rest(const struct actors *actors, struct group *group);

#endif
