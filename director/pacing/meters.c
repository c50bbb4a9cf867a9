#include "director/pacing/meters.h"

#include <stdlib.h>

#include "director/world.h"

/* Losses this close together are kept as one, so that the list is short at any frame rate. */
static const double LOSS_GRAIN_S = 0.5;
static const double NEGLIGIBLE = 1e-6;
static const double DANGER_PER_LOSS = 2;

#define OWNER struct meter_rules
static const struct key meter_keys[] = {
    NUMBER("idle_weight", idle_weight, 0, 1, 0.35,
           "What an idle enemy counts for, where a fighting one is 1."),
    NUMBER("alert_weight", alert_weight, 0, 1, 0.7, "What an alert enemy counts for."),
    NUMBER("half_distance_m", half_distance_m, 0.1, FAR_M, 30,
           "The distance at which an enemy counts about half."),
    NUMBER("range_m", range_m, 1, FAR_M, 150, "The distance at which an enemy counts for nothing."),
    NUMBER("unknown_threat", unknown_threat, 0, 100000, 1,
           "The threat of a fighting NPC of unknown archetype."),
    NUMBER("intensity_gain", intensity_gain, 0, 100, 2.4, "How fast spending raises intensity."),
    NUMBER("offensive_weight", offensive_weight, 0, 10, 0.3,
           "What offensive spending counts for beside defensive."),
    NUMBER("presence_threat", presence_threat, 0.001, 1000, 0.3,
           "The threat at which spending counts half, while nobody attacks."),
    NUMBER("fight_decay_s", fight_decay_s, 0.1, DAY_S, 25,
           "Intensity's time constant during a fight."),
    NUMBER("decay_s", decay_s, 0.1, DAY_S, 8, "Intensity's time constant once the fight is over."),
    NUMBER("hold_s", hold_s, 0, DAY_S, 2, "How long after spending the fight still counts as on."),
    NUMBER("tension_threat", tension_threat, 0.001, 1000, 1.5,
           "The threat at which tension tends to about 0.63."),
    NUMBER("tension_rise_s", tension_rise_s, 0.1, DAY_S, 8,
           "Tension's time constant while it rises."),
    NUMBER("tension_release_s", tension_release_s, 0.1, DAY_S, 20,
           "Tension's time constant while a fight releases it."),
    NUMBER("tension_fade_s", tension_fade_s, 0.1, DAY_S, 20,
           "Tension's time constant when the threat goes."),
    NUMBER("load_window_s", load_window_s, 1, 120, 15,
           "Load is the share of defences lost in this time."),
    {0},
};
const struct schema meter_schema = {.size = sizeof(OWNER), .keys = meter_keys};
#undef OWNER

struct loss {
    double at_s, share;
};

#define OWNER struct loss
static const struct field loss_fields[] = {
    FIELD("at_s", at_s, FIELD_REAL), FIELD("share", share, FIELD_REAL), {0}};
static const struct record loss_record = {sizeof(OWNER), loss_fields};
#undef OWNER

#define OWNER struct meters
static const struct field meters_fields[] = {
    FIELD("threat", threat, FIELD_REAL),
    FIELD("intensity", intensity, FIELD_REAL),
    FIELD("tension", tension, FIELD_REAL),
    FIELD("load", load, FIELD_REAL),
    FIELD("lost", lost, FIELD_REAL),
    FIELD("spent_s", spent_s, FIELD_REAL),
    FIELD_OF("losses", losses, FIELD_LIST, loss_record),
    FIELD("under_attack", under_attack, FIELD_BOOL),
    {0},
};
const struct record meters_record = {sizeof(OWNER), meters_fields};
#undef OWNER

static double awareness(const struct meter_rules *rules, const struct npc *npc,
                        const struct player *player)
{
    if (npc->alertness == NPC_IDLE)
        return rules->idle_weight;
    bool busy_elsewhere = npc->target[0] && npc->target_player != player;
    return npc->alertness == NPC_ALERT || busy_elsewhere ? rules->alert_weight : 1;
}

double meters_threat_from(struct world *world, const struct player *player, const struct npc *npc)
{
    const struct meter_rules *rules = &world->rules->meters;
    if (npc->presence != NPC_ALIVE || !npc_is_enemy_of(npc, player) ||
        !vec_within(npc->location.pos, player->location.pos, rules->range_m))
        return 0;
    double distance_m = nav_route_m(&world->graph, &player->location, &npc->location);
    double halves = distance_m / rules->half_distance_m;
    double nearness = greater(0, 1 - distance_m / rules->range_m) / (1 + halves * halves);
    return npc->archetype->threat * awareness(rules, npc, player) * nearness;
}

static void measure_threat(struct world *world, struct player *player)
{
    struct meters *meters = &player->meters;
    meters->threat = 0;
    meters->under_attack = false;
    FOR_EACH (const struct npc, npc, &world->armed) {
        meters->threat += meters_threat_from(world, player, npc);
        meters->under_attack = meters->under_attack || npc_fights(world->rules, npc, player);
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

static void update_load(struct world *world, struct meters *meters, double lost)
{
    struct list *losses = &meters->losses;
    if (lost > 0) {
        struct loss *last = losses->count ? losses->items[losses->count - 1] : NULL;
        if (!last || world->clock_s - last->at_s >= LOSS_GRAIN_S) {
            last = list_add(losses, sizeof *last);
            last->at_s = world->clock_s;
        }
        last->share += lost;
        meters->lost += lost;
    }
    double oldest_s = world->clock_s - world->rules->meters.load_window_s;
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

void meters_update(struct world *world, struct player *player, double elapsed_s)
{
    const struct meter_rules *rules = &world->rules->meters;
    const struct spending *spending = &player->spending;
    struct meters *meters = &player->meters;

    /* The shot that kills the last enemy was still fired at a threat. */
    double earlier = presence(rules, meters);
    measure_threat(world, player);
    double against = spending->blamed ? 1 : greater(earlier, presence(rules, meters));
    double spent = against * (spending->defensive + rules->offensive_weight * spending->offensive);
    if (spent > 0 && against > 0.1)
        meters->spent_s = world->clock_s;

    update_load(world, meters, against * spending->defensive);

    /* Across a gap in time, nobody is taken to have gone on fighting. */
    bool unbroken = elapsed_s <= world->step_s;
    bool spends = unbroken && world->clock_s - meters->spent_s <= rules->hold_s;
    bool fighting = unbroken && (meters->under_attack ||
                                 meters_lost_since(meters, world->clock_s - rules->hold_s) > 0);
    double kept =
        approach(meters->intensity, 0, elapsed_s, fighting ? rules->fight_decay_s : rules->decay_s);
    meters->intensity = spent > 0 ? 1 - (1 - kept) * exp(-rules->intensity_gain * spent) : kept;
    update_tension(rules, meters, spends, meters->threat > 0 ? world->step_s : elapsed_s);
    influence_add_danger(world, &player->location, DANGER_PER_LOSS * against * spending->defensive);
}
