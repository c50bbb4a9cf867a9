/* Whether this is a time for a bid at all: overrides, the phase, grace, spacing and back-off. */
#ifndef DIRECTOR_ARBITER_ADMISSION_H
#define DIRECTOR_ARBITER_ADMISSION_H

#include "director/arbiter/bid.h"
#include "director/model/actors.h"

/* Each returns a NULL reason if the way is open. `player` may be NULL for the whole group. */
struct refusal admit_bid(const struct actors *actors, const struct bid *bid);
struct refusal admit_attack(const struct actors *actors, const char *spawner, struct group *group,
                            const struct player *player, bool in_rests);

/* Whether the bid's NPCs may be sent at this member of its group. */
bool admit_target(const struct actors *actors, const struct bid *bid, const struct player *member);
/* Why an override lets nobody come who would attack the player, or with none, the group. */
struct refusal admit_hostility(const struct actors *actors, const char *spawner,
                               const struct group *group, const struct player *player);

#endif
