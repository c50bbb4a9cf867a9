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

#endif
