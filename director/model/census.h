/* The one count of everything that can attack a group, whoever made it, and the limits on it. */
#ifndef DIRECTOR_MODEL_CENSUS_H
#define DIRECTOR_MODEL_CENSUS_H

#include "director/model/npc.h"

struct world;

struct limits {
    struct entry entry;
    int npcs;
    double threat_per_player, threat_on_one_player;
    int types_in_combat;
};

/* Takes in pending spawns throughout. Good for one decision. */
struct census {
    double threat;     /* of all who would attack, within despawn distance */
    double engaged;    /* the cost of those of them who count against the budget */
    struct list types; /* their archetypes' names */
    int fighters;      /* in combat with a member */
    int attackers;     /* fighting, or sent to */
    int npcs;          /* of any kind, for whom this is the nearest group */
    int kept_npcs;     /* those of them that cannot be despawned to make room */
};

/* Why something was not done. `key` is a config key, and `reason` one word for programs. */
struct refusal {
    const char *reason, *key, *message;
};

extern const struct schema limits_schema;

/* Once for each decision, before the census: finds the attackers that are stuck. */
void census_age(struct world *world, double elapsed_s);
void census_take(struct world *world);
void census_add(struct world *world, struct npc *npc);
/* Counts an NPC against the one player whom it attacks. */
void census_send(const struct world *world, const struct npc *npc, struct player *player);

/* The limit that one more such NPC would pass, other than limits.npcs; else a NULL reason. */
struct refusal census_check(struct world *world, const struct npc *newcomer);
/* Whether the group's attackers are past a limit already, as when a crime turns bystanders. */
struct refusal census_check_group(struct world *world, const struct group *group);

#endif
