/* Scripted control. An override waits for the next frame, since only frames bring decisions. */
#ifndef DIRECTOR_MODEL_OVERRIDE_H
#define DIRECTOR_MODEL_OVERRIDE_H

#include "director/model/census.h"

enum override_action {
    OVERRIDE_SUSPEND,
    OVERRIDE_RESUME,
    OVERRIDE_SET_PHASE,
    OVERRIDE_SET_NOTORIETY,
    OVERRIDE_SET_DIFFICULTY,
    OVERRIDE_START_ENCOUNTER,
};

extern const char *const override_words[];

struct override {
    enum override_action action;
    char player[ID_SIZE];    /* empty for all */
    char spawner[NAME_SIZE]; /* empty for all */
    char name[NAME_SIZE];    /* the phase or the encounter */
    double value;
    double left_s; /* game time; given as 0, it takes the default for its action */
    bool begun;
};

extern const struct record override_record;

/* Queues the override, or changes nothing and says why; the refusal's key is the faulty field. */
struct refusal overrides_add(struct world *world, const struct override *override);
/* Ends those whose time is up. */
void overrides_age(struct world *world, double elapsed_s);
/* Begins those that wait; true if there were any. */
bool overrides_begin(struct world *world);

bool override_covers(const struct override *override, const struct player *player);
/* Whether the spawner may send nothing to this player; with no player, to any in the group. */
bool overrides_suspend(const struct world *world, const char *spawner, const struct group *group,
                       const struct player *player);
bool overrides_hold_phase(const struct world *world, const struct group *group);
/* For one spawner's bids, or with a NULL spawner, for the player's budget. */
double overrides_difficulty(const struct world *world, const struct player *player,
                            const char *spawner);

#endif
