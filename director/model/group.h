/* Players who are near each other share one arc and one budget. */
#ifndef DIRECTOR_MODEL_GROUP_H
#define DIRECTOR_MODEL_GROUP_H

#include "director/model/census.h"
#include "director/pacing/arc.h"

struct group_rules {
    struct entry entry;
    double merge_distance_m, split_distance_m;
};

/* How one spawner has fared with one group. */
struct spawner_history {
    char spawner[WORD_SIZE];
    double granted_s;
    int failures; /* batches of spawns that failed in a row */
    double failed_s, retry_s;
    char failure[NAME_SIZE];
};

struct group {
    char id[WORD_SIZE];
    struct arc_state arc;
    struct list spawner_histories;
    double landed_s; /* the last large encounter */
    char landed_by[WORD_SIZE];
    double attacked_s;     /* the last attack of any size */
    char theme[NAME_SIZE]; /* what that attack provoked */
    double room_asked_s;   /* when NPCs were last despawned to make room for this group */

    /* Rebuilt for each frame or decision. */
    struct list members; /* those who are present; never empty in world.live_groups */
    const struct phase *phase;
    struct census census;
    double budget;
    const char *promised_by; /* the config key of what is about to give the group a fight */
};

extern const struct schema group_schema;
extern const struct record group_record;

/* Links players and groups by their ids, and gives a group to whoever has none. */
void groups_bind(struct world *world);
/* Splits and merges groups as their members have moved. */
void groups_update(struct world *world);
void group_free(struct group *group);

/* The member whose intensity is highest. */
struct player *group_lead(const struct group *group);
struct situation group_situation(struct world *world, const struct group *group);
struct spawner_history *group_history(struct group *group, const char *spawner);

#endif
