/* Players who are near each other share one arc and one budget. */
#ifndef DIRECTOR_MODEL_GROUP_H
#define DIRECTOR_MODEL_GROUP_H

#include "director/base/tick.h"
#include "director/model/player.h"

/* How one spawner has fared with one group. */
struct spawner_history {
    char spawner[WORD_SIZE];
    double granted_s;
    int failures; /* batches of spawns that failed in a row */
    double failed_s, retry_s;
    char failure[NAME_SIZE];
};

struct actors;

struct arc_state {
    char phase[NAME_SIZE];
    double entered_s;
    double length_share; /* where in their ranges the phase's min_s and max_s fall this time */
    double fought_s;     /* when anyone last fought a member */
    bool cue_due;
    /* These count from the end of the last rest. */
    double peak_intensity;
    int wins;
    int kills; /* since the last win */
};

/* The fight that is on, or else the last one. pacing/fight.h moves it. */
struct fight_state {
    double began_s;      /* 0 once it is over */
    double story_height; /* what the story asked for when it began */
    double peak;
    double rest_s; /* the quiet that should follow it */
    int top_ups;
    double cued_s;     /* when the game was last told of reinforcements */
    bool done;         /* it has reached its height, or cannot */
    bool steered;      /* the director opened it, with a batch of its own sizing */
    bool winding_down; /* a rest has begun since it did */
};

/* Every count includes pending spawns. It is valid for one decision. */
struct census {
    struct list concerned; /* the NPCs that are near, are its own, or fight or were sent at it */
    double threat;         /* of all who would attack, within despawn distance */
    double engaged;        /* the cost of those of them who count against the budget */
    double allied;         /* the threat of the allies who are near enough to help */
    struct list types;     /* their archetypes' names */
    int fighters;          /* in combat with a member */
    int attackers;         /* fighting, or sent to */
    int npcs;              /* of any kind, for whom this is the nearest group */
    int kept_npcs;         /* those of them that cannot be despawned to make room */
};

struct group {
    char id[WORD_SIZE];
    struct arc_state arc;
    struct fight_state fight;
    struct list spawner_histories;
    double landed_s; /* the last large encounter */
    char landed_by[WORD_SIZE];
    double attacked_s;     /* the last attack of any size */
    char theme[NAME_SIZE]; /* what that attack provoked */
    double owed_s;         /* when a spawner last said that it owes this group an answer */
    double warned_s;       /* when a spawner last said that an attack it has warned of is coming */
    double room_asked_s;   /* when NPCs were last despawned to make room for this group */
    double decided_s;      /* 0 for a group that is new, or has come back */

    /* Rebuilt for each frame or decision. */
    struct list members;          /* those who are present; never empty in actors.live_groups */
    struct list option_histories; /* the table of each of them */
    bool due;                     /* it is being decided for */
    bool remembered;              /* a player belongs to it, present or not */
    bool taken;                   /* by a cluster of players, while groups are updated */
    const struct phase *phase;
    struct census census;
    double budget;
    double support;          /* how much more it can take on with its allies, as a share */
    double luck;             /* 0 to 1: how much chance decides what a wave costs it */
    double target;           /* the height of the fight that is on, or of the next */
    double story_position;   /* at the last decision; not stored */
    double story_height;     /* what the story alone asks of it, before difficulty and styles */
    double next_target;      /* of the fight after the one that is on */
    bool rested;             /* the quiet after the last fight has lasted long enough */
    bool out_of_reach;       /* it will fall short, and no more can be sent */
    bool falls_short;        /* the fight that is on is not expected to reach its height */
    const char *promised_by; /* the config key of what is about to give the group a fight */
};

extern const struct record group_record;

/* Finds the group's phase by name; a new group, or one whose phase is gone, starts the arc. */
void group_bind_phase(const struct rules *rules, const struct tick *tick, struct group *group);

/* Links players and groups by their ids, and gives a group to whoever has none. */
void groups_bind(struct actors *actors);
/* Splits and merges groups as their members have moved. */
void groups_update(struct actors *actors);
void group_free(struct group *group);

/* When the group was last decided for. These three go by the beat if it is NULL. */
static inline double group_decided_s(const struct tick *tick, const struct group *group)
{
    return group && group->decided_s > 0 ? group->decided_s : tick->decided_s;
}

static inline double group_elapsed_s(const struct tick *tick, const struct group *group)
{
    return tick->clock_s - group_decided_s(tick, group);
}

static inline bool group_is_due(const struct tick *tick, const struct group *group)
{
    return group ? group->due : tick->on_beat;
}

/* The member whose intensity is highest. */
struct player *group_lead(const struct group *group);
struct spawner_history *group_history(struct group *group, const char *spawner);

#endif
