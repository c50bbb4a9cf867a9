/* Follows each attacker from where it was put to its player, and learns the level from that. */
#ifndef DIRECTOR_PACING_JOURNEYS_H
#define DIRECTOR_PACING_JOURNEYS_H

#include "director/model/actors.h"

/* At each decision, before the census. */
void journeys_follow(struct actors *actors, struct scene *scene);

#endif
