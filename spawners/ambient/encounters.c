/* Encounters that take turns: fights when the arc wants one, and scenes in the quiet between. */
#include "director/model/commands.h"
#include "director/model/finder.h"
#include "director/model/situation.h"
#include "director/pacing/fight.h"
#include "director/pacing/pressure.h"
#include "spawners/ambient/ambient.h"

/* A fight that begins this soon after an encounter was sent is that encounter. */
static const double SAME_FIGHT_S = 30;
static const double CHASE_S = 25, WALKING_MPS = 1;
/* A scene comes no sooner than this after the last shot. */
static const double HUSH_S = 5;

struct menu {
    const struct spawner *spawner;
    struct group *group;
    enum trigger trigger;
    bool plain_only;
    const char *left_out;
    const struct faction *kin; /* if set, only those that can send one of this faction */
};

static struct offer offer_encounter(void *context, const char *name)
{
    const struct menu *menu = context;
    const struct spawner *spawner = menu->spawner;
    const struct ambient *settings = spawner->settings;
    const struct encounter *encounter = entry_find(&settings->encounters, name);
    if (!encounter || text_equal(name, menu->left_out) ||
        encounter_trigger(spawner->rules, encounter) != menu->trigger)
        return (struct offer){.veto_key = settings->entry.path};
    if (menu->plain_only && !encounter_is_plain(encounter))
        return (struct offer){.veto_key = encounter->entry.path};
    if (menu->kin && !encounter_draws_on(spawner->rules, encounter, menu->kin))
        return (struct offer){.veto_key = encounter->entry.path};
    struct refusal refusal = encounter_is_taken(spawner, encounter, menu->group);
    if (!refusal.reason)
        refusal = encounter_check_reach(spawner, encounter, menu->group);
    struct offer offer = {.option = &encounter->option, .veto_key = refusal.key};
    struct occasion occasion = {.encounter = encounter, .group = menu->group};
    struct score score;
    if (!refusal.reason && menu->group->members.count > 1) {
        offer.player = audience_find(spawner, &occasion, &score);
        if (!offer.player && !list_has(&occasion.barred, group_lead(menu->group)))
            offer.veto_key = score.veto_key;
    }
    return offer;
}

static bool has_any(const struct spawner *spawner, enum trigger trigger)
{
    const struct ambient *settings = spawner->settings;
    FOR_EACH (const struct encounter, encounter, &settings->encounters)
        if (encounter_trigger(spawner->rules, encounter) == trigger)
            return true;
    return false;
}

static const struct choice *choice_for(const struct spawner *spawner, enum trigger trigger)
{
    const struct ambient *settings = spawner->settings;
    const struct choice *stated = ambient_choice(spawner->rules, settings, trigger);
    if (stated)
        return stated;
    struct list rivals = {0};
    FOR_EACH (struct encounter, encounter, &settings->encounters)
        if (encounter_trigger(spawner->rules, encounter) == trigger)
            list_push_in(&spawner->tick->scratch, &rivals, encounter);
    return choice_among(&spawner->tick->scratch, &rivals,
                        spawner_key(spawner, &settings->entry, "encounters"));
}

/* Fills in the occasion's encounter and whom it is for, or else says why there is none. */
static struct refusal choose(struct menu menu, struct occasion *occasion)
{
    const struct spawner *spawner = menu.spawner;
    const struct ambient *settings = spawner->settings;
    const struct choice *choice = choice_for(spawner, menu.trigger);
    struct chooser chooser = {group_situation(spawner->actors, spawner->scene, menu.group),
                              offer_encounter, &menu};
    chooser.situation.factors = &occasion->factors;
    menu.left_out = settings->allow_repeats ? "" : menu.left_out;
    occasion->chosen = reasoner_choose(&chooser, choice);
    if (!occasion->chosen.made && menu.left_out[0]) {
        menu.left_out = "";
        occasion->chosen = reasoner_choose(&chooser, choice);
    }
    if (!occasion->chosen.made && menu.kin) {
        menu.kin = NULL;
        occasion->chosen = reasoner_choose(&chooser, choice);
    }
    if (!occasion->chosen.made)
        return (struct refusal){"vetoed", occasion->chosen.veto_key,
                                menu.trigger == TRIGGER_QUIET ? "no scene is open"
                                                              : "no encounter is open"};
    occasion->encounter = entry_find(&settings->encounters, occasion->chosen.pick);
    audience_find(spawner, occasion, &(struct score){0});
    return occasion_check(spawner, occasion);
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
    if (!has_any(spawner, TRIGGER_ARC))
        return (struct refusal){"off", spawner_key(spawner, entry, "encounters"),
                                "the config has none for the arc to start"};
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
    if (spawner->tick->clock_s - group->attacked_s < pressure_gap_s(settings->top_up_s, group))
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
    FOR_EACH (struct npc, npc, &group->census.concerned)
        if (npc->sent_player && npc->sent_player->group == group && !npc->stays &&
            npc->alertness != NPC_COMBAT && spawner->tick->clock_s - group->attacked_s > CHASE_S &&
            claim_is(&npc->mission, spawner->name, ROLE_ENCOUNTER, NULL))
            command_call_off(spawner->actors, npc);
}

/*
 * A fight is topped up from its own encounter, unless that has a fixed size. A plain one must still
 * be open, and any other still under way.
 */
static bool continue_encounter(const struct spawner *spawner, struct occasion *occasion)
{
    const struct ambient *settings = spawner->settings;
    const struct group_memory *memory = ambient_memory(spawner, occasion->group);
    struct occasion next = {.encounter = entry_find(&settings->encounters, memory->last_encounter),
                            .group = occasion->group,
                            .run = find_run(spawner->actors, memory->encounter)};
    const struct encounter *encounter = next.encounter;
    if (!encounter || !next.run || !encounter->roster || encounter->max_threat > 0 ||
        (encounter->threat && !occasion_has_room(spawner, &next)) ||
        memory->sent_s < occasion->group->fight.began_s - SAME_FIGHT_S ||
        run_vacancies(spawner->actors, next.run).count)
        return false;
    if (!audience_find(spawner, &next, &(struct score){0})) {
        if (encounter_is_plain(encounter))
            return false;
        struct player *player = table_find(&spawner->actors->players, next.run->player);
        next.player = next.run->alone && player && player->group == next.group ? player : NULL;
        next.barred.count = 0;
    }
    *occasion = next;
    return true;
}

/* The faction that the group is fighting in an encounter, so that no wolves come to help bandits.
 */
static const struct faction *faction_fought(const struct spawner *spawner,
                                            const struct group *group)
{
    FOR_EACH (const struct npc, npc, &group->census.concerned) {
        const struct player *opponent = npc_opponent(npc);
        if (opponent && opponent->group == group &&
            claim_is(&npc->mission, spawner->name, ROLE_ENCOUNTER, NULL))
            return npc->faction;
    }
    return NULL;
}

static void bid_for_fight(const struct spawner *spawner, struct group *group)
{
    struct occasion occasion = {.group = group};
    struct refusal why = reason_to_wait(spawner, group);
    bool tops_up = is_top_up(group);
    if (!why.reason && !(tops_up && continue_encounter(spawner, &occasion)))
        why = choose((struct menu){spawner, group, TRIGGER_ARC, tops_up,
                                   ambient_memory(spawner, group)->last_encounter,
                                   tops_up ? faction_fought(spawner, group) : NULL},
                     &occasion);
    if (!why.reason && group->promised_by && occasion.encounter->warning_s > 0)
        why = (struct refusal){"offered", group->promised_by, "this already offers a fight"};
    if (why.reason) {
        spawner_abstain_with(spawner, group, "encounters", why, &occasion.factors);
        return;
    }
    /* Bystanders who never join must not keep the arc from its fight. */
    if (group->census.attackers == 0 && group->attacked_s < group->arc.entered_s &&
        group->arc.fought_s < group->arc.entered_s)
        occasion.owed_since_s = group->arc.entered_s;
    struct bid *bid = occasion_take(spawner, &occasion);
    if (bid && bid->kind == BID_ATTACK) {
        bid->filler = true;
        bid->top_up = tops_up;
    }
}

static bool is_about_to_fight(const struct spawner *spawner, const struct group *group)
{
    FOR_EACH (const struct bid, bid, spawner->bids)
        if (bid->group == group && bid->kind == BID_ATTACK)
            return true;
    return group->promised_by != NULL;
}

static struct refusal reason_for_no_scene(const struct spawner *spawner, const struct group *group)
{
    const struct ambient *settings = spawner->settings;
    struct group_memory *memory = ambient_memory(spawner, group);
    double clock_s = spawner->tick->clock_s;
    FOR_EACH_FOUND (const struct run, run, find_runs_of_group(spawner->actors, group))
        if (run->kind == RUN_SCENE && run_is_of_group(run, group))
            memory->scene_s = clock_s;
    if (clock_s - memory->scene_s <= settings->scene_gap_s)
        return (struct refusal){"too_soon", spawner_key(spawner, &settings->entry, "scene_gap_s"),
                                "a scene is under way, or ended a moment ago"};
    if (group->census.attackers > 0 || clock_s - group->arc.fought_s < HUSH_S ||
        is_about_to_fight(spawner, group) || (fight_is_on(group) && !group->phase->rest))
        return (struct refusal){"fighting", spawner_key(spawner, &settings->entry, "encounters"),
                                "a scene waits for the quiet between fights"};
    return (struct refusal){0};
}

static void bid_for_scene(const struct spawner *spawner, struct group *group)
{
    struct occasion occasion = {.group = group};
    struct refusal why = reason_for_no_scene(spawner, group);
    if (!why.reason)
        why = choose((struct menu){spawner, group, TRIGGER_QUIET, false,
                                   ambient_memory(spawner, group)->last_scene, NULL},
                     &occasion);
    if (why.reason)
        spawner_abstain_with(spawner, group, "scenes", why, &occasion.factors);
    else
        occasion_take(spawner, &occasion);
}

void encounters_bid(const struct spawner *spawner, struct group *group)
{
    give_up_chase(spawner, group);
    if (summonses_bid(spawner, group))
        return;
    bid_for_fight(spawner, group);
    if (has_any(spawner, TRIGGER_QUIET))
        bid_for_scene(spawner, group);
}
