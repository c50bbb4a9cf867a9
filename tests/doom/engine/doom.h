/* The engine's own headers, and what the files of this folder share. */
#ifndef TESTS_DOOM_DOOM_H
#define TESTS_DOOM_DOOM_H

#include "tests/doom/engine/engine.h"

/* The engine was compiled without stdbool.h, so its boolean has the size of an int. */
#undef __bool_true_false_are_defined
#undef true
#undef false
#include <d_event.h>
#include <doomstat.h>
#include <p_local.h>

/* The engine exports these, but declares them in no header. */
void P_SpawnPlayer(mapthing_t *start);
extern int prndindex;

static inline fixed_t to_fixed(double units)
{
    return (fixed_t)lround(units * FRACUNIT);
}

static inline double from_fixed(fixed_t units)
{
    return (double)units / FRACUNIT;
}

/* The thing after `thing` in the level, or the first after NULL. One may be removed on the way. */
mobj_t *next_thing(const mobj_t *thing);
/* A body that is in none of the level's lists, for trying a place. */
mobj_t probe_at(mobjtype_t type, struct vec place);
/* Whether it fits where it is. If so, its floorz is set. */
bool probe_fits(mobj_t *probe);

#endif
