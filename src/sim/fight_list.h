/* A game's fights as JSON, with the batches of enemies that came to each. */
#ifndef SIM_FIGHT_LIST_H
#define SIM_FIGHT_LIST_H

#include <jansson.h>

#include "sim/sim.h"

void fight_list_append(json_t *fights, const struct sim *sim);
/* Adds to the counts, by name, of the fights that held each encounter, and of the NPCs that fought.
 */
void fight_list_count(const json_t *fights, json_t *encounters, json_t *archetypes);

#endif
