/* Populations: a count of NPCs kept about each group. */
#include "spawners/ambient/ambient.h"

/* NPCs drift between neighbouring groups, so a few too many are let be. */
static const double SURPLUS_SHARE = 1.25;

static bool is_member(const struct turn *turn, const struct population *population,
                      const struct npc *npc)
{
    return claim_is(&npc->origin, turn->name, ROLE_POPULATION, population->entry.name) &&
           npc->expendable;
}

/* Keeps up to `wanted`, taking back the dismissed if need be. Returns how many there are. */
static int keep(const struct turn *turn, const struct population *population,
                const struct group *group, int wanted)
{
    struct world *world = turn->world;
    int count = 0;
    FOR_EACH (const struct npc, npc, &world->active)
        if (npc->group == group)
            count += npc_is_ours(npc) ? !npc->dismissed && is_member(turn, population, npc)
                                      : choice_offers(population->roster, npc->archetype_name);
    bool surplus = count > wanted * SURPLUS_SHARE;
    if (!surplus && count >= wanted)
        return count;
    FOR_EACH (struct npc, npc, &world->active) {
        if (npc->group != group || !npc_is_free(npc) || !is_member(turn, population, npc))
            continue;
        if (surplus && count > wanted && !npc->dismissed) {
            act_dismiss(world, npc);
            count--;
        } else if (count < wanted && npc->dismissed) {
            npc->dismissed = false;
            count++;
        }
    }
    return count;
}

static struct refusal reason_to_wait(const struct turn *turn, const struct population *population,
                                     const struct group *group)
{
    const struct entry *entry = &population->entry;
    const struct mark *loss = table_find(&ambient_scene(turn, group)->losses, entry->name);
    if (loss && turn->world->clock_s - loss->at_s < population->refill_s)
        return (struct refusal){"refill", turn_key(turn, entry, "refill_s"),
                                "one of them was killed a moment ago"};
    FOR_EACH (const struct player, member, &group->members)
        if (vec_length(member->velocity) <= population->max_speed_mps)
            return (struct refusal){0};
    return (struct refusal){"too_fast", turn_key(turn, entry, "max_speed_mps"),
                            "the players would leave them behind at once"};
}

static void bid_for(const struct turn *turn, const struct population *population,
                    struct group *group)
{
    const struct entry *entry = &population->entry;
    struct list factors = {0};
    struct situation situation = group_situation(turn->world, group);
    situation.factors = &factors;
    struct score score = option_score(&situation, &population->option, entry->name);
    int wanted = (int)lesser(population->count * score.weight + 0.5, 1e6);
    int missing = wanted - keep(turn, population, group, wanted);

    struct refusal why = reason_to_wait(turn, population, group);
    if (score.weight == 0)
        why = (struct refusal){"vetoed", score.veto_key, "it does not belong here now"};
    else if (missing <= 0)
        why = (struct refusal){"full", turn_key(turn, entry, "count"), "there are enough"};
    if (why.reason) {
        turn_abstain_with(turn, group, entry->name, why, &factors);
        return;
    }
    struct bid *bid =
        turn_bid(turn, BID_BACKGROUND, group, ROLE_POPULATION, entry->name, entry->path);
    bid->roster = population->roster;
    bid->count = missing;
    bid->delivery = population->delivery;
    bid->prefer = &population->prefer;
    bid->factors = factors;
}

void populations_bid(const struct turn *turn, struct group *group)
{
    const struct ambient *settings = turn->settings;
    FOR_EACH (const struct population, population, &settings->populations)
        bid_for(turn, population, group);
}

void populations_hear_of_kill(const struct turn *turn, const struct npc *npc)
{
    if (!claim_is(&npc->origin, turn->name, ROLE_POPULATION, NULL))
        return;
    const struct player *onlooker = ambient_onlooker_of(turn, &npc->spot);
    if (onlooker)
        TABLE_ENSURE(&ambient_scene(turn, onlooker->group)->losses, struct mark, name,
                     npc->origin.subject)
            ->at_s = turn->world->clock_s;
}
