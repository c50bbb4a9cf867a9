#include "director/pacing/forecast.h"

#include "director/pacing/census.h"
#include "director/pacing/learning.h"

enum { STEPS = 48 };
static const double HORIZON_S = 90;
/* The margin that a fight must leave, in standard deviations of the loss. */
static const double SAFETY_DEVIATIONS = 2.3;
/* Part of any loss comes after the peak, or has decayed by then. */
static const double FELT_SHARE = 0.75;
/* Both rates being this far off is about as likely as the loss being one deviation off. */
static const double DOUBT_DEVIATIONS = 0.8;
/* The time to kill varies by this much even when it is well known. */
static const double KILL_LUCK = 0.1;
/* The doubt that is left about an enemy who is taken on trust. */
static const double TRUSTED_DOUBT = 0.2;
/* Hits come in clusters, so the real peak lies above that of a smooth fight. */
static const double LUCKY_PEAK = 0.1;
/* The crowd that a player faces on average, as a share of the largest in the fight. */
static const double MEAN_CROWD_SHARE = 0.67;
/* The share of defences that even an unlucky fight must leave. */
static const double RESERVE = 0.03;
/* A fight that is yet to be found is met after some recovery. */
static const double RECOVERED = 0.9;
/* A fight is sent only if the players have this much more ammunition than it should take. */
static const double AMMO_MARGIN = 1.2;
/* An idle enemy this far beyond its fighting distance may or may not join in. */
static const double NOTICE_M = 15, IDLE_SHARE = 0.7;
/* A wave arrives over this share of the time needed to kill it, so its tail can be called off. */
static const double ARRIVAL_SHARE = 0.1;
static const double SPAWN_DELAY_S = 0.3;

struct forecast forecast_new(const struct rules *rules, struct tick *tick,
                             const struct list *players)
{
    return (struct forecast){
        .rules = rules, .scratch = &tick->scratch, .players = players, .afresh = true};
}

/* The time that the players need together. */
static double kill_s_of(const struct forecast *forecast, const struct foe_outline *outline)
{
    double kills_per_s = 0;
    FOR_EACH (const struct player, player, forecast->players)
        if (player->life == LIFE_ALIVE || player == outline->victim)
            kills_per_s +=
                1 /
                greater(learning_rates(forecast->rules, player, outline->archetype).kill_s, 1e-3);
    return outline->strength / kills_per_s;
}

double forecast_spacing_m(const struct forecast *forecast, const struct foe_outline *outline)
{
    double speed_mps =
        learning_rates(forecast->rules, outline->victim, outline->archetype).speed_mps;
    return ARRIVAL_SHARE * kill_s_of(forecast, outline) * speed_mps;
}

struct foe *forecast_add(struct forecast *forecast, struct foe_outline outline)
{
    outline.strength /= 1 + forecast->support;
    struct foe_rates rates = learning_rates(forecast->rules, outline.victim, outline.archetype);
    double reach_m = greater(rates.strikes_at_m, outline.victim->learning.reach_m);
    struct foe *foe = arena_take(forecast->scratch, sizeof *foe);
    *foe = (struct foe){
        .victim = outline.victim,
        .joins_s = greater(0, outline.distance_m - rates.strikes_at_m) / rates.speed_mps,
        .reached_s = (outline.distance_m - reach_m) / rates.speed_mps,
        .kill_s = kill_s_of(forecast, &outline),
        .harm_per_s = rates.harm_per_s * outline.strength,
        .doubts = {rates.doubts[RATE_HARM], rates.doubts[RATE_TOUGHNESS]},
    };
    struct list *foes = &forecast->foes;
    list_push_in(forecast->scratch, foes, foe);
    size_t place = foes->count - 1;
    for (; place > 0 && ((const struct foe *)foes->items[place - 1])->reached_s > foe->reached_s;
         place--)
        foes->items[place] = foes->items[place - 1];
    foes->items[place] = foe;
    return foe;
}

void foe_trust(struct foe *foe)
{
    for (int kind = 0; kind < RATE_KINDS; kind++)
        foe->doubts[kind] = lesser(foe->doubts[kind], TRUSTED_DOUBT);
}

void forecast_remove(struct forecast *forecast, const struct foe *foe)
{
    list_remove(&forecast->foes, foe);
}

static const struct player *nearest_member(const struct group *group, const struct npc *npc)
{
    const struct player *nearest = NULL;
    FOR_EACH (const struct player, member, &group->members)
        if (member->life == LIFE_ALIVE && npc_is_enemy_of(npc, member) &&
            (!nearest || vec_distance(member->location.pos, npc->location.pos) <
                             vec_distance(nearest->location.pos, npc->location.pos)))
            nearest = member;
    return nearest;
}

static void add_npc(struct forecast *forecast, struct scene *scene, const struct group *group,
                    struct npc *npc)
{
    const struct player *victim = npc_opponent(npc);
    bool fights = npc->alertness == NPC_COMBAT;
    bool bystander = !victim && !fights;
    if (npc->stuck || npc->emitters.count || (!fights && (npc->held || npc->dismissed)))
        return;
    victim = victim ? victim : nearest_member(group, npc);
    if (!victim || victim->group != group || victim->life == LIFE_DEAD ||
        !npc_would_attack(npc, victim))
        return;
    const struct archetype *archetype = census_worse_self(forecast->rules, npc);
    double distance_m = nav_route_within_m(&scene->graph, &victim->location, &npc->location,
                                           forecast->rules->placement.despawn_distance_m);
    double strikes_at_m = learning_rates(forecast->rules, victim, archetype).strikes_at_m;
    if (distance_m >
        (bystander ? strikes_at_m + NOTICE_M : forecast->rules->placement.despawn_distance_m))
        return;
    struct foe *foe =
        forecast_add(forecast, (struct foe_outline){archetype, victim, distance_m,
                                                    npc_weight(forecast->rules, npc) *
                                                        (bystander ? IDLE_SHARE : 1)});
    foe->npc = npc;
    foe->kill_s *= 1 - npc->worn;
    foe->joins_s += npc->presence == NPC_PENDING ? SPAWN_DELAY_S : 0;
}

struct forecast forecast_of(const struct actors *actors, struct scene *scene,
                            const struct group *group)
{
    struct forecast forecast = forecast_new(actors->rules, actors->tick, &group->members);
    forecast.afresh = false;
    forecast.support = group->support;
    FOR_EACH (struct npc, npc, &group->census.concerned)
        if (npc->group == group && (stance_may_attack(npc->stance) || npc->becoming[0]))
            add_npc(&forecast, scene, group, npc);
    return forecast;
}

/* Sets when each enemy dies, if every rate is `worse` standard deviations off. Returns the last. */
static double schedule(const struct forecast *forecast, double worse)
{
    double time_s = 0;
    FOR_EACH (struct foe, foe, &forecast->foes) {
        double doubt = greater(foe->doubts[RATE_TOUGHNESS], KILL_LUCK);
        foe->dies_s = time_s = greater(time_s, foe->reached_s) + foe->kill_s * (1 + worse * doubt);
    }
    return time_s;
}

/* One player's fight, step by step. */
struct course {
    double step_s;
    double harm[STEPS], heads[STEPS];
    double squares; /* of the harm rates, over time; luck grows with this */
};

static void lay_out(const struct forecast *forecast, const struct player *player, double worse,
                    struct course *course)
{
    FOR_EACH (const struct foe, foe, &forecast->foes) {
        if (foe->victim != player || foe->joins_s >= STEPS * course->step_s)
            continue;
        double harm_per_s = foe->harm_per_s * (1 + worse * foe->doubts[RATE_HARM]);
        for (int i = (int)(foe->joins_s / course->step_s);
             i < STEPS && i * course->step_s < foe->dies_s; i++) {
            double within_s = greater(0, lesser(foe->dies_s, (i + 1) * course->step_s) -
                                             greater(foe->joins_s, i * course->step_s));
            course->harm[i] += within_s * harm_per_s;
            course->heads[i] += within_s / course->step_s;
            course->squares += within_s * harm_per_s * harm_per_s;
        }
    }
}

struct playout {
    double peak, loss, squares;
};

/* Follows the intensity meter through the fight. */
static struct playout run_once(const struct forecast *forecast, const struct player *player,
                               double worse)
{
    const struct rules *rules = forecast->rules;
    struct course course = {.step_s = clamp(schedule(forecast, worse), 1, HORIZON_S) / STEPS};
    lay_out(forecast, player, worse, &course);
    double intensity = forecast->afresh ? 0 : player->meters.intensity;
    double fired = rules->meters.offensive_weight * player->learning.fired_per_s * course.step_s;
    struct playout run = {.peak = intensity, .squares = course.squares};
    double heads = 0;
    for (int i = 0; i < STEPS; i++)
        heads = greater(heads, course.heads[i]);
    double factor = learning_crowding(&rules->learning, player, MEAN_CROWD_SHARE * heads) *
                    exp(LUCKY_PEAK + player->learning.overshoot);
    for (int i = 0; i < STEPS; i++) {
        bool fighting = course.heads[i] > 0;
        double lost = course.harm[i] * factor;
        double rise = rules->meters.intensity_gain * (lost + (fighting ? fired : 0));
        double fall =
            course.step_s / (fighting ? rules->meters.fight_decay_s : rules->meters.decay_s);
        intensity += (rise - (rise + fall) * intensity) / (1 + (rise + fall) / 2);
        run.peak = clamp(intensity, run.peak, 1);
        run.loss += lost;
    }
    return run;
}

static struct fight_outlook outlook_for(const struct forecast *forecast,
                                        const struct player *player)
{
    struct playout likely = run_once(forecast, player, 0);
    struct playout unlucky = run_once(forecast, player, DOUBT_DEVIATIONS);
    double spare = (forecast->afresh ? greater(player->defenses, RECOVERED) : player->defenses) -
                   player->learning.margin;
    double doubt = unlucky.loss - likely.loss;
    double deviation =
        sqrt(doubt * doubt + (likely.squares + unlucky.squares) / 2 * learning_hit_every_s(player));
    double gain = FELT_SHARE * forecast->rules->meters.intensity_gain;
    struct fight_outlook outlook = {.peak = likely.peak,
                                    .deviation = (1 - likely.peak) * (1 - exp(-gain * deviation)),
                                    .left = likely.loss > 0 ? spare - likely.loss : 1,
                                    .shortfall = -1};
    if (unlucky.loss > 0)
        outlook.shortfall = likely.loss + SAFETY_DEVIATIONS * deviation + RESERVE - spare;
    return outlook;
}

struct fight_outlook forecast_run(const struct forecast *forecast)
{
    double work_s = 0;
    FOR_EACH (const struct foe, foe, &forecast->foes)
        work_s += foe->kill_s;
    struct fight_outlook worst = {.left = 1, .shortfall = -1};
    double players = (double)forecast->players->count;
    FOR_EACH (const struct player, player, forecast->players) {
        if (player->life == LIFE_DEAD)
            continue;
        struct fight_outlook own = outlook_for(forecast, player);
        if (own.peak + own.deviation > worst.peak + worst.deviation)
            worst.deviation = own.deviation;
        worst.peak = greater(worst.peak, own.peak);
        worst.left = lesser(worst.left, own.left);
        worst.shortfall = greater(worst.shortfall, own.shortfall);
        worst.ammo_shortfall += (AMMO_MARGIN * work_s * learning_drain_per_s(player) -
                                 player_offenses(forecast->rules, player)) /
                                players;
    }
    return worst;
}
