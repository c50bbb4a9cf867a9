/* NPCs of enemy factions who meet, and the allies who take on the players' enemies. */
#ifndef DIRECTOR_PACING_FEUDS_H
#define DIRECTOR_PACING_FEUDS_H

#include "director/model/actors.h"

/*
 * Once for each decision, before the census. Orders enemies who meet to fight each other, and works
 * out who fights whom where the game reports no targets.
 */
void feuds_update(struct actors *actors);

#endif
