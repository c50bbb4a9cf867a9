/* Scripted control. An override waits for the next frame, since only frames bring decisions. */
#ifndef DIRECTOR_MODEL_OVERRIDE_H
#define DIRECTOR_MODEL_OVERRIDE_H

#include "director/model/actors.h"

enum override_action {
    OVERRIDE_SUSPEND,
    OVERRIDE_RESUME,
    OVERRIDE_SET_PHASE,
    OVERRIDE_SET_NOTORIETY,
    OVERRIDE_SET_DIFFICULTY,
    OVERRIDE_START_ENCOUNTER,
    OVERRIDE_SUSPEND_ATTACKS,
    OVERRIDE_SET_STORY,
    OVERRIDE_CANCEL,
};

extern const char *const override_words[];

struct override {
    enum override_action action;
    char player[ID_SIZE];    /* empty for all */
    char spawner[NAME_SIZE]; /* empty for all */
    char name[NAME_SIZE];    /* the phase or the encounter */
    char track[NAME_SIZE];   /* of notoriety; empty for all */
    double value;
    bool has_pos; /* where an encounter is to be */
    struct vec pos;
    double left_s; /* game time; given as 0, it takes the default for its action */
    bool begun;

    /* These matter only as it is taken in, and are not stored. */
    const struct story *story;
    enum override_action cancels;
};

extern const struct record override_record;

/* Queues an override that has been checked, and ends those that it replaces. */
void overrides_keep(struct actors *actors, const struct override *override);

/* Ends those that a cancel names; false if there are none. */
bool overrides_cancel(struct actors *actors, const struct override *cancel);
/* The first with this action, or NULL. */
struct override *overrides_find(const struct actors *actors, enum override_action action);

/* Ends those whose time is up. */
void overrides_age(struct actors *actors, double elapsed_s);

bool override_covers(const struct override *override, const struct player *player);
bool override_covers_group(const struct override *override, const struct group *group);
bool override_names_spawner(const struct override *override, const char *spawner);

/* Whether the spawner may send nothing to this player; with no player, to any in the group. */
bool overrides_suspend(const struct actors *actors, const char *spawner, const struct group *group,
                       const struct player *player);
/* The same for attacks, which either kind of suspension holds back. */
bool overrides_suspend_attacks(const struct actors *actors, const char *spawner,
                               const struct group *group, const struct player *player);
bool overrides_hold_phase(const struct actors *actors, const struct group *group);
/* For one spawner's bids, or with a NULL spawner, for the player's budget. */
double overrides_difficulty(const struct actors *actors, const struct player *player,
                            const char *spawner);

#endif
