/* Lets considerations read what is known of a player, a group and a place. */
#ifndef DIRECTOR_MODEL_SITUATION_H
#define DIRECTOR_MODEL_SITUATION_H

#include "director/model/actors.h"

struct situation situation_of(const struct actors *actors, struct scene *scene,
                              const struct group *group, const struct player *player);
/* The same, about the group's lead. */
struct situation group_situation(const struct actors *actors, struct scene *scene,
                                 const struct group *group);

#endif
