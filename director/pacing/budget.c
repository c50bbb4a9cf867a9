#include "director/pacing/budget.h"

#include "director/model/override.h"
#include "director/model/situation.h"
#include "director/pacing/forecast.h"
#include "director/pacing/learning.h"
#include "director/rules/height.h"

/* A wave of more than this many is forecast as this many, each of them stronger. */
enum { TRIAL_HEADS_MAX = 16 };
/* Below this share of ammunition, the budget falls to DRY_SHARE. */
static const double LOW_AMMO = 0.15, DRY_SHARE = 0.35;

double budget_factor(const struct actors *actors, struct scene *scene, const struct group *group,
                     const struct player *player)
{
    struct situation situation = situation_of(actors, scene, group, player);
    return overrides_difficulty(actors, player, NULL) * styles_budget(&situation);
}

double budget_for_height(const struct rules *rules, const struct player *player, double height)
{
    return rules->pacing.threat * learning_scale(&rules->learning, player) *
           pow(height_load(rules, height) / ORDINARY_LOAD,
               1 / learning_growth(&rules->learning, player));
}

double budget_rout_load(const struct rules *rules, const struct group *group)
{
    return rules->pacing.rout_load * greater(1, height_load(rules, group->target) / ORDINARY_LOAD);
}

static double mercy(const struct rules *rules, const struct tick *tick, const struct player *player)
{
    const struct pacing *pacing = &rules->pacing;
    double allowed = greater(0, 1 - player->meters.load / budget_rout_load(rules, player->group));
    if (player->defenses < pacing->mercy_below)
        allowed *= player->defenses / pacing->mercy_below;
    /* A death that the game put down to a fall or to the player's own hand earns no mercy. */
    bool beaten = fabs(player->died_s - player->excused_s) > 1;
    double recovered =
        beaten ? lesser(1, (tick->clock_s - player->dead_s) / pacing->death_mercy_s) : 1;
    double armed = lesser(1, player_offenses(rules, player) / LOW_AMMO);
    return (pacing->death_mercy + (1 - pacing->death_mercy) * recovered) *
           (DRY_SHARE + (1 - DRY_SHARE) * armed) *
           (allowed < 1 ? pow(allowed, 1 / learning_growth(&rules->learning, player)) : 1);
}

/* Tries the budget on this player alone, and moves the scale toward the size that reaches the
 * height. */
static void fit_scale(const struct actors *actors, struct player *player, double height)
{
    const struct rules *rules = actors->rules;
    struct list alone = {.items = (void *[]){player}, .count = 1};
    struct forecast forecast = forecast_new(rules, actors->tick, &alone);
    double size = budget_for_height(rules, player, height);
    double heads = clamp(ceil(size), 1, TRIAL_HEADS_MAX);
    struct foe_outline foe = {NULL, player, rules->placement.min_distance_m, size / heads};
    for (int i = 0; i < (int)heads; i++) {
        forecast_add(&forecast, foe);
        foe.distance_m = lesser(foe.distance_m + forecast_spacing_m(&forecast, &foe),
                                rules->placement.max_distance_m);
    }
    double load = greater(height_load(rules, forecast_run(&forecast).peak), 1e-3);
    learning_rescale(rules, player, pow(height_load(rules, height) / load, 0.4));
}

/* A player of whom nothing is known yet is tried with no more than an ordinary fight. */
static double height_for(const struct actors *actors, struct scene *scene,
                         const struct player *player)
{
    const struct rules *rules = actors->rules;
    const struct group *group = player->group;
    bool untried = rules->learning.enabled && player->learning.fights == 0 &&
                   player->learning.sample.beaten_size == 0;
    double ordinary = height_of_load(rules, ORDINARY_LOAD);
    double height = group->story_height;
    if (untried)
        height = lesser(height, ordinary);
    return height_scaled(height, budget_factor(actors, scene, group, player));
}

/* Allies are weighed against the group's ordinary fight, so that mercy does not inflate them. */
static double support_for(const struct rules *rules, const struct group *group)
{
    if (group->census.allied == 0)
        return 0;
    double ordinary = 0;
    FOR_EACH (const struct player, member, &group->members)
        ordinary += rules->pacing.threat * learning_scale(&rules->learning, member);
    return rules->pacing.ally_share * group->census.allied / ordinary;
}

void budget_update(const struct actors *actors, struct scene *scene, struct group *group)
{
    const struct rules *rules = actors->rules;
    group->budget = 0;
    group->support = support_for(rules, group);
    FOR_EACH (struct player, member, &group->members) {
        double height = height_for(actors, scene, member);
        if (member->learning.sample.began_s > 0 && rules->learning.enabled && height > 0)
            fit_scale(actors, member, height);
        member->budget = budget_for_height(rules, member, height) *
                         mercy(rules, actors->tick, member) * (1 + group->support);
        if (player_is_fair_game(rules, actors->tick, member))
            group->budget += member->budget;
    }
}

double budget_cost(const struct rules *rules, const struct group *group,
                   const struct archetype *archetype)
{
    double sum = 0;
    FOR_EACH (const struct player, member, &group->members)
        sum += learning_cost(&rules->learning, member, archetype);
    return sum / (double)group->members.count;
}

double budget_left(const struct group *group)
{
    return group->budget * group->phase->budget - group->census.engaged;
}

struct refusal budget_why_nil(const struct actors *actors, struct scene *scene,
                              const struct group *group, const struct player *player)
{
    if (group->phase->budget == 0)
        return (struct refusal){
            "budget", arena_format(&actors->tick->scratch, "%s.budget", group->phase->entry.path),
            "the phase has no budget"};
    player = player ? player : group_lead(group);
    if (player->budget > 0)
        return (struct refusal){0};
    struct situation situation = situation_of(actors, scene, group, player);
    FOR_EACH (const struct style, style, &actors->rules->styles)
        if (style->budget == 0 && style_force(&situation, style) > 0)
            return (struct refusal){
                "budget", arena_format(&actors->tick->scratch, "%s.budget", style->entry.path),
                "a style that is in force leaves no budget"};
    if (group->story_height == 0)
        return (struct refusal){"budget", height_key(actors->rules),
                                "the story asks for no fight here"};
    if (player->meters.load >= budget_rout_load(actors->rules, group))
        return (struct refusal){"budget", "pacing.rout_load",
                                "the player has lost so much of late that there is no budget"};
    return (struct refusal){"budget", "pacing.mercy_below",
                            "the player has no defences left, so there is no budget"};
}
