/* The life of a fight: the height that it is given, when it is done, and the rest that it earns. */
#ifndef DIRECTOR_PACING_FIGHT_H
#define DIRECTOR_PACING_FIGHT_H

#include "director/model/actors.h"

/* A peak this near to the height is as good as on it. */
#define HEIGHT_TOLERANCE 0.1

/* Sets the group's target, and begins or ends its fight. It comes after the census. */
void fight_update(struct actors *actors, struct scene *scene, struct group *group);
/* On every frame, since a peak can fall between decisions. */
void fight_note_peak(struct group *group);
/* The group is entering this phase. */
void fight_enter_phase(struct group *group, const struct phase *phase);

static inline bool fight_is_on(const struct group *group)
{
    return group->fight.began_s > 0;
}

#endif
