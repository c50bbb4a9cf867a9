/* Warnings about places that lie off the map's mesh. */
#ifndef DIRECTOR_LINT_GROUND_H
#define DIRECTOR_LINT_GROUND_H

#include "director/space/map.h"

/* For an entry's `pos`. One in an `area` that the map lacks is in an interior, and passes. */
void advise_ground(const struct map *map, const struct entry *entry, struct vec pos,
                   const char *area, struct findings *findings);
void advise_map(const void *section, const struct rules *rules, struct findings *findings);

#endif
