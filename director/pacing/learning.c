#include "director/pacing/learning.h"

#include "director/rules/height.h"

/*
 * The first guesses. An ordinary fight takes this long to win, and its enemies together take this
 * much in a second. With one dying after another, that comes to the ordinary load.
 */
static const double ORDINARY_KILL_S = 9, ORDINARY_HARM_PER_S = 0.05, ORDINARY_HEADS = 3;
static const double FIRST_HIT_EVERY_S = 1.5, FIRST_HITS = 3, FIRST_DRAIN_PER_S = 0.012;
static const double FIRST_SPEED_MPS = 4.5, FIRST_STRIKES_AT_M = 25;
/* An enemy of twice the threat is rarely both twice as harmful and twice as tough. */
static const double THREAT_POWER = 0.78;
/* Time at work is as sure, for each of these, as harm is for each hit. */
static const double WORK_GRAIN_S = 0.3, LEAST_HIT_EVERY_S = 0.3;
static const double GROWTH_GAIN = 0.04, GROWTH_FACTOR_MAX = 1.5;
/* Surprises are averaged over a few fights. A mean past what luck gives means a changed player. */
static const double BIAS_SHARE = 0.4, BIAS_BY_LUCK = 0.25;
static const double AMMO_SHARE = 0.4;
static const double OUTRUN_FACTOR = 2;
/* Of one that has never been fought at its own range, even that range is unknown. */
static const double STRANGER_DOUBT = 1.5;
/* Some players go to pieces when nearly beaten. A death widens the margin; wins narrow it. */
static const double MARGIN_STEP = 0.12, MARGIN_FADE = 0.003, MARGIN_MAX = 0.3;
/* What a fight leaves of older evidence. A range only grows in a fight, so it must shrink here. */
static const double HITS_KEPT = 0.9, RANGE_KEPT = 0.98;
/* No rate strays further from the config than this, as a logarithm. */
static const double LOG_RATE_MAX = 12;

/* Bounds apply on reading, so that a reload that narrows them takes effect at once. */
static double factor_of(struct estimate estimate, double least, double most)
{
    return clamp(estimate.log_factor == 0 ? 1 : exp(lesser(estimate.log_factor, 100)), least, most);
}

double learning_scale(const struct learning_rules *rules, const struct player *player)
{
    return rules->enabled ? factor_of(player->learning.scale, rules->min_scale, rules->max_scale)
                          : 1;
}

double learning_growth(const struct learning_rules *rules, const struct player *player)
{
    return rules->growth *
           factor_of(player->learning.growth, 1 / GROWTH_FACTOR_MAX, GROWTH_FACTOR_MAX);
}

static double cost_factor(const struct learning_rules *rules, const struct cost *cost)
{
    return factor_of(cost->estimate, 1 / rules->max_cost_factor, rules->max_cost_factor);
}

double learning_cost(const struct learning_rules *rules, const struct player *player,
                     const struct archetype *archetype)
{
    const struct cost *cost = table_find(&player->learning.costs, archetype->entry.name);
    if (!rules->enabled)
        return archetype->threat;
    return archetype->threat * (cost ? cost_factor(rules, cost) : 1);
}

double learning_hit_every_s(const struct player *player)
{
    const struct learning *learning = &player->learning;
    return (learning->exposed_s + FIRST_HITS * FIRST_HIT_EVERY_S) / (learning->hits + FIRST_HITS);
}

double learning_drain_per_s(const struct player *player)
{
    return player->learning.fired_per_s > 0 ? player->learning.drain_per_s : FIRST_DRAIN_PER_S;
}

double learning_crowding(const struct learning_rules *rules, const struct player *player,
                         double heads)
{
    double power = learning_growth(rules, player) - 2;
    return power == 0 || heads <= 0 ? 1 : pow(greater(heads, 1) / ORDINARY_HEADS, power);
}

static double rate_of(const struct rules *rules, enum rate_kind kind, double threat,
                      double log_factor)
{
    double ordinary = kind == RATE_HARM ? ORDINARY_HARM_PER_S : ORDINARY_KILL_S;
    return ordinary * threat / rules->pacing.threat *
           exp(clamp(log_factor, -LOG_RATE_MAX, LOG_RATE_MAX));
}

static bool is_known(const struct cost *cost)
{
    return cost && cost->rates[RATE_HARM].known.variance > 0;
}

/* A price without rates was learned by a release that kept nothing else. */
static double usual_of(const struct cost *cost, const struct archetype *archetype)
{
    double by_threat = archetype->threat > 0 ? (THREAT_POWER - 1) * log(archetype->threat) : 0;
    return cost && cost->estimate.variance > 0 ? cost->estimate.log_factor : by_threat;
}

static struct estimate first_guess(const struct learning_rules *rules, const struct player *player,
                                   double usual, enum rate_kind kind)
{
    struct estimate common = player->learning.common[kind];
    return (struct estimate){common.log_factor + usual,
                             common.variance + rules->cost_doubt * rules->cost_doubt};
}

struct cost *learning_entry(const struct rules *rules, struct player *player,
                            const struct archetype *archetype)
{
    struct cost *cost =
        TABLE_ENSURE(&player->learning.costs, struct cost, archetype, archetype->entry.name);
    if (is_known(cost))
        return cost;
    learning_revise(&rules->learning, player);
    cost->usual = usual_of(cost, archetype);
    for (enum rate_kind kind = 0; kind < RATE_KINDS; kind++)
        cost->rates[kind].known = cost->rates[kind].now =
            first_guess(&rules->learning, player, cost->usual, kind);
    return cost;
}

double learning_expected(const struct rules *rules, const struct cost *cost,
                         const struct archetype *archetype, enum rate_kind kind)
{
    return rate_of(rules, kind, archetype->threat, cost->rates[kind].known.log_factor);
}

/* An archetype that has not been seen closing in is taken to do so as the others do. */
static void guess_approach(const struct learning *learning, const struct cost *own,
                           struct foe_rates *rates)
{
    double speed_mps = 0, speeds = 0, strikes_at_m = 0, ranges = 0;
    FOR_EACH (const struct cost, cost, &learning->costs) {
        speed_mps += cost->speed_mps;
        speeds += cost->speed_mps > 0;
        strikes_at_m += cost->strikes_at_m;
        ranges += cost->strikes_at_m > 0;
    }
    rates->speed_mps = speeds > 0 ? speed_mps / speeds : FIRST_SPEED_MPS;
    rates->strikes_at_m = ranges > 0 ? strikes_at_m / ranges : FIRST_STRIKES_AT_M;
    if (own && own->speed_mps > 0)
        rates->speed_mps = own->speed_mps;
    if (own && own->strikes_at_m > 0)
        rates->strikes_at_m = own->strikes_at_m;
}

bool learning_outruns(const struct player *player, const struct archetype *archetype)
{
    struct foe_rates rates;
    bool seen = false;
    FOR_EACH (const struct cost, cost, &player->learning.costs)
        seen = seen || cost->speed_mps > 0;
    guess_approach(&player->learning, table_find(&player->learning.costs, archetype->entry.name),
                   &rates);
    return seen &&
           vec_length(player->velocity) > OUTRUN_FACTOR * greater(rates.speed_mps, FIRST_SPEED_MPS);
}

struct foe_rates learning_rates(const struct rules *rules, const struct player *player,
                                const struct archetype *archetype)
{
    const struct learning *learning = &player->learning;
    const struct cost *cost =
        archetype ? table_find(&learning->costs, archetype->entry.name) : NULL;
    double values[RATE_KINDS];
    struct foe_rates rates = {0};
    for (enum rate_kind kind = 0; kind < RATE_KINDS; kind++) {
        struct estimate estimate = learning->common[kind];
        if (archetype && rules->learning.enabled)
            estimate = is_known(cost)
                           ? cost->rates[kind].now
                           : first_guess(&rules->learning, player, usual_of(cost, archetype), kind);
        values[kind] = rate_of(rules, kind, archetype ? archetype->threat : 1, estimate.log_factor);
        rates.doubts[kind] = sqrt(estimate.variance) *
                             (archetype && !(cost && cost->has_struck) ? STRANGER_DOUBT : 1);
    }
    rates.harm_per_s = values[RATE_HARM];
    rates.kill_s = values[RATE_TOUGHNESS];
    guess_approach(learning, cost, &rates);
    return rates;
}

bool learning_trusts(const struct learning_rules *rules, const struct player *player)
{
    const struct fight_sample *sample = &player->learning.sample;
    return rules->enabled && sample->began_s > 0 && player->defensive_max > 0 &&
           sample->helped_size <= sample->beaten_size;
}

/* How far one rate was from its expectation in this fight, as a logarithm, and how unsure that is.
 */
static struct estimate surprise_of(const struct player *player, const struct cost *cost,
                                   enum rate_kind kind)
{
    const struct rate *rate = &cost->rates[kind];

    double expected = greater(rate->expected, 0);
    double observed = greater(rate->observed, 0);
    if (expected + observed == 0)
        return (struct estimate){0, NO_BOUND};
    double hits = cost->exposed_s / greater(learning_hit_every_s(player), LEAST_HIT_EVERY_S);
    double grain =
        kind == RATE_HARM ? (expected + observed) / 2 / greater(hits, 0.1) : WORK_GRAIN_S;
    /* Until the player has beaten someone, a cheap fight may only be one that is being run from. */
    double least = player->learning.sample.beaten_size > 0 ? -LOG_RATE_MAX : 0;
    double surprise = log((observed + grain / 4) / (expected + grain / 4));
    return (struct estimate){greater(surprise, least), 2 * grain / (expected + observed)};
}

/* All that a fight's enemies have in common varies by luck, and by the player's own change. */
struct shared_variance {
    double luck, change;
};

static struct shared_variance shared_variance(const struct learning_rules *rules,
                                              const struct learning *learning)
{
    double unexplained = greater(0, learning->bias * learning->bias - BIAS_BY_LUCK * BIAS_BY_LUCK);
    return (struct shared_variance){rules->noise * rules->noise / 8,
                                    rules->drift * rules->drift + unexplained};
}

/* Sets `now` for one rate of every archetype. Returns the part of the surprise that they share. */
static double revise_rate(const struct learning_rules *rules, struct player *player,
                          enum rate_kind kind)
{
    struct shared_variance shared = shared_variance(rules, &player->learning);
    bool trusted = learning_trusts(rules, player);
    double weight = 1 / (shared.luck + shared.change);
    double sum = 0;
    FOR_EACH (const struct cost, cost, &player->learning.costs) {
        struct estimate surprise = surprise_of(player, cost, kind);
        double own = trusted ? 1 / (cost->rates[kind].known.variance + surprise.variance) : 0;
        sum += own * surprise.log_factor;
        weight += own;
    }
    double common = sum / weight;
    FOR_EACH (struct cost, cost, &player->learning.costs) {
        struct rate *rate = &cost->rates[kind];
        struct estimate surprise = surprise_of(player, cost, kind);
        double gain =
            trusted ? rate->known.variance / (rate->known.variance + surprise.variance) : 0;
        rate->now.log_factor =
            rate->known.log_factor + common + gain * (surprise.log_factor - common);
        rate->now.variance = (1 - gain) * (rate->known.variance + (1 - gain) / weight);
    }
    return common;
}

/* A common enemy is the mean of those that are known, each less what its threat suggests. */
static struct estimate common_of(const struct learning_rules *rules, const struct player *player,
                                 enum rate_kind kind)
{
    double sum = 0;
    double weight = 0;
    FOR_EACH (const struct cost, cost, &player->learning.costs) {
        if (!is_known(cost) || !rules->enabled)
            continue;
        struct estimate now = cost->rates[kind].now;
        double own = 1 / (now.variance + rules->cost_doubt * rules->cost_doubt);
        sum += own * (now.log_factor - cost->usual);
        weight += own;
    }
    if (weight > 0)
        return (struct estimate){sum / weight, 1 / weight};
    return (struct estimate){-log(learning_scale(rules, player)),
                             rules->enabled ? rules->doubt * rules->doubt : 0};
}

void learning_revise(const struct learning_rules *rules, struct player *player)
{
    for (enum rate_kind kind = 0; kind < RATE_KINDS; kind++) {
        revise_rate(rules, player, kind);
        player->learning.common[kind] = common_of(rules, player, kind);
    }
}

void learning_rescale(const struct rules *rules, struct player *player, double factor)
{
    const struct learning_rules *bounds = &rules->learning;
    struct learning *learning = &player->learning;
    double before = learning->sample.log_scale_before;
    double step = log(bounds->max_step);
    double wanted =
        learning_trusts(bounds, player) ? log(learning_scale(bounds, player) * factor) : before;
    /* A small fight is no proof of what the player could do in a far larger one. */
    double proven = greater(
        before, log(greater(learning->sample.peak_size, 0.01) / rules->pacing.threat) + step);
    double most = learning->sample.beaten_size > 0 ? lesser(before + step, proven) : before;
    learning->scale.log_factor =
        clamp(clamp(wanted, before - step, most), log(bounds->min_scale), log(bounds->max_scale));
}

/* Keeps the fight's lesson, less its luck. Returns the shared surprise. */
static double keep_rate(const struct learning_rules *rules, struct player *player,
                        enum rate_kind kind)
{
    struct shared_variance shared = shared_variance(rules, &player->learning);
    double common = revise_rate(rules, player, kind);
    double luck = common * shared.luck / (shared.luck + shared.change);
    FOR_EACH (struct cost, cost, &player->learning.costs) {
        struct rate *rate = &cost->rates[kind];
        if (!is_known(cost))
            continue;
        double unsure = surprise_of(player, cost, kind).variance + shared.luck;
        rate->known.log_factor = clamp(rate->now.log_factor - luck, -LOG_RATE_MAX, LOG_RATE_MAX);
        rate->known.variance =
            1 / (1 / rate->known.variance + 1 / unsure) + rules->drift * rules->drift / 4;
    }
    return common;
}

static void keep_ammo(const struct rules *rules, struct player *player)
{
    struct learning *learning = &player->learning;
    const struct fight_sample *sample = &learning->sample;
    if (sample->fired <= 0 || sample->work_s <= 0 || player_offenses(rules, player) <= 0)
        return;
    double share = learning->fired_per_s > 0 ? AMMO_SHARE : 1;
    double drained = greater(0, sample->offenses_before - player_offenses(rules, player));
    learning->fired_per_s += share * (sample->fired / sample->work_s - learning->fired_per_s);
    learning->drain_per_s += share * (drained / sample->work_s - learning->drain_per_s);
}

static void keep_lesson(const struct rules *rules, struct player *player)
{
    struct learning *learning = &player->learning;
    double harm = keep_rate(&rules->learning, player, RATE_HARM);
    double toughness = keep_rate(&rules->learning, player, RATE_TOUGHNESS);
    learning->bias += (harm + toughness - learning->bias) * BIAS_SHARE;
    /* If the large fights are the ones that hurt more than expected, crowds count for more. */
    double fitting = rules->pacing.threat * learning_scale(&rules->learning, player);
    double excess = clamp(log(learning->sample.peak_size / fitting), -1, 1);
    learning->growth.log_factor = clamp(learning->growth.log_factor + GROWTH_GAIN * harm * excess,
                                        -log(GROWTH_FACTOR_MAX), log(GROWTH_FACTOR_MAX));
    learning->exposed_s *= HITS_KEPT;
    learning->hits *= HITS_KEPT;
    learning->lost *= HITS_KEPT;
    learning->scatter *= HITS_KEPT;
    FOR_EACH (struct cost, cost, &learning->costs)
        cost->strikes_at_m *= cost->met > 0 ? RANGE_KEPT : 1;
    learning->fights++;
}

/* In a brawl, strength goes as the root of harm times toughness (Lanchester's square law). */
static void update_prices(struct learning *learning)
{
    FOR_EACH (struct cost, cost, &learning->costs) {
        if (!is_known(cost))
            continue;
        cost->estimate = (struct estimate){0};
        for (enum rate_kind kind = 0; kind < RATE_KINDS; kind++) {
            struct estimate known = cost->rates[kind].known;
            cost->estimate.log_factor += (known.log_factor - learning->common[kind].log_factor) / 2;
            cost->estimate.variance += known.variance / 4;
        }
    }
}

void learning_close(const struct rules *rules, struct player *player, bool died)
{
    struct learning *learning = &player->learning;
    const struct fight_sample *sample = &learning->sample;
    double met_size = 0;
    FOR_EACH (const struct cost, cost, &learning->costs)
        met_size += cost->met * cost_factor(&rules->learning, cost);
    /* Running away is cheap, and says nothing of what standing would have cost. */
    bool fled = sample->beaten_size < met_size / 2 && sample->peak_load < ORDINARY_LOAD;
    bool taught = learning_trusts(&rules->learning, player) && !fled && sample->peak_size > 0;
    if (taught)
        keep_lesson(rules, player);
    else
        learning->scale.log_factor = sample->log_scale_before;
    if (taught && !died)
        keep_ammo(rules, player);
    if (taught)
        learning->margin =
            clamp(learning->margin +
                      (died && sample->peak_load >= ORDINARY_LOAD / 2 ? MARGIN_STEP : -MARGIN_FADE),
                  0, MARGIN_MAX);

    FOR_EACH (struct cost, cost, &learning->costs) {
        cost->met = cost->worn_s = cost->exposed_s = 0;
        for (enum rate_kind kind = 0; kind < RATE_KINDS; kind++)
            cost->rates[kind].expected = cost->rates[kind].observed = 0;
    }
    learning->sample = (struct fight_sample){.lost_before = player->meters.lost};
    learning_revise(&rules->learning, player);
    if (taught)
        update_prices(learning);
}
