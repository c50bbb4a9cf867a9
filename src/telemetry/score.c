#include "telemetry/score.h"

#include <stddef.h>

#include "director/base/vec.h"

static const double LOAD_S = 15;
static const double REST_S = 20;
static const double ROUNDING = 1e-6;

const char *const window_words[] = {"well_paced", "flood", "trickle", "relentless", NULL};

#define OWNER struct scorer
static const struct field scorer_fields[] = {
    FIELD("played_s", tally.played_s, FIELD_REAL),
    FIELD("losses", losses, FIELD_REALS),
    FIELD("slot", slot, FIELD_SERIAL),
    FIELD("load", load, FIELD_REAL),
    FIELD("quiet_s", quiet_s, FIELD_REAL),
    FIELD("in_peak", in_peak, FIELD_BOOL),
    FIELD("window_s", window_s, FIELD_REAL),
    FIELD("highest_load", highest_load, FIELD_REAL),
    FIELD("died", died, FIELD_BOOL),
    FIELD("rested", rested, FIELD_BOOL),
    {0},
};
const struct record scorer_record = {sizeof(OWNER), scorer_fields};
#undef OWNER

static void slide_load(struct scorer *scorer, double lost)
{
    int64_t slot = (int64_t)(scorer->tally.played_s * LOAD_SLOTS / LOAD_S + ROUNDING);
    while (scorer->slot < slot) {
        double *oldest = &scorer->losses[++scorer->slot % LOAD_SLOTS];
        scorer->load -= *oldest;
        *oldest = 0;
    }
    scorer->losses[slot % LOAD_SLOTS] += lost;
    scorer->load += lost;
}

static enum window_kind judge(const struct scorer *scorer)
{
    if (scorer->died || scorer->highest_load > SCORE_FLOOD_LOAD + ROUNDING)
        return WINDOW_FLOOD;
    if (scorer->highest_load < SCORE_FIGHT_LOAD - ROUNDING)
        return WINDOW_TRICKLE;
    return scorer->rested ? WINDOW_WELL_PACED : WINDOW_RELENTLESS;
}

static void note_rest(struct scorer *scorer, double step_s, bool fought)
{
    bool was_resting = scorer->quiet_s >= REST_S - ROUNDING;
    scorer->quiet_s = fought ? 0 : scorer->quiet_s + step_s;
    if (scorer->quiet_s < REST_S - ROUNDING)
        return;
    scorer->tally.rested_s += was_resting ? step_s : scorer->quiet_s;
    scorer->in_peak = false;
    /* A window holds a rest only if all 20 s of it lie inside. */
    scorer->rested = scorer->rested || scorer->window_s >= REST_S - ROUNDING;
}

bool scorer_step(struct scorer *scorer, double step_s, double lost, bool fought, bool died)
{
    scorer->tally.played_s += step_s;
    scorer->window_s += step_s;
    slide_load(scorer, lost);
    note_rest(scorer, step_s, fought);
    if (scorer->load >= SCORE_FIGHT_LOAD - ROUNDING && !scorer->in_peak &&
        scorer->quiet_s < REST_S) {
        scorer->in_peak = true;
        scorer->tally.peaks++;
    }
    scorer->highest_load = greater(scorer->highest_load, scorer->load);
    scorer->tally.deaths += died;
    scorer->died = scorer->died || died;
    if (scorer->window_s < SCORE_WINDOW_S - ROUNDING)
        return false;
    scorer->last_kind = judge(scorer);
    scorer->last_load = scorer->highest_load;
    scorer->last_rested = scorer->rested;
    scorer->tally.windows[scorer->last_kind]++;
    scorer->window_s -= SCORE_WINDOW_S;
    scorer->highest_load = 0;
    scorer->died = scorer->rested = false;
    return true;
}

void tally_add(struct tally *sum, const struct tally *part)
{
    for (int kind = 0; kind < WINDOW_KINDS; kind++)
        sum->windows[kind] += part->windows[kind];
    sum->deaths += part->deaths;
    sum->peaks += part->peaks;
    sum->played_s += part->played_s;
    sum->rested_s += part->rested_s;
}

int tally_windows(const struct tally *tally)
{
    int all = 0;
    for (int each = 0; each < WINDOW_KINDS; each++)
        all += tally->windows[each];
    return all;
}

double tally_share(const struct tally *tally, enum window_kind kind)
{
    int all = tally_windows(tally);
    return all ? (double)tally->windows[kind] / all : 0;
}

double tally_per_hour(const struct tally *tally, int count)
{
    return tally->played_s > 0 ? count * 3600 / tally->played_s : 0;
}
