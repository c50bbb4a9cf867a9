#include "director/pacing/learning.h"

#include "director/world.h"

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

static void check_learning(const void *section, const struct rules *rules,
                           struct findings *findings)
{
    (void)rules;
    const struct learning_rules *learning = section;
    if (learning->min_scale > learning->max_scale &&
        findings_trust(findings, &learning->entry, "max_scale"))
        findings_error(findings, &learning->entry, "min_scale", "%g is above max_scale, %g",
                       learning->min_scale, learning->max_scale);
}

#define OWNER struct learning_rules
static const struct key learning_keys[] = {
    FLAG("enabled", enabled, true,
         "False sizes every fight by pacing.threat and the authored threats."),
    NUMBER("target_load", target_load, 0.05, 2, 0.27, "The load that a fight is sized to bring."),
    NUMBER("growth", growth, 1, 4, 2,
           "The first guess at the power of its size by which a fight's load grows."),
    NUMBER("min_scale", min_scale, 0.001, 1000, 0.1,
           "The least that learning makes of pacing.threat."),
    NUMBER("max_scale", max_scale, 0.001, 1000, 10, "The most."),
    NUMBER("max_cost_factor", max_cost_factor, 1, 100, 4,
           "An archetype's cost stays within this factor of its threat."),
    NUMBER("max_step", max_step, 1, 100, 1.5,
           "One fight changes the budget by at most this factor."),
    NUMBER("doubt", doubt, 0.001, 10, 0.6,
           "How far off pacing.threat may be for a new player, as a logarithm."),
    NUMBER("cost_doubt", cost_doubt, 0.001, 10, 0.4,
           "How far off an archetype's threat may be, likewise."),
    NUMBER("drift", drift, 0, 10, 0.06,
           "How much a player may change from one fight to the next, likewise."),
    NUMBER("noise", noise, 0.01, 10, 0.4,
           "How much the load of two like fights differs, likewise."),
    {0},
};
const struct schema learning_schema = {
    .size = sizeof(OWNER), .keys = learning_keys, .check = check_learning};
#undef OWNER

#define OWNER struct estimate
static const struct field estimate_fields[] = {
    FIELD("log_factor", log_factor, FIELD_REAL),
    FIELD("variance", variance, FIELD_REAL),
    {0},
};
static const struct record estimate_record = {sizeof(OWNER), estimate_fields};
#undef OWNER

#define OWNER struct cost
static const struct field cost_fields[] = {
    FIELD("archetype", archetype, FIELD_TEXT),
    FIELD_OF("estimate", estimate, FIELD_RECORD, estimate_record),
    FIELD("met", met, FIELD_REAL),
    {0},
};
static const struct record cost_record = {sizeof(OWNER), cost_fields};
#undef OWNER

#define OWNER struct fight_sample
static const struct field sample_fields[] = {
    FIELD("began_s", began_s, FIELD_REAL),
    FIELD("fought_s", fought_s, FIELD_REAL),
    FIELD("lost_before", lost_before, FIELD_REAL),
    FIELD("peak_size", peak_size, FIELD_REAL),
    FIELD("peak_load", peak_load, FIELD_REAL),
    FIELD("beaten_size", beaten_size, FIELD_REAL),
    {0},
};
static const struct record sample_record = {sizeof(OWNER), sample_fields};
#undef OWNER

#define OWNER struct learning
static const struct field learning_fields[] = {
    FIELD_OF("scale", scale, FIELD_RECORD, estimate_record),
    FIELD_OF("growth", growth, FIELD_RECORD, estimate_record),
    FIELD_OF("costs", costs, FIELD_TABLE, cost_record),
    FIELD("fights", fights, FIELD_INT),
    FIELD("bias", bias, FIELD_REAL),
    FIELD_OF("bout", sample, FIELD_RECORD, sample_record),
    {0},
};
const struct record learning_record = {sizeof(OWNER), learning_fields};
#undef OWNER

/* Bounds apply on reading, so that a reload that narrows them takes effect at once. */
static double factor_of(struct estimate estimate, double least, double most)
{
    return clamp(estimate.log_factor == 0 ? 1 : exp(lesser(estimate.log_factor, 100)), least, most);
}

double learning_scale(const struct world *world, const struct player *player)
{
    const struct learning_rules *rules = &world->rules->learning;
    return rules->enabled ? factor_of(player->learning.scale, rules->min_scale, rules->max_scale)
                          : 1;
}

double learning_growth(const struct world *world, const struct player *player)
{
    return world->rules->learning.growth *
           factor_of(player->learning.growth, 1 / GROWTH_FACTOR_MAX, GROWTH_FACTOR_MAX);
}

static double cost_factor(const struct learning_rules *rules, const struct cost *cost)
{
    return factor_of(cost->estimate, 1 / rules->max_cost_factor, rules->max_cost_factor);
}

double learning_cost(const struct world *world, const struct player *player,
                     const struct archetype *archetype)
{
    const struct learning_rules *rules = &world->rules->learning;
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

static void learn(const struct world *world, struct player *player, double met_size, double load)
{
    const struct learning_rules *rules = &world->rules->learning;
    struct learning *learning = &player->learning;
    double growth = learning_growth(world, player);
    double size = lesser(met_size, learning->sample.peak_size);
    double excess = log(size / (world->rules->pacing.threat * learning_scale(world, player)));
    double expected = rules->target_load * exp(growth * excess);

    /* Far from the fitting size, or near the floor, a fight says less about the fitting size. */
    struct lesson lesson = {
        .surprise = log((load + LOAD_FLOOR) / (lesser(expected, DEATH_LOAD) + LOAD_FLOOR)),
        .variance = rules->noise * rules->noise * (1 + 4 * excess * excess)};
    double slope = growth * expected / (expected + LOAD_FLOOR);
    double drift = rules->drift * rules->drift;
    learning->scale.variance = variance_of(learning->scale, rules->doubt) + drift;
    learning->growth.variance = variance_of(learning->growth, GROWTH_DOUBT);
    lesson.variance +=
        slope * slope * (learning->scale.variance + excess * excess * learning->growth.variance);
    FOR_EACH (struct cost, cost, &learning->costs) {
        double share = cost->met * cost_factor(rules, cost) / met_size;
        cost->estimate.variance =
            variance_of(cost->estimate, rules->cost_doubt) + share * drift / 2;
        lesson.variance += slope * slope * share * share * cost->estimate.variance;
    }
    learning->bias += (lesson.surprise - learning->bias) * BIAS_SHARE;
    double unexplained = learning->bias * learning->bias - BIAS_BY_LUCK * BIAS_BY_LUCK;
    if (unexplained > 0) {
        learning->scale.variance += unexplained;
        lesson.variance += slope * slope * unexplained;
    }

    double step = log(rules->max_step);
    FOR_EACH (struct cost, cost, &learning->costs)
        revise(&cost->estimate, slope * cost->met * cost_factor(rules, cost) / met_size, lesson,
               step, (struct span){1 / rules->max_cost_factor, rules->max_cost_factor});
    revise(&learning->growth, slope * excess, lesson, step,
           (struct span){1 / GROWTH_FACTOR_MAX, GROWTH_FACTOR_MAX});
    revise(&learning->scale, -slope, lesson, step,
           (struct span){rules->min_scale, rules->max_scale});
    learning->fights++;
}

static void end_sample(const struct world *world, struct player *player, bool died)
{
    const struct learning_rules *rules = &world->rules->learning;
    struct learning *learning = &player->learning;
    const struct fight_sample *sample = &learning->sample;
    double met_size = 0;
    FOR_EACH (const struct cost, cost, &learning->costs)
        met_size += cost->met * cost_factor(rules, cost);
    double load = died ? DEATH_LOAD : sample->peak_load;
    /* Running away is cheap, and says nothing of what standing would have cost. */
    bool fled = sample->beaten_size < met_size / 2 && load < rules->target_load;
    if (rules->enabled && !fled && met_size > 0 && sample->peak_size > 0 &&
        player->defensive_max > 0)
        learn(world, player, met_size, load);
    FOR_EACH (struct cost, cost, &learning->costs)
        cost->met = 0;
    learning->sample = (struct fight_sample){.lost_before = player->meters.lost};
}

/* Counts an NPC into the player's fight, once, and begins the fight if need be. */
static void meet(const struct world *world, struct player *player, struct npc *npc)
{
    struct fight_sample *sample = &player->learning.sample;
    if (sample->began_s == 0)
        sample->began_s = world->clock_s;
    sample->fought_s = world->clock_s;
    if (npc->met_s >= sample->began_s || npc->archetype->threat <= 0)
        return;
    npc->met_s = world->clock_s;
    TABLE_ENSURE(&player->learning.costs, struct cost, archetype, npc->archetype->entry.name)
        ->met += npc->archetype->threat;
}

void learning_observe(struct world *world)
{
    FOR_EACH (const struct news, news, &world->news) {
        if (news->kind == NEWS_DEATH && news->player->learning.sample.began_s > 0)
            end_sample(world, news->player, true);
        if (news->kind != NEWS_KILL || news->npc->stance == STANCE_NEUTRAL)
            continue;
        struct player *player =
            news->npc->target_player ? news->npc->target_player : news->npc->sent_player;
        if (!player || player->life == LIFE_DEAD)
            continue;
        meet(world, player, news->npc);
        player->learning.sample.beaten_size += learning_cost(world, player, news->npc->archetype);
    }
}

void learning_update(struct world *world, struct player *player)
{
    struct fight_sample *sample = &player->learning.sample;
    const struct meters *meters = &player->meters;
    double size = 0;
    FOR_EACH (struct npc, npc, &world->armed) {
        if (npc->stuck)
            continue;
        bool fights = player->life != LIFE_DEAD && npc_fights(world->rules, npc, player);
        if (fights)
            meet(world, player, npc);
        if (fights || npc->sent_player == player || npc->target_player == player)
            size += learning_cost(world, player, npc->archetype);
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
    if (size == 0 || world->clock_s - sample->fought_s > PAUSE_S ||
        world->clock_s - sample->began_s > SAMPLE_MAX_S)
        end_sample(world, player, false);
}
