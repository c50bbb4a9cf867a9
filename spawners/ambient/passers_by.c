/* A population about a player who travels: those who are left behind are put ahead again. */
#include "director/model/commands.h"
#include "director/model/travel.h"
#include "spawners/ambient/ambient.h"

/* Those put about a player who would leave them within this time are not worth spawning. */
static const double WORTHWHILE_S = 10;

static struct player *traveller_of(const struct spawner *spawner, const struct group *group)
{
    FOR_EACH (struct player, member, &group->members)
        if (travel_is_steady(member) && !travel_is_aloft(spawner->rules, member))
            return member;
    return NULL;
}

static bool belongs(const struct spawner *spawner, const struct population *population,
                    const struct group *group, const struct npc *npc)
{
    return npc->group == group && !npc->dismissed &&
           claim_is(&npc->origin, spawner->name, ROLE_POPULATION, population->entry.name);
}

/* How many should be put ahead now, for the population to be met one by one and not in a clump. */
static int count_due(const struct spawner *spawner, const struct population *population,
                     const struct player *traveller, int wanted)
{
    double horizon_m = travel_horizon_m(spawner->rules, traveller);
    double behind_m = spawner->rules->placement.max_distance_m;
    double spacing_m = (horizon_m + behind_m) / wanted;
    double gap_m = horizon_m + behind_m;
    FOR_EACH (const struct npc, npc, &traveller->group->census.concerned)
        if (belongs(spawner, population, traveller->group, npc))
            gap_m = lesser(gap_m, horizon_m - travel_ahead_m(traveller, npc->location.pos));
    double step_m = vec_length(traveller->course) * spawner->rules->timing.decide_every_s;
    /* Places are drawn about the horizon, so among many the foremost always lies beyond it. */
    if (spacing_m < TRAVEL_SPREAD_M)
        gap_m += TRAVEL_SPREAD_M - spacing_m;
    return (int)clamp(gap_m / spacing_m, 0, lesser(wanted, ceil(step_m / spacing_m)));
}

static bool is_passed(const struct spawner *spawner, const struct group *group,
                      const struct npc *npc)
{
    FOR_EACH (const struct player, member, &group->members)
        if (vec_within(member->location.pos, npc->location.pos,
                       spawner->rules->placement.max_distance_m))
            return false;
    return npc_is_free(npc) && command_may_despawn(spawner->actors, npc);
}

static bool dismiss_hindmost(const struct spawner *spawner, const struct population *population,
                             const struct player *traveller)
{
    struct npc *hindmost = NULL;
    double least_m = 0;
    FOR_EACH (struct npc, npc, &traveller->group->census.concerned) {
        if (!belongs(spawner, population, traveller->group, npc))
            continue;
        double ahead_m = travel_ahead_m(traveller, npc->location.pos);
        if (ahead_m < least_m && is_passed(spawner, traveller->group, npc)) {
            hindmost = npc;
            least_m = ahead_m;
        }
    }
    if (hindmost)
        command_dismiss(spawner->actors, hindmost);
    return hindmost != NULL;
}

/* A delivery that may be seen, or has distances of its own, is left to place the crowd its way. */
static bool arrives_unseen(const struct spawner *spawner, const struct population *population)
{
    FOR_EACH (const struct delivery, delivery, &spawner->rules->deliveries)
        if (population->delivery && choice_offers(population->delivery, delivery->entry.name) &&
            delivery_is_plainly_hidden(delivery))
            return true;
    return !population->delivery;
}

/* The ground so far ahead may be no good, as where a level ends or the game has not loaded it. */
static bool has_failed(const struct spawner *spawner, const struct group *group)
{
    const struct spawner_history *history = table_find(&group->spawner_histories, spawner->name);
    return history && history->failures > 0;
}

struct refill passers_by_plan(const struct spawner *spawner, const struct population *population,
                              struct group *group, int wanted, int missing)
{
    struct player *traveller = traveller_of(spawner, group);
    if (!traveller || wanted == 0 || !arrives_unseen(spawner, population) ||
        has_failed(spawner, group) || spawner_may_act(spawner, group, traveller).reason)
        return (struct refill){.count = missing};
    int due = count_due(spawner, population, traveller, wanted);
    while (due > 0 && missing < due && dismiss_hindmost(spawner, population, traveller))
        missing++;
    int ahead = missing < due ? missing : due;
    bool is_fast =
        vec_length(traveller->course) * WORTHWHILE_S > spawner->rules->placement.max_distance_m;
    return (struct refill){is_fast ? ahead : missing, ahead, traveller};
}
