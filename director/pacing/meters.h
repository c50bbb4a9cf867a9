/* Threat, intensity and tension, after Daniel Brewer's model for Warframe. */
#ifndef DIRECTOR_PACING_METERS_H
#define DIRECTOR_PACING_METERS_H

#include "director/model/actors.h"

void meters_update(const struct actors *actors, struct scene *scene, struct player *player,
                   double elapsed_s);

/* The share of defences lost to enemies since this moment, within the load's window. */
double meters_lost_since(const struct meters *meters, double moment_s);

/* One NPC's part of the threat to a player. */
double meters_threat_from(const struct meter_rules *rules, struct scene *scene,
                          const struct player *player, const struct npc *npc);

#endif
