/* From an occasion to a run: what may hold it back, and what is noted once it is taken. */
#include "director/arbiter/admission.h"
#include "director/model/situation.h"
#include "director/pacing/fight.h"
#include "director/staging/venue.h"
#include "spawners/ambient/ambient.h"

/* What a bid carries to its settling. */
struct booking {
    struct occasion occasion;
    struct billing billing;
};

bool occasion_is_forced(const struct occasion *occasion)
{
    return occasion->summons && !occasion->summons->triggered;
}

/* A raid on an empty place needs no player who is fit to be attacked. */
static struct refusal check_admission(const struct spawner *spawner,
                                      const struct occasion *occasion, bool attacks)
{
    if (attacks && !occasion_raids_nobody(spawner, occasion))
        return spawner_may_attack_in_rest(spawner, occasion->group);
    struct refusal refusal = spawner_may_act(spawner, occasion->group, NULL);
    return refusal.reason || !attacks
               ? refusal
               : admit_hostility(spawner->actors, spawner->name, occasion->group, NULL);
}

struct refusal occasion_check(const struct spawner *spawner, const struct occasion *occasion)
{
    const struct encounter *encounter = occasion->encounter;
    struct group *group = occasion->group;
    enum run_kind kind = encounter_kind(spawner->rules, encounter);
    bool attacks = kind == RUN_ATTACK || kind == RUN_RAID;
    if (occasion_is_forced(occasion))
        return encounter_is_spent(spawner, encounter);
    struct refusal refusal = check_admission(spawner, occasion, attacks);
    if (refusal.reason)
        return refusal;
    bool minds_rests = encounter->every_s.high > 0 ? !encounter->in_rests : attacks;
    if (minds_rests && group->phase->rest)
        return (struct refusal){"rest", spawner_key(spawner, &encounter->entry, "in_rests"),
                                "it is due, and waits for the rest to end"};
    if (minds_rests && attacks && !occasion->summons && fight_is_on(group) && group->fight.done &&
        (!group->phase->wants_fight || encounter->warning_s > 0) && !group->fight.winding_down)
        return (struct refusal){"rest", spawner_key(spawner, &encounter->entry, "in_rests"),
                                "the fight has reached its height, and the rest comes first"};
    if (kind == RUN_SCENE && group->census.attackers > 0)
        return (struct refusal){"fighting", encounter->entry.path,
                                "a scene waits for the quiet between fights"};
    return (struct refusal){0};
}

/* The encounter is sure to come `lead_s` from now. */
static void wind_clock(const struct spawner *spawner, const struct occasion *occasion,
                       double lead_s)
{
    struct span every_s = occasion->encounter->every_s;
    if (occasion->clock)
        occasion->clock->at_s = spawner->tick->clock_s + lead_s +
                                rng_between(&spawner->tick->rng, every_s.low, every_s.high);
}

/* Cooldowns are kept for each player, but a place must not be visited once for every group. */
static void share_cooldown(const struct spawner *spawner, const struct occasion *occasion)
{
    const struct entry *entry = &occasion->encounter->entry;
    const struct option_history *history = table_find(
        &group_lead(occasion->group)->option_histories, occasion->encounter->option.entry.path);
    if (!history || history->ready_s <= spawner->tick->clock_s ||
        !encounter_has_place(occasion->encounter))
        return;
    struct event_time *ready =
        TABLE_ENSURE(&ambient_state(spawner)->cooldowns, struct event_time, name, entry->name);
    ready->at_s = greater(ready->at_s, history->ready_s);
}

/* For an occasion that is taken with no bid, whose granting would start the cooldowns. */
static void use_up(const struct spawner *spawner, const struct occasion *occasion, double lead_s)
{
    struct situation situation = group_situation(spawner->actors, spawner->scene, occasion->group);
    reasoner_commit(&situation, &occasion->chosen);
    share_cooldown(spawner, occasion);
    wind_clock(spawner, occasion, lead_s);
}

/* A journey begins as a record, and has no NPCs until a player comes near. */
static void set_out(const struct spawner *spawner, const struct occasion *occasion)
{
    const struct encounter *encounter = occasion->encounter;
    const struct config_value *first = encounter->route.items[0];
    struct venue start;
    FOR_EACH (const struct config_value, stop, &encounter->route) {
        if (venue_find(spawner->rules, &spawner->scene->graph, stop->text, &start))
            continue;
        spawner_abstain(
            spawner, occasion->group, encounter->entry.name,
            (struct refusal){"starved", stop->entry.path, "no region or area has this name"});
        return;
    }
    venue_find(spawner->rules, &spawner->scene->graph, first->text, &start);
    if (occasion->summons && occasion->summons->has_pos)
        start.center =
            nav_locate_beside(&spawner->scene->graph, occasion->summons->pos, &start.center);

    struct claim claim = ambient_claim(spawner, ROLE_ENCOUNTER, encounter->entry.name);
    struct list cast = encounter_cast(spawner, encounter);
    struct run *run =
        run_begin(spawner->actors, &claim,
                  &(struct billing){encounter->entry.name, RUN_JOURNEY, occasion->group, NULL,
                                    &start.center, &cast, encounter->stay_s});
    run->drawn = !encounter->roster;
    run_count(spawner->actors, run);
    use_up(spawner, occasion, 0);
    if (occasion->summons)
        occasion->summons->until_s = 0;
}

struct bid *occasion_take(const struct spawner *spawner, struct occasion *occasion)
{
    const struct encounter *encounter = occasion->encounter;
    if (!occasion->run && !occasion->summons && encounter->warning_s > 0) {
        summonses_add_triggered(spawner, occasion);
        use_up(spawner, occasion, encounter->warning_s);
        return NULL;
    }
    if (!occasion->run && encounter->route.count) {
        set_out(spawner, occasion);
        return NULL;
    }
    struct booking *booking = arena_take(&spawner->tick->scratch, sizeof *booking);
    booking->occasion = *occasion;
    struct bid *bid = occasion_bid(spawner, occasion, &booking->billing);
    if (bid)
        bid->context = booking;
    return bid;
}

void encounters_settle(const struct spawner *spawner, const struct bid *bid)
{
    const struct booking *booking = bid->context;
    const struct occasion *occasion = &booking->occasion;
    const struct encounter *encounter = occasion->encounter;
    struct run *run = run_of_bid(bid, booking->billing);
    if (bid->refills)
        return;
    run->open_ended = bid->kind == BID_ATTACK && !bid->forced && encounter_is_plain(encounter) &&
                      encounter->max_threat == 0;
    share_cooldown(spawner, occasion);
    wind_clock(spawner, occasion, 0);
    if (occasion->summons)
        occasion->summons->until_s = 0;

    struct group_memory *memory = ambient_memory(spawner, bid->group);
    if (run->kind == RUN_SCENE)
        TEXT_SET(memory->last_scene, encounter->entry.name);
    if (bid->kind != BID_ATTACK || (!encounter->roster && encounter->every_s.high > 0))
        return;
    TEXT_SET(memory->last_encounter, encounter->entry.name);
    TEXT_SET(memory->encounter, bid->claim.encounter);
    memory->sent_s = spawner->tick->clock_s;
}
