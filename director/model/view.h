/* What the players can see. Where that is unclear, they are taken to see it. */
#ifndef DIRECTOR_MODEL_VIEW_H
#define DIRECTOR_MODEL_VIEW_H

#include "director/model/actors.h"

/* Whether anything within `radius_m` of the spot is in some player's view. */
bool view_watches(const struct actors *actors, const struct location *location, double radius_m);
/* The same, as if there were no walls. */
bool view_faces(const struct actors *actors, const struct location *location, double radius_m);
/* Whether the mesh hides the spot from every player, whichever way they face. */
bool view_is_walled_off(const struct actors *actors, const struct location *location);
/* Whether a player would notice something vanish from this spot, or this NPC vanish. */
bool view_shows_spot(const struct actors *actors, const struct location *location);
bool view_shows(const struct actors *actors, const struct npc *npc);

#endif
