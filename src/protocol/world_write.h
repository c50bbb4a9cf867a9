/* A world as games and tools see it. Each function returns a new reference. */
#ifndef PROTOCOL_WORLD_WRITE_H
#define PROTOCOL_WORLD_WRITE_H

#include "director/model/verdict.h"
#include "director/world.h"
#include "json/fault.h"
#include "json/json_out.h"

/* The live commands whose id is above `after`, at most `most` of them. */
json_t *write_commands(const struct world *world, int64_t after, size_t most);
/* The present players' meters; in detail, also where they are and what their group has. */
json_t *write_players(const struct world *world, bool detailed);
json_t *write_groups(const struct world *world);
json_t *write_npcs(const struct world *world);
json_t *write_items(const struct world *world);
json_t *write_turf(const struct world *world);
json_t *write_encounters(const struct world *world);
json_t *write_overrides(const struct world *world);
/* Those that a spawner has taken, and could not carry out yet. */
json_t *write_waiting_overrides(const struct world *world);
/* The latest, at most `most` of them. */
json_t *write_verdicts(const struct world *world, size_t most);
json_t *write_fault(const struct fault *fault);

/* Adds a verdict's keys to an object, but for its considerations. */
void put_verdict(json_t *out, const struct verdict *verdict);

#endif
