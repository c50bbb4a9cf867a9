#include "director/pacing/meters.h"

#include <stdlib.h>

#include "director/model/finder.h"
#include "director/space/influence.h"

/* Losses this close together are kept as one, so that the list is short at any frame rate. */
static const double LOSS_GRAIN_S = 0.5;
static const double NEGLIGIBLE = 1e-6;
static const double DANGER_PER_LOSS = 2;

static double awareness(const struct meter_rules *rules, const struct npc *npc,
                        const struct player *player)
{
    if (npc->alertness == NPC_IDLE)
        return rules->idle_weight;
    bool busy_elsewhere = npc->busy || (npc->target[0] && npc->target_player != player);
    return npc->alertness == NPC_ALERT || busy_elsewhere ? rules->alert_weight : 1;
}

double meters_threat_from(const struct meter_rules *rules, struct scene *scene,
                          const struct player *player, const struct npc *npc)
{
    if (npc->presence != NPC_ALIVE || !npc_is_enemy_of(npc, player) ||
        !vec_within(npc->location.pos, player->location.pos, rules->range_m))
        return 0;
    double distance_m =
        nav_route_within_m(&scene->graph, &player->location, &npc->location, rules->range_m);
    double halves = distance_m / rules->half_distance_m;
    double nearness = greater(0, 1 - distance_m / rules->range_m) / (1 + halves * halves);
    return npc->archetype->threat * awareness(rules, npc, player) * nearness;
}

static void measure_threat(const struct actors *actors, struct scene *scene, struct player *player)
{
    struct meters *meters = &player->meters;
    meters->threat = 0;
    meters->under_attack = false;
    FOR_EACH_FOUND (const struct npc, npc,
                    find_armed_about(actors, player, actors->rules->meters.range_m)) {
        meters->threat += meters_threat_from(&actors->rules->meters, scene, player, npc);
        meters->under_attack = meters->under_attack || npc_fights(actors->rules, npc, player);
    }
}

/* 0 to 1: how surely spending now is spending against enemies. */
static double presence(const struct meter_rules *rules, const struct meters *meters)
{
    return meters->under_attack ? 1 : meters->threat / (meters->threat + rules->presence_threat);
}

static double approach(double value, double goal, double elapsed_s, double time_constant_s)
{
    if (fabs(value - goal) < NEGLIGIBLE)
        return goal;
    return goal + (value - goal) * exp(-elapsed_s / time_constant_s);
}

double meters_lost_since(const struct meters *meters, double moment_s)
{
    double lost = 0;
    FOR_EACH (const struct loss, loss, &meters->losses)
        lost += loss->at_s >= moment_s ? loss->share : 0;
    return lost;
}

static void update_load(const struct rules *rules, const struct tick *tick, struct meters *meters,
                        double lost)
{
    struct list *losses = &meters->losses;
    if (lost > 0) {
        struct loss *last = losses->count ? losses->items[losses->count - 1] : NULL;
        if (!last || tick->clock_s - last->at_s >= LOSS_GRAIN_S) {
            last = list_add(losses, sizeof *last);
            last->at_s = tick->clock_s;
        }
        last->share += lost;
        meters->lost += lost;
    }
    double oldest_s = tick->clock_s - rules->meters.load_window_s;
    while (losses->count && ((const struct loss *)losses->items[0])->at_s <= oldest_s)
        free(list_take(losses, 0));
    meters->load = meters_lost_since(meters, 0);
}

static void update_tension(const struct meter_rules *rules, struct meters *meters, bool spending,
                           double elapsed_s)
{
    double goal = spending ? 0 : 1 - exp(-meters->threat / rules->tension_threat);
    double time_constant_s = rules->tension_fade_s;
    if (spending)
        time_constant_s = rules->tension_release_s;
    else if (goal > meters->tension)
        time_constant_s = rules->tension_rise_s;
    meters->tension = approach(meters->tension, goal, elapsed_s, time_constant_s);
}

void meters_update(const struct actors *actors, struct scene *scene, struct player *player,
                   double elapsed_s)
{
    const struct meter_rules *rules = &actors->rules->meters;
    const struct spending *spending = &player->spending;
    struct meters *meters = &player->meters;

    /* The shot that kills the last enemy was still fired at a threat. */
    double earlier = presence(rules, meters);
    measure_threat(actors, scene, player);
    double against = spending->blamed ? 1 : greater(earlier, presence(rules, meters));
    double spent = against * (spending->defensive + rules->offensive_weight * spending->offensive);
    if (spent > 0 && against > 0.1)
        meters->spent_s = actors->tick->clock_s;

    update_load(actors->rules, actors->tick, meters, against * spending->defensive);

    /* Across a gap in time, nobody is taken to have gone on fighting. */
    bool unbroken = elapsed_s <= actors->tick->step_s;
    bool spends = unbroken && actors->tick->clock_s - meters->spent_s <= rules->hold_s;
    bool fighting =
        unbroken && (meters->under_attack ||
                     meters_lost_since(meters, actors->tick->clock_s - rules->hold_s) > 0);
    double kept =
        approach(meters->intensity, 0, elapsed_s, fighting ? rules->fight_decay_s : rules->decay_s);
    meters->intensity = spent > 0 ? 1 - (1 - kept) * exp(-rules->intensity_gain * spent) : kept;
    update_tension(rules, meters, spends, meters->threat > 0 ? actors->tick->step_s : elapsed_s);
    influence_add_danger(&scene->influences, &player->location,
                         DANGER_PER_LOSS * against * spending->defensive);
}
