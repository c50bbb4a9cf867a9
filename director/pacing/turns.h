/*
 * Who is decided for in a frame. Decisions keep a beat in game time, so that the frame rate does
 * not change them. A few groups are all decided for on the beat. Many take turns between beats, so
 * that no frame bears them all, and the beat itself is left for what belongs to no one group.
 */
#ifndef DIRECTOR_PACING_TURNS_H
#define DIRECTOR_PACING_TURNS_H

#include "director/model/actors.h"

enum { TURNS_FROM_GROUPS = 33 };

/* Why a frame brings a decision, whatever its time. */
struct urgency {
    bool scripted, has_new_group;
};

/* Sets the tick's `on_beat`. True if there is anything to decide. */
bool turns_begin(struct actors *actors, struct urgency urgency);
/* Once the groups are up to date: marks and lists those that are due. */
void turns_list_groups(struct actors *actors, struct urgency urgency);
void turns_end(struct actors *actors);

#endif
