/* Orders in the NPCs that are near already, before any are spawned. */
#ifndef DIRECTOR_ARBITER_RECRUIT_H
#define DIRECTOR_ARBITER_RECRUIT_H

#include "director/arbiter/bid.h"

void recruit_for(struct actors *actors, struct scene *scene, struct bid *bid);

#endif
