/* Populations: a count of NPCs kept around each group. */
/* NPCs drift between neighbouring groups, so a few too many are let be. */
#include "director/model/commands.h"
#include "director/model/situation.h"
#include "spawners/ambient/ambient.h"

static const double SURPLUS_SHARE = 1.25;

static bool is_member(const struct spawner *spawner, const struct population *population,
                      const struct npc *npc)
{
    return claim_is(&npc->origin, spawner->name, ROLE_POPULATION, population->entry.name) &&
           npc->expendable;
}

/* Keeps up to `wanted`, taking back the dismissed if need be. Returns how many there are. */
static int keep(const struct spawner *spawner, const struct population *population,
                const struct group *group, int wanted)
{
    int count = 0;
    FOR_EACH (const struct npc, npc, &group->census.concerned)
        if (npc->group == group)
            count += npc_is_ours(npc) ? !npc->dismissed && is_member(spawner, population, npc)
                                      : choice_offers(population->roster, npc->archetype_name);
    bool surplus = count > wanted * SURPLUS_SHARE;
    if (!surplus && count >= wanted)
        return count;
    FOR_EACH (struct npc, npc, &group->census.concerned) {
        if (npc->group != group || !npc_is_free(npc) || !is_member(spawner, population, npc))
            continue;
        if (surplus && count > wanted && !npc->dismissed) {
            command_dismiss(spawner->actors, npc);
            count--;
        } else if (count < wanted && npc->dismissed) {
            command_keep(npc);
            count++;
        }
    }
    return count;
}

static struct refusal reason_to_wait(const struct spawner *spawner,
                                     const struct population *population, const struct group *group)
{
    const struct entry *entry = &population->entry;
    const struct event_time *loss =
        table_find(&ambient_memory(spawner, group)->losses, entry->name);
    if (loss && spawner->tick->clock_s - loss->at_s < population->refill_s)
        return (struct refusal){"refill", spawner_key(spawner, entry, "refill_s"),
                                "one of them was killed a moment ago"};
    FOR_EACH (const struct player, member, &group->members)
        if (vec_length(member->velocity) <= population->max_speed_mps)
            return (struct refusal){0};
    return (struct refusal){"too_fast", spawner_key(spawner, entry, "max_speed_mps"),
                            "the players would leave them behind at once"};
}

/* A cooldown or a count of runs stops more from coming, and sends nobody away. */
static double weight_to_keep(struct situation situation, const struct population *population,
                             struct score score)
{
    if (score.weight > 0 || !table_find(situation.histories, population->entry.path))
        return score.weight;
    situation.histories = &(struct list){0};
    situation.factors = NULL;
    return option_score(&situation, &population->option, population->entry.name).weight;
}

static void bid_for(const struct spawner *spawner, const struct population *population,
                    struct group *group)
{
    const struct entry *entry = &population->entry;
    struct list factors = {0};
    struct situation situation = group_situation(spawner->actors, spawner->scene, group);
    situation.factors = &factors;
    struct score score = option_score(&situation, &population->option, entry->name);
    int wanted =
        (int)lesser(population->count * weight_to_keep(situation, population, score) + 0.5, 1e6);
    int missing = wanted - keep(spawner, population, group, wanted);

    struct refusal why = reason_to_wait(spawner, population, group);
    struct refill refill = {.count = missing};
    if (!why.reason)
        refill = passers_by_plan(spawner, population, group, wanted, missing);
    if (score.weight == 0)
        why = (struct refusal){"vetoed", score.veto_key, "its conditions do not hold here and now"};
    else if (refill.count <= 0)
        why = (struct refusal){"full", spawner_key(spawner, entry, "count"),
                               missing > 0
                                   ? "the next is put ahead when the players have gone further"
                                   : "the population is at its count"};
    if (why.reason) {
        spawner_abstain_with(spawner, group, entry->name, why, &factors);
        return;
    }
    struct bid *bid =
        spawner_bid(spawner, BID_BACKGROUND, group, ROLE_POPULATION, entry->name, entry->path);
    bid->roster = population->roster;
    bid->count = refill.count;
    bid->ahead = refill.ahead;
    bid->player = refill.traveller;
    bid->delivery = population->delivery;
    bid->prefer = &population->prefer;
    bid->factors = factors;
}

void populations_bid(const struct spawner *spawner, struct group *group)
{
    const struct ambient *settings = spawner->settings;
    FOR_EACH (const struct population, population, &settings->populations)
        bid_for(spawner, population, group);
}

void populations_settle(const struct spawner *spawner, const struct bid *bid)
{
    const struct ambient *settings = spawner->settings;
    const struct population *population = entry_find(&settings->populations, bid->claim.subject);
    struct situation situation = group_situation(spawner->actors, spawner->scene, bid->group);
    option_ran(&situation, &population->option);
}

void populations_hear_of_kill(const struct spawner *spawner, const struct npc *npc)
{
    if (!claim_is(&npc->origin, spawner->name, ROLE_POPULATION, NULL))
        return;
    const struct player *onlooker = ambient_onlooker_of(spawner, &npc->location);
    if (onlooker)
        TABLE_ENSURE(&ambient_memory(spawner, onlooker->group)->losses, struct event_time, name,
                     npc->origin.subject)
            ->at_s = spawner->tick->clock_s;
}
