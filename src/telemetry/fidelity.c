#include "telemetry/fidelity.h"

#include <stdlib.h>

#include "director/base/vec.h"

/* The meter's defaults. They are not read from a config, which could then mark its own work. */
static const double GAIN = 2.4;
static const double OFFENSIVE_WEIGHT = 0.3;
static const double FIGHT_DECAY_S = 25;
static const double DECAY_S = 8;
static const double HOLD_S = 2;

static const double FIGHT_ENDS_S = 20;
static const double TOLERANCE = 0.1;
static const double MISSING_S = 180;
/* What the meter reads after one hit of the least load that the pacing score takes for a fight. */
static const double GENTLE_PEAK = 0.38;
static const double ROUNDING = 1e-6;

const char *const fight_outcome_words[] = {"on_target", "over", "under", "fatal", NULL};

struct rest {
    double begin_s, end_s;
};

#define OWNER struct gauge
static const struct field gauge_fields[] = {
    FIELD("intensity", intensity, FIELD_REAL),
    FIELD("held_s", held_s, FIELD_REAL),
    {0},
};
const struct record gauge_record = {sizeof(OWNER), gauge_fields};
#undef OWNER

#define OWNER struct rest
static const struct field rest_fields[] = {
    FIELD("begin_s", begin_s, FIELD_REAL),
    FIELD("end_s", end_s, FIELD_REAL),
    {0},
};
static const struct record rest_record = {sizeof(OWNER), rest_fields};
#undef OWNER

#define OWNER struct judged_fight
static const struct field judged_fields[] = {
    FIELD("begin_s", begin_s, FIELD_REAL),
    FIELD("end_s", end_s, FIELD_REAL),
    FIELD("wanted_peak", wanted_peak, FIELD_REAL),
    FIELD("wanted_rest_s", wanted_rest_s, FIELD_REAL),
    FIELD("peak", peak, FIELD_REAL),
    FIELD("died", died, FIELD_BOOL),
    {0},
};
static const struct record judged_record = {sizeof(OWNER), judged_fields};
#undef OWNER

#define OWNER struct fight_judge
static const struct field judge_fields[] = {
    FIELD_OF("fights", fights, FIELD_LIST, judged_record),
    FIELD_OF("rests", rests, FIELD_LIST, rest_record),
    FIELD("fighting", fighting, FIELD_BOOL),
    FIELD("missing", missing, FIELD_INT),
    FIELD("time_s", time_s, FIELD_REAL),
    FIELD("unasked_s", unasked_s, FIELD_REAL),
    {0},
};
const struct record judge_record = {sizeof(OWNER), judge_fields};
#undef OWNER

double gauge_step(struct gauge *gauge, double step_s, const struct player_facts *facts)
{
    gauge->held_s = facts->lost > 0 ? HOLD_S : gauge->held_s - step_s;
    bool fighting = facts->fought || gauge->held_s > ROUNDING;
    double kept = gauge->intensity * exp(-step_s / (fighting ? FIGHT_DECAY_S : DECAY_S));
    double spent = facts->lost + OFFENSIVE_WEIGHT * facts->spent;
    gauge->intensity = 1 - (1 - kept) * exp(-GAIN * spent);
    return gauge->intensity;
}

static void *last_of(const struct list *list)
{
    return list->count ? list->items[list->count - 1] : NULL;
}

static void note_asked_rest(struct fight_judge *judge, double step_s)
{
    struct rest *rest = last_of(&judge->rests);
    if (!rest || rest->end_s < judge->time_s - step_s - ROUNDING) {
        rest = list_add(&judge->rests, sizeof *rest);
        rest->begin_s = judge->time_s - step_s;
    }
    rest->end_s = judge->time_s;
}

static void note_quiet(struct fight_judge *judge, double step_s, const struct group_facts *facts)
{
    const struct judged_fight *last = last_of(&judge->fights);
    double quiet_s = last ? judge->time_s - last->end_s : 0;
    judge->fighting = judge->fighting && quiet_s < FIGHT_ENDS_S - ROUNDING;
    /* Where the story is this low, no fight at all is on target. */
    if (facts->wanted_peak <= TOLERANCE || (last && quiet_s <= last->wanted_rest_s + ROUNDING)) {
        note_asked_rest(judge, step_s);
        return;
    }
    judge->unasked_s += step_s;
    if (judge->unasked_s >= MISSING_S - ROUNDING) {
        judge->unasked_s -= MISSING_S;
        judge->missing++;
    }
}

void judge_step(struct fight_judge *judge, double step_s, const struct group_facts *facts)
{
    if (facts->fought && !judge->fighting) {
        struct judged_fight *begun = list_add(&judge->fights, sizeof *begun);
        *begun = (struct judged_fight){.begin_s = judge->time_s,
                                       .wanted_peak = facts->wanted_peak,
                                       .wanted_rest_s = facts->wanted_rest_s};
        judge->fighting = true;
    }
    judge->time_s += step_s;
    struct judged_fight *fight = last_of(&judge->fights);
    if (judge->fighting) {
        fight->peak = greater(fight->peak, facts->intensity);
        fight->died = fight->died || facts->died;
    }
    if (facts->fought) {
        fight->end_s = judge->time_s;
        judge->unasked_s = 0;
    } else {
        note_quiet(judge, step_s, facts);
    }
}

enum fight_outcome judge_outcome(const struct judged_fight *fight)
{
    if (fight->died)
        return FIGHT_FATAL;
    if (fabs(fight->peak - fight->wanted_peak) <= TOLERANCE + ROUNDING)
        return FIGHT_ON_TARGET;
    return fight->peak > fight->wanted_peak ? FIGHT_OVER : FIGHT_UNDER;
}

void judge_finish(struct fight_judge *judge)
{
    if (!judge->fighting)
        return;
    judge->fighting = false;
    enum fight_outcome so_far = judge_outcome(last_of(&judge->fights));
    if (so_far == FIGHT_ON_TARGET || so_far == FIGHT_UNDER)
        free(list_take(&judge->fights, judge->fights.count - 1));
}

void judge_free(struct fight_judge *judge)
{
    list_free(&judge->fights);
    list_free(&judge->rests);
}

enum trickle_cause judge_trickle(const struct fight_judge *judge, double from_s, double to_s)
{
    bool holds_a_fight = false;
    bool all_gentle = true;
    FOR_EACH (const struct judged_fight, fight, &judge->fights) {
        if (fight->begin_s < from_s || fight->end_s > to_s)
            continue;
        holds_a_fight = true;
        all_gentle = all_gentle && fight->wanted_peak < GENTLE_PEAK &&
                     judge_outcome(fight) == FIGHT_ON_TARGET;
    }
    if (holds_a_fight)
        return all_gentle ? TRICKLE_GENTLE_FIGHTS : TRICKLE_UNASKED;
    double asked_s = 0;
    FOR_EACH (const struct rest, rest, &judge->rests)
        asked_s += greater(0, lesser(rest->end_s, to_s) - greater(rest->begin_s, from_s));
    return asked_s > (to_s - from_s) / 2 ? TRICKLE_ASKED_QUIET : TRICKLE_UNASKED;
}

void fidelity_add(struct fidelity_tally *tally, const struct fight_judge *judge)
{
    const struct judged_fight *before = NULL;
    tally->missing += judge->missing;
    FOR_EACH (const struct judged_fight, fight, &judge->fights) {
        tally->fights[judge_outcome(fight)]++;
        *(double *)list_add(&tally->peaks, sizeof(double)) = fight->peak;
        if (before) {
            double gap_s = fight->begin_s - before->end_s;
            tally->gaps++;
            tally->gap_sum_s += gap_s;
            tally->gap_squares += gap_s * gap_s;
        }
        before = fight;
    }
}

void fidelity_merge(struct fidelity_tally *sum, struct fidelity_tally *part)
{
    for (int outcome = 0; outcome < FIGHT_OUTCOMES; outcome++)
        sum->fights[outcome] += part->fights[outcome];
    sum->missing += part->missing;
    sum->gaps += part->gaps;
    sum->gap_sum_s += part->gap_sum_s;
    sum->gap_squares += part->gap_squares;
    FOR_EACH (double, peak, &part->peaks)
        list_push(&sum->peaks, peak);
    list_release(&part->peaks);
    *part = (struct fidelity_tally){0};
}

int fidelity_fights(const struct fidelity_tally *tally)
{
    return (int)tally->peaks.count;
}

double fidelity_share(const struct fidelity_tally *tally)
{
    int due = fidelity_fights(tally) + tally->missing;
    return due ? (double)tally->fights[FIGHT_ON_TARGET] / due : 0;
}

static int by_size(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

struct fight_spread fidelity_spread(const struct fidelity_tally *tally)
{
    struct fight_spread spread = {0};
    size_t count = tally->peaks.count;
    if (count) {
        double *peaks = alloc_zeroed(count * sizeof *peaks);
        FOR_EACH (const double, peak, &tally->peaks)
            peaks[peak_index] = *peak;
        qsort(peaks, count, sizeof *peaks, by_size);
        spread.low_peak = peaks[count / 10];
        spread.high_peak = peaks[count - 1 - count / 10];
        free(peaks);
    }
    if (tally->gaps) {
        spread.gap_s = tally->gap_sum_s / tally->gaps;
        double variance = tally->gap_squares / tally->gaps - spread.gap_s * spread.gap_s;
        spread.gap_variation = sqrt(greater(0, variance)) / spread.gap_s;
    }
    return spread;
}

void fidelity_free(struct fidelity_tally *tally)
{
    list_free(&tally->peaks);
}
