/* The inputs that a consideration can read. */
#ifndef DIRECTOR_CHOICE_INPUT_H
#define DIRECTOR_CHOICE_INPUT_H

#include "director/base/schema.h"

#define INPUTS(X) \
    X(NONE, "none") \
    X(INTENSITY, "intensity") \
    X(TENSION, "tension") \
    X(THREAT, "threat") \
    X(LOAD, "load") \
    X(NOTORIETY, "notoriety") \
    X(RESOURCE, "resource") \
    X(DEFENSES, "defenses") \
    X(SPEED, "speed_mps") \
    X(TAG, "tag") \
    X(VALUE, "value") \
    X(SINCE_EVENT, "since_event_s") \
    X(SINCE_RUN, "since_run_s") \
    X(RUNS, "runs") \
    X(REGION, "region") \
    X(DISTANCE, "distance_m") \
    X(PLAYERS, "players") \
    X(PHASE, "phase") \
    X(PHASE_TIME, "phase_s") \
    X(OVER_TARGET, "over_target") \
    X(PEAK_INTENSITY, "peak_intensity") \
    X(ATTACKERS, "attackers") \
    X(QUIET, "quiet_s") \
    X(WINS, "wins") \
    X(PLACE_TAG, "place_tag") \
    X(IN_VIEW, "in_view") \
    X(AHEAD, "ahead") \
    X(OFFERED, "offered") \
    X(PROVEN, "proven") \
    X(FAILURES, "failures") \
    X(USES, "uses") \
    X(LOSSES, "losses") \
    X(DANGER, "danger") \
    X(HEADING, "heading") \
    X(TOWARD_OBJECTIVE, "toward_objective")

#define INPUT_ENUMERATOR(id, word) INPUT_##id,
enum input { INPUTS(INPUT_ENUMERATOR) };
#undef INPUT_ENUMERATOR

extern const char *const input_words[];

/* What a choice is about. */
struct situation {
    struct world *world;
    const struct group *group;
    const struct player *player;
    const struct place *place; /* NULL when the choice is about where the player stands */
    const struct option_history
        *history;         /* of the option being weighed; NULL if it has never run */
    struct list *factors; /* collects the explanation; may be NULL */
};

double input_read(const struct situation *situation, enum input input, const char *name,
                  const char *equals);

/* Checks that `name` is given where the input needs one, and that it exists. */
void input_check(enum input input, const char *name, const struct entry *entry,
                 const struct rules *rules, struct findings *findings);

/* All that an input can read; with `first_run`, in the `when` of an option that has yet to run. */
struct input_range {
    double low, high;
    bool whole;
};
struct input_range input_range(const struct rules *rules, enum input input, bool first_run);

#endif
