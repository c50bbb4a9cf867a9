/* The dramatic arc: a list of phases, through which each group goes round. */
#ifndef DIRECTOR_PACING_ARC_H
#define DIRECTOR_PACING_ARC_H

#include "director/choice/reasoner.h"

struct group;
struct world;

struct phase {
    struct entry entry;
    double target_intensity, min_s, max_s, budget;
    bool wants_fight, rest, withdraws;
    struct list spawners;
    const struct choice *exit;
};

struct arc {
    struct entry entry;
    struct list order, phases;
};

struct arc_state {
    char phase[NAME_SIZE];
    double entered_s;
    double fought_s; /* when anyone last fought a member */
    bool cue_due;
    /* These count from the end of the last rest. */
    double peak_intensity;
    int wins;
    int kills; /* since the last win */
};

extern const struct schema arc_schema;
extern const struct record arc_state_record;

/* Finds the group's phase by name; a new group, or one whose phase is gone, starts the arc. */
void arc_bind(struct world *world, struct group *group);
void arc_enter(struct world *world, struct group *group, const struct phase *phase);
void arc_advance(struct world *world, struct group *group);
/* Goes to the start of the arc's first rest, if it has one. */
void arc_begin_rest(struct world *world, struct group *group);

/* The share of the budget that a spawner may use in a phase; 0 if it may do nothing. */
double phase_share(const struct phase *phase, const char *spawner);

#endif
