/* The spawners that are built in. */
#ifndef SPAWNERS_REGISTRY_H
#define SPAWNERS_REGISTRY_H

#include "director/arbiter/spawner.h"

/* Ends with NULL. */
extern const struct spawner_kind *const spawner_registry[];

#endif
