/* Encounters: the fights that the director starts when the arc wants one, or a script does. */
#include <stdlib.h>

#include "director/model/commands.h"
#include "director/model/situation.h"
#include "director/pacing/fight.h"
#include "spawners/ambient/ambient.h"

enum { SUMMONSES_MAX = 256 };

/* How long a scripted encounter keeps trying against the limits. */
static const double SUMMONS_S = 15;

/* A fight that begins this soon after an encounter was sent is that encounter. */
static const double SAME_FIGHT_S = 30;
static const double CHASE_S = 25, WALKING_MPS = 1;

struct menu {
    const struct ambient *settings;
    const char *left_out;
};

static struct offer offer_encounter(void *context, const char *name)
{
    const struct menu *menu = context;
    const struct encounter *encounter = entry_find(&menu->settings->encounters, name);
    if (!encounter || text_equal(name, menu->left_out))
        return (struct offer){.veto_key = menu->settings->entry.path};
    return (struct offer){.option = &encounter->option};
}

static struct decision choose(const struct spawner *spawner, const struct group *group,
                              struct list *factors)
{
    const struct ambient *settings = spawner->settings;
    const struct choice *choice = settings->choose;
    if (!choice)
        choice = choice_among(&spawner->tick->scratch, &settings->encounters,
                              spawner_key(spawner, &settings->entry, "encounters"));
    struct menu menu = {
        settings, settings->allow_repeats ? "" : ambient_memory(spawner, group)->last_encounter};
    struct chooser chooser = {group_situation(spawner->actors, spawner->scene, group),
                              offer_encounter, &menu};
    chooser.situation.factors = factors;
    struct decision decision = reasoner_choose(&chooser, choice);
    if (decision.made || !menu.left_out[0])
        return decision;
    menu.left_out = "";
    return reasoner_choose(&chooser, choice);
}

static struct bid *bid_for(const struct spawner *spawner, struct group *group,
                           const struct encounter *encounter)
{
    struct bid *bid = spawner_bid(spawner, BID_ATTACK, group, ROLE_ENCOUNTER, encounter->entry.name,
                                  encounter->entry.path);
    bid->roster = encounter->roster;
    bid->paced = true;
    bid->share = encounter->share;
    bid->max_threat = encounter->max_threat;
    bid->delivery = encounter->delivery;
    bid->prefer = &encounter->prefer;
    TEXT_SET(bid->order.style, encounter->order_style);
    return bid;
}

static bool bid_summoned(const struct spawner *spawner, struct group *group)
{
    const struct ambient *settings = spawner->settings;
    struct list *summonses = &((struct ambient_state *)spawner->state)->summonses;
    bool any = false;
    for (size_t i = summonses->count; i-- > 0;) {
        struct summons *summons = summonses->items[i];
        const struct encounter *encounter = entry_find(&settings->encounters, summons->encounter);
        struct player *player = table_find(&spawner->actors->players, summons->player);
        if (!encounter || !player || summons->until_s < spawner->tick->clock_s) {
            free(list_take(summonses, i));
        } else if (player->present && player->group == group) {
            struct bid *bid = bid_for(spawner, group, encounter);
            bid->player = summons->alone ? player : NULL;
            bid->forced = bid->stays = any = true;
            bid->context = summons;
        }
    }
    return any;
}

/* While a fight is short of its height, what is sent reinforces it. After that, it is a new wave.
 */
static bool is_top_up(const struct group *group)
{
    return fight_is_on(group) && (!group->fight.done || group->census.attackers > 0);
}

static struct refusal reason_to_wait(const struct spawner *spawner, struct group *group)
{
    const struct ambient *settings = spawner->settings;
    const struct entry *entry = &settings->entry;
    if (!settings->encounters.count)
        return (struct refusal){"off", spawner_key(spawner, entry, "encounters"),
                                "the config has none"};
    struct refusal closed = spawner_may_attack(spawner, group, NULL);
    if (closed.reason)
        return closed;
    if (!group->phase->wants_fight)
        return (struct refusal){"phase", spawner_key(spawner, &group->phase->entry, "wants_fight"),
                                "the arc wants no fight now"};
    if (is_top_up(group))
        closed = spawner_may_top_up(spawner, group);
    else if (group->census.attackers > 0)
        closed = (struct refusal){"fighting", "pacing.stuck_s", "attackers are on their way"};
    if (closed.reason)
        return closed;
    if (spawner->tick->clock_s - group->attacked_s < settings->top_up_s)
        return (struct refusal){"too_soon", spawner_key(spawner, entry, "top_up_s"),
                                "an attack was sent a moment ago"};
    if (group->census.attackers > 0 &&
        group->census.engaged > settings->top_up_share * group->budget * group->phase->budget)
        return (struct refusal){"fighting", spawner_key(spawner, entry, "top_up_share"),
                                "the fight that is on needs no more"};
    return (struct refusal){0};
}

/* Those who have trailed a moving player for long would arrive in ones and twos, or never. */
static void give_up_chase(const struct spawner *spawner, const struct group *group)
{
    if (fight_is_on(group) || vec_length(group_lead(group)->velocity) < WALKING_MPS)
        return;
    FOR_EACH (struct npc, npc, &spawner->actors->active)
        if (npc->sent_player && npc->sent_player->group == group && !npc->stays &&
            npc->alertness != NPC_COMBAT && spawner->tick->clock_s - group->attacked_s > CHASE_S &&
            claim_is(&npc->mission, spawner->name, ROLE_ENCOUNTER, NULL))
            command_call_off(spawner->actors, npc);
}

/* A fight is topped up from its own encounter, unless that is no longer open or has a size of its
 * own. */
static bool may_continue(const struct spawner *spawner, const struct group *group,
                         const struct group_memory *memory)
{
    const struct ambient *settings = spawner->settings;
    const struct encounter *encounter = entry_find(&settings->encounters, memory->last_encounter);
    struct situation situation = group_situation(spawner->actors, spawner->scene, group);
    return encounter && encounter->max_threat == 0 &&
           memory->sent_s >= group->fight.began_s - SAME_FIGHT_S &&
           option_score(&situation, &encounter->option, encounter->entry.name).weight > 0;
}

void encounters_bid(const struct spawner *spawner, struct group *group)
{
    give_up_chase(spawner, group);
    if (bid_summoned(spawner, group))
        return;
    const struct ambient *settings = spawner->settings;
    struct list factors = {0};
    struct decision decision = {0};
    struct refusal why = reason_to_wait(spawner, group);
    const struct group_memory *memory = ambient_memory(spawner, group);
    bool continues = !why.reason && is_top_up(group) && may_continue(spawner, group, memory);
    if (!why.reason)
        decision = continues ? (struct decision){.made = true, .pick = memory->last_encounter}
                             : choose(spawner, group, &factors);
    if (!why.reason && !decision.made)
        why = (struct refusal){"vetoed", decision.veto_key, "no encounter is open"};
    if (why.reason) {
        spawner_abstain_with(spawner, group, "encounters", why, &factors);
        return;
    }
    struct bid *bid = bid_for(spawner, group, entry_find(&settings->encounters, decision.pick));
    bid->filler = true;
    bid->top_up = is_top_up(group);
    if (continues)
        TEXT_SET(bid->claim.encounter, memory->encounter);
    /* Bystanders who never join must not keep the arc from its fight. */
    if (group->census.attackers == 0 && group->attacked_s < group->arc.entered_s &&
        group->arc.fought_s < group->arc.entered_s)
        bid->owed_since_s = group->arc.entered_s;
    bid->chosen = decision;
    bid->factors = factors;
}

void encounters_settle(const struct spawner *spawner, const struct bid *bid)
{
    struct group_memory *memory = ambient_memory(spawner, bid->group);
    TEXT_SET(memory->last_encounter, bid->claim.subject);
    TEXT_SET(memory->encounter, bid->claim.encounter);
    memory->sent_s = spawner->tick->clock_s;
    struct summons *summons = bid->context;
    if (summons)
        summons->until_s = 0;
}

void encounters_summon(const struct spawner *spawner, const struct override *override)
{
    struct ambient_state *state = spawner->state;
    FOR_EACH (const struct group, group, &spawner->actors->live_groups) {
        FOR_EACH (const struct player, member, &group->members) {
            if (!override_covers(override, member))
                continue;
            struct summons *summons =
                list_add_bounded(&state->summonses, sizeof *summons, SUMMONSES_MAX);
            TEXT_SET(summons->encounter, override->name);
            TEXT_SET(summons->player, member->id);
            summons->alone = override->player[0] != '\0';
            summons->until_s = spawner->tick->clock_s + greater(SUMMONS_S, override->left_s);
            break;
        }
    }
}
