/*
 * Fidelity: the share of a group's fights that peak where the story wants them to. Like the pacing
 * score, it is taken from the game's own facts, and so it has an intensity meter of its own.
 */
#ifndef TELEMETRY_FIDELITY_H
#define TELEMETRY_FIDELITY_H

#include "director/base/list.h"
#include "director/base/record.h"

enum fight_outcome { FIGHT_ON_TARGET, FIGHT_OVER, FIGHT_UNDER, FIGHT_FATAL, FIGHT_OUTCOMES };

extern const char *const fight_outcome_words[];

/* What happened to one player in a step. */
struct player_facts {
    double lost, spent; /* shares of the summed defensive maxima, and of the offensive ones */
    bool fought, died;
};

/* One player's intensity, by the meter's default figures. Start with zeroes. */
struct gauge {
    double intensity;
    double held_s; /* how much longer the last loss counts as fighting */
};

double gauge_step(struct gauge *gauge, double step_s, const struct player_facts *facts);

/* What happened to the group in a step, and what the story wanted then. */
struct group_facts {
    double intensity; /* the highest of any member's gauge */
    bool fought, died;
    double wanted_peak, wanted_rest_s;
};

struct judged_fight {
    double begin_s, end_s; /* the first moment of combat, and the last */
    double wanted_peak, wanted_rest_s, peak;
    bool died;
};

/* Start with zeroes. */
struct fight_judge {
    struct list fights; /* of struct judged_fight, in order */
    struct list rests;  /* the spans of quiet that the story asked for */
    bool fighting;      /* the last fight is not over */
    int missing;
    double time_s, unasked_s;
};

extern const struct record gauge_record, judge_record;

void judge_step(struct fight_judge *judge, double step_s, const struct group_facts *facts);
/* Ends play. A fight that is still on is dropped, unless it is already a miss. */
void judge_finish(struct fight_judge *judge);
void judge_free(struct fight_judge *judge);

enum fight_outcome judge_outcome(const struct judged_fight *fight);

enum trickle_cause {
    TRICKLE_UNASKED,
    TRICKLE_ASKED_QUIET,  /* it held no whole fight, and was mostly a rest that was asked for */
    TRICKLE_GENTLE_FIGHTS /* its fights were on target, at heights that take little load */
};

/* Whether the story accounts for a window in which the load stayed low. */
enum trickle_cause judge_trickle(const struct fight_judge *judge, double from_s, double to_s);

/* The sum of any number of plays. Start with zeroes. */
struct fidelity_tally {
    int fights[FIGHT_OUTCOMES];
    int missing;
    struct list peaks; /* of double */
    int gaps;
    double gap_sum_s, gap_squares;
};

struct fight_spread {
    double low_peak, high_peak;  /* a tenth of the peaks lie below the one, and above the other */
    double gap_s, gap_variation; /* the mean, and the deviation as a share of it */
};

void fidelity_add(struct fidelity_tally *tally, const struct fight_judge *judge);
/* Moves all of `part` into `sum`. */
void fidelity_merge(struct fidelity_tally *sum, struct fidelity_tally *part);
int fidelity_fights(const struct fidelity_tally *tally);
double fidelity_share(const struct fidelity_tally *tally);
struct fight_spread fidelity_spread(const struct fidelity_tally *tally);
void fidelity_free(struct fidelity_tally *tally);

#endif
