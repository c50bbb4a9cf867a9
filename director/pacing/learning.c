#include "director/pacing/learning.h"

#include "director/rules/height.h"

/* Added to each load, so that a fight that cost nothing weighs no more than one that went badly. */
static const double LOAD_FLOOR = 0.1;
static const double DEATH_LOAD = 1.2;
static const double GROWTH_DOUBT = 0.15;
static const double GROWTH_FACTOR_MAX = 1.5;
/* Surprises are averaged over a few fights. A mean past what luck gives means a changed player. */
static const double BIAS_SHARE = 0.4;
static const double BIAS_BY_LUCK = 0.3;
/* A fight is over after this long with nobody fighting, or at once if nobody is left. */
static const double PAUSE_S = 8;
static const double SAMPLE_MAX_S = 90;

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

/* One observation: how far the log of the load was from the model's, and how unsure that is. */
struct lesson {
    double surprise, variance;
};

static double variance_of(struct estimate estimate, double doubt)
{
    return estimate.variance > 0 ? estimate.variance : doubt * doubt;
}

/* `slope` is how the log of the load moves with this estimate. */
static void revise(struct estimate *estimate, double slope, struct lesson lesson, double step,
                   struct span bounds)
{
    double gain = estimate->variance * slope / lesson.variance;
    estimate->log_factor = clamp(estimate->log_factor + clamp(gain * lesson.surprise, -step, step),
                                 log(bounds.low), log(bounds.high));
    /* A step that was cut short has not used all of the lesson, so the doubt stays. */
    if (fabs(gain * lesson.surprise) <= step)
        estimate->variance *= 1 - gain * slope;
}

static void learn(const struct rules *rules, struct player *player, double met_size, double load)
{
    const struct learning_rules *bounds = &rules->learning;
    struct learning *learning = &player->learning;
    double growth = learning_growth(&rules->learning, player);
    double size = lesser(met_size, learning->sample.peak_size);
    double excess = log(size / (rules->pacing.threat * learning_scale(&rules->learning, player)));
    double expected = ORDINARY_LOAD * exp(growth * excess);

    /* Far from the fitting size, or near the floor, a fight says less about the fitting size. */
    struct lesson lesson = {
        .surprise = log((load + LOAD_FLOOR) / (lesser(expected, DEATH_LOAD) + LOAD_FLOOR)),
        .variance = bounds->noise * bounds->noise * (1 + 4 * excess * excess)};
    double slope = growth * expected / (expected + LOAD_FLOOR);
    double drift = bounds->drift * bounds->drift;
    learning->scale.variance = variance_of(learning->scale, bounds->doubt) + drift;
    learning->growth.variance = variance_of(learning->growth, GROWTH_DOUBT);
    lesson.variance +=
        slope * slope * (learning->scale.variance + excess * excess * learning->growth.variance);
    FOR_EACH (struct cost, cost, &learning->costs) {
        double share = cost->met * cost_factor(bounds, cost) / met_size;
        cost->estimate.variance =
            variance_of(cost->estimate, bounds->cost_doubt) + share * drift / 2;
        lesson.variance += slope * slope * share * share * cost->estimate.variance;
    }
    learning->bias += (lesson.surprise - learning->bias) * BIAS_SHARE;
    double unexplained = learning->bias * learning->bias - BIAS_BY_LUCK * BIAS_BY_LUCK;
    if (unexplained > 0) {
        learning->scale.variance += unexplained;
        lesson.variance += slope * slope * unexplained;
    }

    double step = log(bounds->max_step);
    FOR_EACH (struct cost, cost, &learning->costs)
        revise(&cost->estimate, slope * cost->met * cost_factor(bounds, cost) / met_size, lesson,
               step, (struct span){1 / bounds->max_cost_factor, bounds->max_cost_factor});
    revise(&learning->growth, slope * excess, lesson, step,
           (struct span){1 / GROWTH_FACTOR_MAX, GROWTH_FACTOR_MAX});
    revise(&learning->scale, -slope, lesson, step,
           (struct span){bounds->min_scale, bounds->max_scale});
    learning->fights++;
}

static void end_sample(const struct rules *rules, struct player *player, bool died)
{
    const struct learning_rules *bounds = &rules->learning;
    struct learning *learning = &player->learning;
    const struct fight_sample *sample = &learning->sample;
    double met_size = 0;
    FOR_EACH (const struct cost, cost, &learning->costs)
        met_size += cost->met * cost_factor(bounds, cost);
    double load = died ? DEATH_LOAD : sample->peak_load;
    /* Running away is cheap, and says nothing of what standing would have cost. */
    bool fled = sample->beaten_size < met_size / 2 && load < ORDINARY_LOAD;
    if (bounds->enabled && !fled && met_size > 0 && sample->peak_size > 0 &&
        player->defensive_max > 0)
        learn(rules, player, met_size, load);
    FOR_EACH (struct cost, cost, &learning->costs)
        cost->met = 0;
    learning->sample = (struct fight_sample){.lost_before = player->meters.lost};
}

/* Counts an NPC into the player's fight, once, and begins the fight if need be. */
static void meet(const struct tick *tick, struct player *player, struct npc *npc)
{
    struct fight_sample *sample = &player->learning.sample;
    if (sample->began_s == 0)
        sample->began_s = tick->clock_s;
    sample->fought_s = tick->clock_s;
    if (npc->met_s >= sample->began_s || npc->archetype->threat <= 0)
        return;
    npc->met_s = tick->clock_s;
    TABLE_ENSURE(&player->learning.costs, struct cost, archetype, npc->archetype->entry.name)
        ->met += npc->archetype->threat;
}

void learning_observe(const struct actors *actors)
{
    FOR_EACH (const struct news, news, &actors->news) {
        if (news->kind == NEWS_DEATH && news->player->learning.sample.began_s > 0)
            end_sample(actors->rules, news->player, true);
        if (news->kind != NEWS_KILL || news->npc->stance == STANCE_NEUTRAL)
            continue;
        struct player *player =
            news->npc->target_player ? news->npc->target_player : news->npc->sent_player;
        if (!player || player->life == LIFE_DEAD)
            continue;
        meet(actors->tick, player, news->npc);
        player->learning.sample.beaten_size +=
            learning_cost(&actors->rules->learning, player, news->npc->archetype);
    }
}

void learning_update(const struct actors *actors, struct player *player)
{
    struct fight_sample *sample = &player->learning.sample;
    const struct meters *meters = &player->meters;
    double size = 0;
    FOR_EACH (struct npc, npc, &actors->armed) {
        if (npc->stuck)
            continue;
        bool fights = player->life != LIFE_DEAD && npc_fights(actors->rules, npc, player);
        if (fights)
            meet(actors->tick, player, npc);
        if (fights || npc->sent_player == player || npc->target_player == player)
            size += learning_cost(&actors->rules->learning, player, npc->archetype);
    }
    if (sample->began_s == 0) {
        sample->lost_before = meters->lost;
        return;
    }
    /* Those who fell before the first decision of the fight were part of it too. */
    sample->peak_size =
        greater(sample->peak_size, sample->peak_size == 0 ? size + sample->beaten_size : size);
    sample->peak_load =
        greater(sample->peak_load, lesser(meters->load, meters->lost - sample->lost_before));
    if (size == 0 || actors->tick->clock_s - sample->fought_s > PAUSE_S ||
        actors->tick->clock_s - sample->began_s > SAMPLE_MAX_S)
        end_sample(actors->rules, player, false);
}
