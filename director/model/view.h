/* What the players can see. In doubt, they can. */
#ifndef DIRECTOR_MODEL_VIEW_H
#define DIRECTOR_MODEL_VIEW_H

#include "director/model/npc.h"

struct world;

/* Whether anything within `radius_m` of the spot is in some player's view. */
bool view_watches(const struct world *world, const struct location *location, double radius_m);
/* Whether a player would notice this NPC vanish. */
bool view_shows(const struct world *world, const struct npc *npc);

#endif
