/* Encounters: the fights that the director starts when the arc wants one, or a script does. */
#include <stdlib.h>

#include "director/model/situation.h"
#include "spawners/ambient/ambient.h"

enum { SUMMONSES_MAX = 256 };

/* How long a scripted encounter keeps trying against the limits. */
static const double SUMMONS_S = 15;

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
    if (spawner->tick->clock_s - group->attacked_s < settings->top_up_s)
        return (struct refusal){"too_soon", spawner_key(spawner, entry, "top_up_s"),
                                "an attack was sent a moment ago"};
    if (group->census.attackers > 0 &&
        group->census.engaged > settings->top_up_share * group->budget * group->phase->budget)
        return (struct refusal){"fighting", spawner_key(spawner, entry, "top_up_share"),
                                "the fight that is on needs no more"};
    return (struct refusal){0};
}

void encounters_bid(const struct spawner *spawner, struct group *group)
{
    if (bid_summoned(spawner, group))
        return;
    const struct ambient *settings = spawner->settings;
    struct list factors = {0};
    struct decision decision = {0};
    struct refusal why = reason_to_wait(spawner, group);
    if (!why.reason)
        decision = choose(spawner, group, &factors);
    if (!why.reason && !decision.made)
        why = (struct refusal){"vetoed", decision.veto_key, "no encounter is open"};
    if (why.reason) {
        spawner_abstain_with(spawner, group, "encounters", why, &factors);
        return;
    }
    struct bid *bid = bid_for(spawner, group, entry_find(&settings->encounters, decision.pick));
    bid->filler = true;
    /* Bystanders who never join must not keep the arc from its fight. */
    if (group->census.attackers == 0 && group->attacked_s < group->arc.entered_s &&
        group->arc.fought_s < group->arc.entered_s)
        bid->owed_since_s = group->arc.entered_s;
    bid->chosen = decision;
    bid->factors = factors;
}

void encounters_settle(const struct spawner *spawner, const struct bid *bid)
{
    TEXT_SET(ambient_memory(spawner, bid->group)->last_encounter, bid->claim.subject);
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
