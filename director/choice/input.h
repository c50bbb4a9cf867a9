/* The inputs that a consideration can read, and the situation that it reads them in. */
#ifndef DIRECTOR_CHOICE_INPUT_H
#define DIRECTOR_CHOICE_INPUT_H

#include "director/base/tick.h"
#include "director/space/scene.h"

/* "Never" reads as longer ago than any bound that a designer would write. */
#define NEVER_S 1e9

/* The values that an input can have, from which `check` finds conditions that never hold. */
enum input_scale {
    READS_AMOUNT,     /* 0 or more */
    READS_SHARE,      /* 0 to 1 */
    READS_SIGNED,     /* -1 to 1 */
    READS_ANY,        /* any number */
    READS_FLAG,       /* 0 or 1 */
    READS_PLACE_FLAG, /* 0 or 1, and 0 unless a place is being weighed */
    READS_HEADS,      /* a whole number from 1 */
    READS_LEVEL,      /* a level of notoriety */
    READS_RUNS,       /* a count of the option's own runs */
    READS_SINCE_RUN,  /* the time since the last of them */
};

/* Each row: the enumerator, the config's word, the scale, and whether it needs a `name`. */
#define INPUTS(X) \
    X(NONE, none, READS_AMOUNT, false) \
    X(INTENSITY, intensity, READS_SHARE, false) \
    X(TENSION, tension, READS_SHARE, false) \
    X(THREAT, threat, READS_AMOUNT, false) \
    X(LOAD, load, READS_AMOUNT, false) \
    X(NOTORIETY, notoriety, READS_LEVEL, false) \
    X(RESOURCE, resource, READS_SHARE, true) \
    X(DEFENSES, defenses, READS_SHARE, false) \
    X(SPEED, speed_mps, READS_AMOUNT, false) \
    X(TAG, tag, READS_FLAG, true) \
    X(VALUE, value, READS_ANY, true) \
    X(SINCE_EVENT, since_event_s, READS_AMOUNT, true) \
    X(SINCE_RUN, since_run_s, READS_SINCE_RUN, false) \
    X(RUNS, runs, READS_RUNS, false) \
    X(OUTCOME, outcome, READS_FLAG, true) \
    X(ISOLATION, isolation_m, READS_AMOUNT, false) \
    X(REGION, region, READS_FLAG, true) \
    X(OWNER, owner, READS_FLAG, false) \
    X(DISTANCE, distance_m, READS_AMOUNT, false) \
    /* From here to wins, they read the group. */ \
    X(PLAYERS, players, READS_HEADS, false) \
    X(PHASE, phase, READS_FLAG, true) \
    X(PHASE_TIME, phase_s, READS_AMOUNT, false) \
    X(OVER_TARGET, over_target, READS_SIGNED, false) \
    X(TARGET_INTENSITY, target_intensity, READS_SHARE, false) \
    X(STORY_PEAK, story_peak, READS_SHARE, false) \
    X(FIGHT_DONE, fight_done, READS_FLAG, false) \
    X(NEW_FIGHT, new_fight, READS_FLAG, false) \
    X(RESTED, rested, READS_FLAG, false) \
    X(PEAK_INTENSITY, peak_intensity, READS_SHARE, false) \
    X(ATTACKERS, attackers, READS_AMOUNT, false) \
    X(QUIET, quiet_s, READS_AMOUNT, false) \
    X(WINS, wins, READS_AMOUNT, false) \
    X(PLACE_TAG, place_tag, READS_PLACE_FLAG, true) \
    X(IN_VIEW, in_view, READS_FLAG, false) \
    X(AHEAD, ahead, READS_SIGNED, false) \
    X(OFFERED, offered, READS_PLACE_FLAG, false) \
    X(PROVEN, proven, READS_FLAG, false) \
    X(FAILURES, failures, READS_AMOUNT, false) \
    X(USES, uses, READS_AMOUNT, false) \
    X(LOSSES, losses, READS_AMOUNT, false) \
    X(DANGER, danger, READS_SHARE, false) \
    X(HEADING, heading, READS_SHARE, false) \
    X(TOWARD_OBJECTIVE, toward_objective, READS_SHARE, false)

#define INPUT_ENUMERATOR(id, word, scale, needs_name) INPUT_##id,
enum input { INPUTS(INPUT_ENUMERATOR) };
#undef INPUT_ENUMERATOR

extern const char *const input_words[];

bool input_needs_name(enum input input);
/* Whether the input reads a `name` if it is given one, and an `equals`. */
bool input_takes_name(enum input input);
bool input_takes_equals(enum input input);
/* Whether it reads the group, and so the same for each member. */
bool input_reads_group(enum input input);
enum input_scale input_scale(enum input input);

struct actors;
struct group;
struct option_history;
struct place;
struct player;

/* Whom and what a choice is about. */
struct situation {
    struct tick *tick;
    const struct list *considerations, *styles; /* of the config */
    const struct list *histories;               /* the player's table of struct option_history */
    const struct list *group_histories;         /* that table, for each member of the group */
    const struct option_history *history; /* of the option being weighed; NULL if it never ran */
    struct list *factors;                 /* collects the explanation; may be NULL */

    /* A higher layer supplies this, and only it looks into the members below. */
    double (*read)(const struct situation *situation, enum input input, const char *name,
                   const char *equals);
    const struct actors *actors;
    struct scene *scene;
    const struct group *group;
    const struct player *player;
    const struct place *place; /* NULL when the choice is about where the player stands */
};

#endif
