#include "director/pacing/steering.h"

#include "director/model/commands.h"
#include "director/model/verdict.h"
#include "director/pacing/budget.h"
#include "director/pacing/fight.h"
#include "director/pacing/meters.h"
#include "director/pacing/pressure.h"
#include "director/rules/height.h"

/* A fight that comes this near to its height needs no more. */
static const double NEAR_ENOUGH = 0.085;
/* Fights are aimed this far below their height, since one that falls short can be topped up. */
static const double AIM_BELOW = 0.025;
/* The part of the caution that is kept between a forecast peak and the top of the tolerance. */
static const double CEILING_CAUTION = 0.8;
/* From here on, luck is taken to decide a fight. */
static const double LUCKY = 0.5;
/* The rate of loss is taken over this long. */
static const double TREND_S = 3;
/* A fight must have been on for this long before it is judged. */
static const double JUDGED_AFTER_S = 2.5;
/* Those who have not arrived this long after the last fighting are too late. */
static const double LATE_S = 8;
/* Calling off needs clearer evidence than not sending, or each wave would be sent and undone. */
static const double TRIM_DEVIATIONS = 0.5, TRIM_SHORTFALL = 0.12;
/* The share of defences that a fight must leave: when it can reach its height, and when not. */
static const double LEAST_LEFT = 0.18, SAFELY_LEFT = 0.22;
/* A trial adds enemies in steps of this part of the budget, up to this many. */
enum { TRIAL_STEPS = 8, TRIAL_HEADS_MAX = 24 };

struct refusal steering_check(const struct rules *rules, struct aim aim,
                              struct fight_outlook before, struct fight_outlook after)
{
    double ceiling = aim.height + HEIGHT_TOLERANCE;
    double wanted = lesser(aim.height - AIM_BELOW, ceiling - aim.caution * after.deviation);
    double shortfall = after.shortfall - aim.daring * (after.shortfall + after.left);
    if (shortfall > 0 && after.shortfall > before.shortfall)
        return (struct refusal){"cannot_afford", "pacing.mercy_below",
                                "the player has too few defences left for more"};
    if (after.ammo_shortfall > 0)
        return (struct refusal){"cannot_afford", "resources",
                                "the player has too little ammunition left for more"};
    if ((before.peak + after.peak) / 2 > wanted ||
        after.peak + CEILING_CAUTION * aim.caution * after.deviation > ceiling)
        return (struct refusal){"at_height", height_key(rules),
                                "more would take the fight past its height"};
    return (struct refusal){0};
}

struct refusal steering_may_top_up(const struct rules *rules, struct tick *tick,
                                   const struct group *group)
{
    const struct fight_state *fight = &group->fight;
    if (fight->top_ups >= pressure_top_ups(&rules->pacing, group) && fight_is_on(group))
        return (struct refusal){"spent", "pacing.top_ups",
                                "the fight has had all its reinforcements"};
    if (group->out_of_reach)
        return (struct refusal){
            "cannot_afford", height_key(rules),
            arena_format(&tick->scratch,
                         "the players cannot afford more, so the fight will peak below %.2f",
                         group->target)};
    if (!group->falls_short)
        return (struct refusal){
            "fighting", height_key(rules),
            arena_format(&tick->scratch, "the fight needs no more to peak at %.2f", group->target)};
    if (tick->clock_s - group->attacked_s < pressure_gap_s(rules->pacing.top_up_gap_s, group))
        return (struct refusal){"too_soon", "pacing.top_up_gap_s",
                                "attackers were sent a moment ago"};
    return (struct refusal){0};
}

bool steering_has_more(const struct group *group)
{
    const struct learning *learning = &group_lead(group)->learning;
    return learning->fights > 0 && learning->lost > 0 &&
           !(fight_is_on(group) && (group->fight.done || group->out_of_reach));
}

/* The key by which the player's fight is a rout, or NULL. */
static const char *rout_key(const struct actors *actors, const struct player *player)
{
    const struct pacing *pacing = &actors->rules->pacing;
    const struct meters *meters = &player->meters;
    if (!meters->under_attack)
        return NULL;
    double loss_per_s = meters_lost_since(meters, actors->tick->clock_s - TREND_S) / TREND_S;
    if (meters->load + loss_per_s * pacing->rout_lead_s >=
        budget_rout_load(actors->rules, player->group))
        return "pacing.rout_load";
    return player->defenses < pacing->rout_defenses ? "pacing.rout_defenses" : NULL;
}

/* Those who are fighting are never called off, which would make a sham of the fight. */
static bool may_call_off(const struct npc *npc)
{
    return npc && npc->sent_player && !npc->stays && npc->alertness != NPC_COMBAT;
}

static void call_off(struct actors *actors, struct npc *npc, struct refusal why)
{
    const struct player *player = npc->sent_player;
    verdicts_add(actors, &(struct verdict){.spawner = npc->mission.spawner,
                                           .group = player->group->id,
                                           .subject = player->id,
                                           .outcome = why});
    command_call_off(actors, npc);
}

static void prevent_routs(struct actors *actors, const struct group *group)
{
    FOR_EACH (const struct player, member, &group->members) {
        const char *key = rout_key(actors, member);
        if (!key)
            continue;
        FOR_EACH (struct npc, npc, &group->census.concerned)
            if (npc->sent_player == member && may_call_off(npc))
                call_off(
                    actors, npc,
                    (struct refusal){"held_back", key,
                                     "the fight is turning into a rout, so the rest turn back"});
    }
}

static bool is_too_much(const struct group *group, struct fight_outlook outlook)
{
    return outlook.shortfall > TRIM_SHORTFALL ||
           outlook.peak + TRIM_DEVIATIONS * outlook.deviation > group->target + HEIGHT_TOLERANCE;
}

/* Calls off the last to arrive, while the fight would go past its height. Returns what is left. */
static struct fight_outlook trim(struct actors *actors, const struct group *group,
                                 struct forecast *forecast)
{
    struct fight_outlook outlook = forecast_run(forecast);
    for (size_t i = forecast->foes.count; i-- > 0 && is_too_much(group, outlook);) {
        const struct foe *foe = forecast->foes.items[i];
        if (!may_call_off(foe->npc))
            continue;
        call_off(actors, foe->npc,
                 (struct refusal){"held_back", height_key(actors->rules),
                                  "the fight would go past its height, so some turn back"});
        forecast_remove(forecast, foe);
        outlook = forecast_run(forecast);
    }
    return outlook;
}

/* Those who would arrive long after the others would only break the rest with a scuffle. */
static void call_off_latecomers(struct actors *actors, const struct group *group)
{
    FOR_EACH (struct npc, npc, &group->census.concerned)
        if (may_call_off(npc) && npc->sent_player->group == group &&
            npc->changed_s < group->arc.fought_s)
            call_off(
                actors, npc,
                (struct refusal){"held_back", height_key(actors->rules),
                                 "the fight is over, so those who have not reached it turn back"});
}

/* Where luck decides, each one who arrives after the height is reached may carry it too far. */
static void call_off_the_rest(struct actors *actors, const struct group *group)
{
    FOR_EACH (struct npc, npc, &group->census.concerned)
        if (may_call_off(npc) && npc->sent_player->group == group)
            call_off(actors, npc,
                     (struct refusal){"held_back", height_key(actors->rules),
                                      "the fight has reached its height, so the rest turn back"});
}

/*
 * The height to steer for: the target, or as near to it as the players can afford. A target that is
 * out of reach anyway is worth less risk.
 */
static double affordable_height(const struct rules *rules, const struct group *group,
                                struct forecast *forecast, struct fight_outlook outlook)
{
    double strength = budget_for_height(rules, group_lead(group), group->target) / TRIAL_STEPS;
    size_t members = group->members.count;
    double safely = outlook.peak;
    for (size_t i = 0; i < TRIAL_HEADS_MAX && outlook.peak < group->target - HEIGHT_TOLERANCE;
         i++) {
        const struct player *victim = group->members.items[i % members];
        if (victim->life != LIFE_ALIVE ||
            (members > 1 && victim->defenses < rules->pacing.mercy_below / 2))
            continue;
        forecast_add(forecast,
                     (struct foe_outline){NULL, victim, rules->placement.min_distance_m, strength});
        outlook = forecast_run(forecast);
        if (outlook.left < LEAST_LEFT)
            return safely;
        safely = outlook.left >= SAFELY_LEFT ? outlook.peak : safely;
    }
    return group->target;
}

/* Whether reinforcements could still bring a fight that falls short noticeably higher. */
static bool can_rise(const struct rules *rules, const struct group *group,
                     struct forecast *forecast, struct fight_outlook outlook)
{
    return group->fight.top_ups < pressure_top_ups(&rules->pacing, group) &&
           affordable_height(rules, group, forecast, outlook) - NEAR_ENOUGH >
               greater(outlook.peak, group->fight.peak);
}

void steering_update(struct actors *actors, struct scene *scene, struct group *group)
{
    const struct rules *rules = actors->rules;
    struct fight_state *fight = &group->fight;
    group->falls_short = group->out_of_reach = false;
    group->luck = pressure_luck(scene, group);
    prevent_routs(actors, group);
    if (!fight_is_on(group))
        return;
    if (!fight->done && fight->peak >= group->target - NEAR_ENOUGH) {
        fight->done = true;
        if (rules->learning.enabled && group->luck >= LUCKY)
            call_off_the_rest(actors, group);
    }
    if (actors->tick->clock_s - fight->began_s < JUDGED_AFTER_S)
        return;
    struct forecast forecast = forecast_of(actors, scene, group);
    struct fight_outlook outlook =
        rules->learning.enabled ? trim(actors, group, &forecast) : forecast_run(&forecast);
    if (!fight->done && outlook.peak < group->target - NEAR_ENOUGH) {
        group->falls_short = can_rise(rules, group, &forecast, outlook);
        group->out_of_reach = !group->falls_short;
        fight->done = group->out_of_reach && group->census.attackers == 0;
    }
    if (fight->done && actors->tick->clock_s - group->arc.fought_s > LATE_S)
        call_off_latecomers(actors, group);
}
