/* Whether an encounter is to be had, and for whom. */
#include "director/model/finder.h"
#include "director/model/situation.h"
#include "director/staging/venue.h"
#include "spawners/ambient/ambient.h"

/* The runs of one clock may overlap, up to this many. */
enum { OVERLAPS_MAX = 32 };

static bool is_coming(const struct spawner *spawner, const struct encounter *encounter,
                      const struct group *group)
{
    FOR_EACH (const struct summons, summons, &ambient_state(spawner)->summonses) {
        if (!summons->triggered || !text_equal(summons->encounter, encounter->entry.name))
            continue;
        if (encounter_is_worldwide(encounter) || summons->group == group)
            return true;
    }
    return false;
}

static int count_under_way(const struct spawner *spawner, const struct encounter *encounter,
                           const struct group *group)
{
    const char *name = encounter->entry.name;
    bool worldwide = encounter_is_worldwide(encounter);
    int count = 0;
    FOR_EACH_FOUND (const struct run, run,
                    worldwide ? find_runs_of(spawner->actors, name)
                              : find_runs_of_group(spawner->actors, group))
        count += claim_is(&run->claim, spawner->name, ROLE_ENCOUNTER, name) &&
                 (worldwide || run_is_of_group(run, group));
    if (worldwide)
        FOR_EACH (const struct bid, bid, spawner->bids)
            count += claim_is(&bid->claim, spawner->name, ROLE_ENCOUNTER, name);
    return count;
}

struct refusal encounter_is_spent(const struct spawner *spawner, const struct encounter *encounter)
{
    const struct run_history *history =
        encounter->once ? table_find(&spawner->actors->run_histories, encounter->entry.name) : NULL;
    if ((history && history->runs > 0) ||
        (encounter->once && count_under_way(spawner, encounter, NULL)))
        return (struct refusal){"spent", spawner_key(spawner, &encounter->entry, "once"),
                                "it happens once in a world, and has had its turn"};
    return (struct refusal){0};
}

struct refusal encounter_is_taken(const struct spawner *spawner, const struct encounter *encounter,
                                  const struct group *group)
{
    enum trigger trigger = encounter_trigger(spawner->rules, encounter);
    struct refusal spent = encounter_is_spent(spawner, encounter);
    if (spent.reason || (trigger == TRIGGER_ARC && encounter_is_plain(encounter)))
        return spent;
    if (is_coming(spawner, encounter, group) ||
        count_under_way(spawner, encounter, group) >= (trigger == TRIGGER_CLOCK ? OVERLAPS_MAX : 1))
        return (struct refusal){"under_way", encounter->entry.path, "it is under way already"};
    const struct event_time *ready =
        table_find(&ambient_state(spawner)->cooldowns, encounter->entry.name);
    if (ready && ready->at_s > spawner->tick->clock_s && encounter_has_place(encounter))
        return (struct refusal){"too_soon", spawner_key(spawner, &encounter->entry, "cooldown_s"),
                                arena_format(&spawner->tick->scratch, "it may come again in %.0f s",
                                             ready->at_s - spawner->tick->clock_s)};
    return (struct refusal){0};
}

struct refusal encounter_check_reach(const struct spawner *spawner,
                                     const struct encounter *encounter, const struct group *group)
{
    const char *region = encounter_region(encounter);
    struct venue venue;
    if (!region || encounter_kind(spawner->rules, encounter) != RUN_SCENE ||
        !venue_find(spawner->rules, &spawner->scene->graph, region, &venue) ||
        locations_within(&group_lead(group)->location, &venue.center, runs_wake_m(spawner->rules)))
        return (struct refusal){0};
    return (struct refusal){"too_far", spawner_key(spawner, &encounter->target->entry, "region"),
                            "no player is near the place of the scene"};
}

/* Cooldowns are the lead's, so that one who has just joined the group does not undo them. */
static struct situation situation_for(const struct spawner *spawner, const struct group *group,
                                      const struct player *member)
{
    struct situation situation = group_situation(spawner->actors, spawner->scene, group);
    situation.player = member;
    return situation;
}

static bool is_available(const struct spawner *spawner, enum run_kind kind,
                         const struct player *member, bool forced)
{
    if (!forced && overrides_suspend(spawner->actors, spawner->name, member->group, member))
        return false;
    if (kind == RUN_ATTACK)
        return player_is_fair_game(spawner->rules, spawner->tick, member);
    return kind == RUN_RAID || member->life != LIFE_DEAD;
}

bool audience_has(const struct spawner *spawner, const struct encounter *encounter,
                  const struct player *player)
{
    return player->present &&
           is_available(spawner, encounter_kind(spawner->rules, encounter), player, false);
}

/* How well a member suits it: by its target, or else by the weight of its conditions. */
static double merit_of(const struct encounter *encounter, const struct situation *situation,
                       struct score score)
{
    const struct target *target = encounter->target;
    if (target && target->highest)
        return consideration_measure(situation, target->highest);
    if (target && target->lowest)
        return -consideration_measure(situation, target->lowest);
    return score.weight + score.rank * NO_BOUND;
}

struct player *audience_find(const struct spawner *spawner, struct occasion *occasion,
                             struct score *score)
{
    const struct encounter *encounter = occasion->encounter;
    const struct group *group = occasion->group;
    enum run_kind kind = encounter_kind(spawner->rules, encounter);
    bool forced = occasion_is_forced(occasion);
    struct player *best = NULL;
    double best_merit = 0;
    int open = 0;
    *score = (struct score){.veto_key = encounter->entry.path};
    FOR_EACH (struct player, member, &group->members) {
        if (!is_available(spawner, kind, member, forced))
            continue;
        struct situation situation = situation_for(spawner, group, member);
        struct score own =
            forced ? (struct score){.weight = 1}
                   : option_score(&situation, &encounter->option, encounter->entry.name);
        if (own.weight == 0) {
            list_push_in(&spawner->tick->scratch, &occasion->barred, member);
            *score = best ? *score : own;
            continue;
        }
        open++;
        double merit = merit_of(encounter, &situation, own);
        if (!best || merit > best_merit || (merit == best_merit && member == group_lead(group))) {
            best = member;
            best_merit = merit;
            *score = own;
        }
    }
    bool aims = encounter->target && (encounter->target->highest || encounter->target->lowest);
    bool is_for_one = aims || kind == RUN_SCENE || kind == RUN_ESCORT ||
                      (kind == RUN_ATTACK && open == 1 && occasion->barred.count);
    occasion->player = is_for_one ? best : NULL;
    return best;
}
