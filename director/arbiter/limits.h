/* Holds each spawn to the limits on threat and on kinds of enemy. npc_cap.h has limits.npcs. */
#ifndef DIRECTOR_ARBITER_LIMITS_H
#define DIRECTOR_ARBITER_LIMITS_H

#include "director/base/refusal.h"
#include "director/model/actors.h"

/* The limit, other than limits.npcs, that this NPC would pass. The reason is NULL if none. */
struct refusal limits_check(const struct actors *actors, const struct npc *newcomer);

/* Whether the group's attackers are past a limit already, as when a crime turns bystanders. */
struct refusal limits_check_group(const struct rules *rules, struct tick *tick,
                                  const struct group *group);

#endif
