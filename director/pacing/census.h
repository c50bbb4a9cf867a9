/* The one count of everything that can attack a group, whoever made it. */
#ifndef DIRECTOR_PACING_CENSUS_H
#define DIRECTOR_PACING_CENSUS_H

#include "director/model/actors.h"

/* How one NPC stands to one group. */
struct bearing {
    double distance_m;
    double walk_m; /* from the nearest member whom it would attack */
    bool would_attack, fights, sent;
};

/* Once for each decision, before the census: finds the attackers that are stuck. */
void census_age(const struct actors *actors, double elapsed_s);
void census_take(const struct actors *actors);
void census_add(const struct actors *actors, struct npc *npc);
/* Once some of those whom it has counted have been given other orders. */
void census_recount(const struct actors *actors, struct group *group);
void census_recount_about(const struct actors *actors, const struct npc *npc);
/* For one of a cast, whose spawn is unmade. */
void census_remove(const struct actors *actors, const struct npc *npc);
/* Counts an NPC against the one player whom it attacks. */
void census_send(const struct rules *rules, const struct npc *npc, struct player *player);

/* In order of id, and among others: the groups that the NPC is near, fights or was sent at. */
struct list census_groups_about(const struct actors *actors, const struct npc *npc);
struct bearing census_bearing(const struct actors *actors, const struct npc *npc,
                              const struct group *group);
bool census_has_type(const struct census *census, const char *name);

/* While a transform is on its way, the NPC counts as the worse of the two. */
const struct archetype *census_worse_self(const struct rules *rules, const struct npc *npc);

#endif
