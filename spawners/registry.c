#include "spawners/registry.h"

#define SPAWNERS(X) X(notoriety) X(ambient) X(flashpoint) X(supply)

#define DECLARE(name) extern const struct spawner_kind name##_spawner;
SPAWNERS(DECLARE)

#define ADDRESS(name) &name##_spawner,
const struct spawner_kind *const spawner_registry[] = {SPAWNERS(ADDRESS) NULL};
