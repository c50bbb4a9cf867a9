#include "director/arbiter/sizing.h"

#include "director/arbiter/admission.h"
#include "director/model/override.h"
#include "director/pacing/budget.h"
#include "director/pacing/learning.h"
#include "director/pacing/pressure.h"
#include "director/rules/height.h"

/* Even a harmless NPC costs something, or a paced bid would never end. */
static const double LEAST_COST = 0.25;

static double cost_of(const struct rules *rules, const struct bid *bid,
                      const struct archetype *archetype)
{
    return greater(budget_cost(rules, bid->group, archetype), LEAST_COST);
}

/* Rounds to the nearest common enemy, so that a budget of 3.6 buys four. */
static bool fits(double cost, double room)
{
    return cost <= room + lesser(cost, 1) / 2 - 1e-9;
}

struct prices {
    double cheapest, dearest, mean_cost, mean_threat;
};

static struct prices roster_prices(const struct rules *rules, struct tick *tick,
                                   const struct bid *bid)
{
    struct list names = {0};
    choice_picks(bid->roster, &tick->scratch, &names);
    struct prices prices = {.cheapest = NO_BOUND, .mean_cost = names.count ? 0 : 1};
    FOR_EACH (const char, name, &names) {
        const struct archetype *archetype = entry_find(&rules->archetypes, name);
        prices.cheapest = lesser(prices.cheapest, cost_of(rules, bid, archetype));
        prices.dearest = greater(prices.dearest, cost_of(rules, bid, archetype));
        prices.mean_cost += cost_of(rules, bid, archetype) / (double)names.count;
        prices.mean_threat += archetype->threat / (double)names.count;
    }
    return prices;
}

/* The budget is fitted on common enemies. This much more lets the forecast judge the others. */
static const double FORECAST_HEADROOM = 1.8;
/* Reinforcements are aimed this much less cautiously each time, since fewer chances are left. */
static const double CAUTION_KEPT = 0.9;
/* A fight that is sure to fall short has little to lose by the smallest reinforcement. */
static const double LAST_CAUTION = 0.3;

/* Until something is known of a player, the budget alone sizes the opening of a fight. */
static bool goes_by_forecast(const struct rules *rules, const struct bid *bid)
{
    bool known = false;
    FOR_EACH (const struct player, member, &bid->group->members)
        known = known || member->learning.fights > 0 || member->learning.sample.beaten_size > 0;
    return !bid->forced && (bid->top_up || (known && rules->learning.enabled));
}

/* An attack on one member is fought off by them all. */
static double helped(const struct bid *bid)
{
    return bid->player && bid->player->budget > 0
               ? sqrt(greater(1, bid->group->budget / bid->player->budget))
               : 1;
}

static double headroom(const struct rules *rules, const struct bid *bid,
                       const struct player *player)
{
    if (!goes_by_forecast(rules, bid) || !rules->learning.enabled)
        return 1;
    return helped(bid) * lesser(FORECAST_HEADROOM, rules->learning.max_scale /
                                                       learning_scale(&rules->learning, player));
}

static void size_by_budget(const struct actors *actors, struct scene *scene, struct bid *bid,
                           double cheapest)
{
    const struct rules *rules = actors->rules;
    const struct group *group = bid->group;
    const struct player *player = bid->player ? bid->player : group_lead(group);
    struct bid_progress *progress = &bid->progress;
    double phase = bid->forced ? 1 : group->phase->budget;
    double scale = (bid->share > 0 ? bid->share : 1) *
                   (bid->forced ? 1 : phase_share(group->phase, bid->claim.spawner)) *
                   overrides_difficulty(actors, player, bid->claim.spawner);
    double spare = headroom(rules, bid, player);
    if (!bid->forced && rules->learning.enabled)
        spare = lesser(spare, helped(bid) * pressure_share(actors->tick, group));
    double asked = (bid->player ? player->budget : group->budget) * phase * scale;
    double left = spare * group->budget * phase * greater(scale, 1) - group->census.engaged;
    left = lesser(left, spare * asked - (bid->player ? player->sent_cost : 0));
    progress->share = phase * scale;
    progress->most = bid->max_threat > 0 ? lesser(spare * asked, bid->max_threat) : spare * asked;
    progress->budget_left = bid->forced ? progress->most : lesser(left, progress->most);
    bid->result.threat_asked = lesser(asked, progress->most);
    factor_note(&(struct situation){.tick = actors->tick, .factors = &bid->factors},
                (struct factor){"budget", "learning", "fights learned from",
                                player->learning.fights,
                                .weight = learning_scale(&rules->learning, player)});
    factor_note(&(struct situation){.tick = actors->tick, .factors = &bid->factors},
                (struct factor){
                    "budget", height_key(rules), "target_intensity", group->target,
                    .weight = budget_for_height(rules, player, group->target) /
                              (rules->pacing.threat * learning_scale(&rules->learning, player))});
    if (group->support > 0)
        factor_note(&(struct situation){.tick = actors->tick, .factors = &bid->factors},
                    (struct factor){"budget", "pacing.ally_share", "threat of allies",
                                    group->census.allied, .weight = 1 + group->support});

    /* When no other enemy is near, the cheapest is sent even if it costs more than the budget. */
    bool starved = bid->owed_since_s > 0 &&
                   actors->tick->clock_s - bid->owed_since_s >= rules->pacing.starve_s;
    progress->owed_one =
        asked > 0 && !bid->top_up && (group->census.engaged == 0 || starved || bid->forced);
    progress->cheapest = cheapest;
    double factor = pow(phase * scale, learning_growth(&rules->learning, player));
    progress->aim = (struct aim){
        height_scaled(group->target, factor),
        rules->pacing.caution * pow(CAUTION_KEPT, bid->top_up ? group->fight.top_ups + 1 : 0), 0};
    progress->forecast = forecast_of(actors, scene, group);
    progress->outlook = forecast_run(&progress->forecast);
}

static const struct archetype *archetype_of(const struct rules *rules, const struct part *part)
{
    return entry_find(&rules->archetypes, part->archetype);
}

static int open_without_cast(const struct actors *actors, struct scene *scene, struct bid *bid)
{
    const struct rules *rules = actors->rules;
    FOR_EACH (const struct head_count, member, &bid->members)
        bid->result.threat_asked +=
            member->count *
            ((const struct archetype *)entry_find(&rules->archetypes, member->archetype))->threat;
    if (bid->paced && !bid->roster)
        size_by_budget(actors, scene, bid, NO_BOUND);
    if (!bid->roster)
        return bid->count;
    struct prices prices = roster_prices(rules, actors->tick, bid);
    bid->result.threat_asked = bid->count * prices.mean_threat;
    if (!bid->paced && bid->threat.high == 0)
        return bid->count;
    bid->progress.cheapest = prices.cheapest;
    bid->progress.dearest =
        prices.dearest - (1 - pressure_size(bid->group)) * (prices.dearest - prices.cheapest);
    if (bid->paced)
        size_by_budget(actors, scene, bid, prices.cheapest);
    double left = lesser(bid->progress.budget_left, bid->result.threat_asked);
    if (bid->threat.high > 0)
        left = bid->result.threat_asked = clamp(left, bid->threat.low, bid->threat.high);
    double heads = ceil(clamp(left / prices.mean_cost, bid->progress.owed_one, rules->limits.npcs));
    return bid->count > 0 && bid->count < heads ? bid->count : (int)heads;
}

int sizing_open(const struct actors *actors, struct scene *scene, struct bid *bid)
{
    int heads = open_without_cast(actors, scene, bid);
    double threat = 0;
    FOR_EACH (const struct part, part, &bid->cast)
        threat += archetype_of(actors->rules, part)->threat;
    if (bid->cast.count)
        bid->result.threat_asked = bid->roster ? greater(bid->result.threat_asked, threat) : threat;
    return heads > (int)bid->cast.count ? heads : (int)bid->cast.count;
}

struct player *sizing_next_target(const struct actors *actors, const struct bid *bid)
{
    struct player *best = NULL;
    double best_share = 0;
    FOR_EACH (struct player, member, &bid->group->members) {
        double share = (member->sent_cost + 1) / greater(member->budget, 1e-6);
        if (admit_target(actors, bid, member) && !list_has(&bid->progress.full, member) &&
            (!best || share < best_share)) {
            best = member;
            best_share = share;
        }
    }
    return best;
}

struct player *sizing_strongest(const struct actors *actors, const struct bid *bid)
{
    struct player *best = NULL;
    FOR_EACH (struct player, member, &bid->group->members)
        if (admit_target(actors, bid, member) && (!best || member->budget > best->budget))
            best = member;
    return best;
}

static struct refusal over_budget(const struct actors *actors, struct scene *scene,
                                  const struct bid *bid)
{
    const struct group *group = bid->group;
    struct refusal nil = bid->result.threat_asked > 0
                             ? (struct refusal){0}
                             : budget_why_nil(actors, scene, group, bid->player);
    if (nil.reason)
        return nil;
    if (bid->max_threat > 0 && bid->progress.most == bid->max_threat &&
        bid->progress.budget_left <= budget_left(group) - 1e-9)
        return (struct refusal){
            "budget", arena_format(&actors->tick->scratch, "%s.max_threat", bid->key),
            arena_format(&actors->tick->scratch, "it may have a threat of at most %g",
                         bid->max_threat)};
    return (struct refusal){
        "budget", "pacing.threat",
        arena_format(&actors->tick->scratch, "%.1f threat is engaged, of a budget of %.1f",
                     group->census.engaged, group->budget * group->phase->budget)};
}

/* In a party, nobody is sent more than they would get alone, nor one enemy that is too large. */
static struct refusal check_share(const struct actors *actors, const struct bid *bid,
                                  const struct candidate *candidate)
{
    const struct rules *rules = actors->rules;
    const struct player *target = candidate->target;
    if (bid->group->members.count == 1 || candidate->leads_climax)
        return (struct refusal){0};
    double cost = learning_cost(&rules->learning, target, candidate->archetype);
    double ordinary = rules->pacing.threat * learning_scale(&rules->learning, target);
    bool is_least = cost_of(rules, bid, candidate->archetype) <= bid->progress.cheapest;
    if (!is_least &&
        greater(cost, candidate->archetype->threat) > lesser(ordinary, target->budget) + 0.5)
        return (struct refusal){"budget", "pacing.threat", "it is too large for this player"};
    double share = target->budget * bid->progress.share;

    if (target == sizing_strongest(actors, bid))
        share *= headroom(rules, bid, target);
    if (!fits(cost, share - target->sent_cost))
        return (struct refusal){"budget", "pacing.threat", "each player has their share"};
    return (struct refusal){0};
}

static struct foe_outline outline_of(const struct rules *rules, const struct bid *bid,
                                     const struct candidate *candidate)
{
    const struct zone *zone = &bid->zone;
    double distance_m = lesser(rules->placement.min_distance_m + bid->progress.depth_m,
                               rules->placement.max_distance_m) +
                        rules->placement.radius_m;
    if (zone->kind != ZONE_PLAYER)
        distance_m = greater(vec_distance(zone->center.pos, candidate->target->location.pos),
                             (zone->inner_m + zone->outer_m) / 2);
    return (struct foe_outline){candidate->archetype, candidate->target,
                                candidate->distance_m > 0 ? candidate->distance_m : distance_m,
                                candidate->strength > 0 ? candidate->strength : 1};
}

static struct refusal check_forecast(const struct rules *rules, struct bid *bid,
                                     const struct candidate *candidate)
{
    struct bid_progress *progress = &bid->progress;
    double least = bid->result.threat_asked * rules->learning.min_scale /
                   learning_scale(&rules->learning, candidate->target);
    bool within_least =
        !bid->top_up &&
        bid->group->census.engaged + cost_of(rules, bid, candidate->archetype) <= least;
    if (!goes_by_forecast(rules, bid) || (within_least && rules->learning.enabled))
        return (struct refusal){0};
    struct foe *foe = forecast_add(&progress->forecast, outline_of(rules, bid, candidate));
    /* Only the enemy that opens a climax is worth a risk. */
    bool leads = candidate->leads_climax && !bid->top_up;
    if (leads)
        foe_trust(foe);
    struct fight_outlook after = forecast_run(&progress->forecast);
    forecast_remove(&progress->forecast, foe);
    struct aim aim = progress->aim;

    aim.daring = leads ? AIM_DARING : 0;

    if (bid->top_up && !bid_granted(bid) &&
        cost_of(rules, bid, candidate->archetype) <= progress->cheapest)
        aim.caution *= LAST_CAUTION;
    return steering_check(rules, aim, progress->outlook, after);
}

/* The director does not pick a fight that its smallest enemy would end with a death. */
static struct refusal check_survivable(const struct actors *actors, struct bid *bid,
                                       const struct candidate *candidate)
{
    const struct pacing *pacing = &actors->rules->pacing;
    struct forecast *forecast = &bid->progress.forecast;
    double quiet_s = actors->tick->clock_s - greater(bid->group->arc.fought_s, CLOCK_START_S);
    if (!(bid->filler || bid->cast.count) || candidate->target->defenses >= pacing->mercy_below ||
        quiet_s >= pacing->spare_s)
        return (struct refusal){0};
    struct foe *foe = forecast_add(forecast, outline_of(actors->rules, bid, candidate));
    bool survives = forecast_run(forecast).shortfall <= 0;
    forecast_remove(forecast, foe);
    return survives
               ? (struct refusal){0}
               : (struct refusal){"cannot_afford", "pacing.spare_s",
                                  "even one enemy might kill the player, who is spared for now"};
}

static bool cast_fits(const struct rules *rules, const struct bid *bid, const struct player *target)
{
    const struct bid_progress *progress = &bid->progress;
    struct forecast forecast = progress->forecast;
    forecast.foes = (struct list){0};
    FOR_EACH (struct foe, foe, &progress->forecast.foes)
        list_push_in(forecast.scratch, &forecast.foes, foe);
    double cost = 0;
    FOR_EACH (const struct part, part, &bid->cast) {
        struct candidate candidate = {archetype_of(rules, part), target, .strength = bid->strength};
        struct foe_outline outline = outline_of(rules, bid, &candidate);
        cost += outline.strength * cost_of(rules, bid, candidate.archetype);
        forecast_add(&forecast, outline);
    }
    return fits(cost, progress->budget_left) &&
           (!goes_by_forecast(rules, bid) ||
            !steering_check(rules, progress->aim, progress->outlook, forecast_run(&forecast))
                 .reason);
}

struct refusal sizing_check_cast(const struct actors *actors, struct scene *scene, struct bid *bid)
{
    const struct player *target = sizing_strongest(actors, bid);
    if (!bid->paced || bid->forced || bid->refills || bid->threat.high > 0 || !target)
        return (struct refusal){0};
    if (bid->progress.owed_one)
        return check_survivable(actors, bid,
                                &(struct candidate){archetype_of(actors->rules, bid->cast.items[0]),
                                                    target, .strength = bid->strength});
    if (cast_fits(actors->rules, bid, target))
        return (struct refusal){0};
    struct refusal nil = budget_why_nil(actors, scene, bid->group, bid->player);
    return nil.reason ? nil
                      : (struct refusal){"budget", "pacing.starve_s",
                                         "its cast waits for room in the fight that is on"};
}

/* The harmless would fill any size by the dozen, so a bid draws only one. */
static struct refusal check_own_size(const struct bid *bid, double threat, double cost)
{
    bool too_large = bid->threat.high > 0 &&
                     (bid_granted(bid) || bid->top_up || cost > bid->progress.cheapest) &&
                     !fits(threat, bid->threat.high - bid->result.threat_given);
    if (threat == 0 ? bid->progress.has_harmless : too_large)
        return (struct refusal){"full", bid->key, "it has all of its own size"};
    return (struct refusal){0};
}

/* Whatever the budget. A first enemy that is too large is taken only if none is smaller. */
static bool is_within_own_size(const struct bid *bid, const struct candidate *candidate,
                               double cost)
{
    if (bid->threat.low == 0)
        return false;
    return fits(candidate->archetype->threat, bid->threat.low - bid->result.threat_given) ||
           candidate->archetype->threat == 0 ||
           (!bid_granted(bid) && cost <= bid->progress.cheapest);
}

struct refusal sizing_check(const struct actors *actors, struct scene *scene, struct bid *bid,
                            struct candidate candidate)
{
    const struct rules *rules = actors->rules;
    const struct bid_progress *progress = &bid->progress;
    double cost = cost_of(rules, bid, candidate.archetype);
    bool first = !bid_granted(bid);
    struct refusal full = check_own_size(bid, candidate.archetype->threat, cost);
    if (full.reason || is_within_own_size(bid, &candidate, cost))
        return full;
    if (bid->threat.high > 0 && bid->threat.low == bid->threat.high)
        return (struct refusal){"full", bid->key, "it has all of its own size"};
    if (first && progress->owed_one && (cost <= progress->cheapest || candidate.recruited))
        return check_survivable(actors, bid, &candidate);
    bool excused = candidate.leads_climax && goes_by_forecast(rules, bid) && bid->max_threat == 0 &&
                   cost <= 2 * progress->budget_left;
    if (!excused &&
        !fits(cost, candidate.recruited ? progress->most - progress->cost_given
                                        : progress->budget_left) &&
        !(first && candidate.recruited))
        return over_budget(actors, scene, bid);
    if (bid->top_up && bid->roster && !candidate.recruited && cost > progress->dearest + 1e-9)
        return (struct refusal){"at_height", height_key(rules),
                                "one lucky blow of it could take the fight past its height"};
    struct refusal refusal = check_share(actors, bid, &candidate);
    return refusal.reason ? refusal : check_forecast(rules, bid, &candidate);
}

void sizing_commit(const struct actors *actors, struct scene *scene, struct bid *bid,
                   struct candidate candidate)
{
    struct bid_progress *progress = &bid->progress;
    double cost = cost_of(actors->rules, bid, candidate.archetype) *
                  (candidate.strength > 0 ? candidate.strength : 1);
    bid->result.threat_given += candidate.archetype->threat;
    progress->cost_given += cost;
    progress->budget_left =
        candidate.recruited ? lesser(progress->budget_left, progress->most - progress->cost_given)
                            : progress->budget_left - cost;
    if (!bid->paced)
        return;
    struct foe_outline outline = outline_of(actors->rules, bid, &candidate);
    progress->forecast = forecast_of(actors, scene, bid->group);
    progress->outlook = forecast_run(&progress->forecast);
    if (!candidate.recruited)
        progress->depth_m += forecast_spacing_m(&progress->forecast, &outline);
}

bool sizing_leaves_room(const struct rules *rules, const struct bid *bid,
                        const struct archetype *archetype)
{
    return fits(cost_of(rules, bid, archetype), budget_left(bid->group));
}
