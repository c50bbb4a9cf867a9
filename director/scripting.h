/* Scripted control: takes overrides in, and begins them. model/override.h says what is in force. */
#ifndef DIRECTOR_SCRIPTING_H
#define DIRECTOR_SCRIPTING_H

#include "director/base/refusal.h"
#include "director/model/override.h"
#include "director/world.h"

/* Queues the override, or changes nothing and says why; the refusal's key is the faulty field. */
struct refusal overrides_add(struct world *world, const struct override *override);

/* Begins those that wait; true if there were any. */
bool overrides_begin(struct world *world);

/* Goes back to the config's story, if the override that gave another has ended. */
void overrides_end_story(struct world *world);

/* Appends the overrides that spawners have taken and could not carry out yet. */
void overrides_list_waiting(const struct world *world, struct arena *arena, struct list *waiting);

#endif
