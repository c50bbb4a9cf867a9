/* Encounters that wait for no turn: those on their own clocks, and those that come when open. */
#include "director/model/finder.h"
#include "director/model/situation.h"
#include "director/staging/venue.h"
#include "spawners/ambient/ambient.h"

/* What fell due during a sleep is spread over this time after it, so that nothing bursts. */
static const struct span WAKING_S = {15, 60};

static void draw_first(const struct spawner *spawner, const struct encounter *encounter,
                       struct event_time *clock)
{
    double clock_s = spawner->tick->clock_s;
    struct span every_s = encounter->every_s;
    /* A reload may have shortened it. */
    if (clock->at_s == 0 || clock->at_s > clock_s + encounter->warning_s + every_s.high)
        clock->at_s = clock_s + rng_between(&spawner->tick->rng, every_s.low, every_s.high);
}

static struct refusal check_time(const struct spawner *spawner, const struct occasion *occasion)
{
    const struct encounter *encounter = occasion->encounter;
    const struct ambient *settings = spawner->settings;
    double clock_s = spawner->tick->clock_s;
    if (occasion->clock && clock_s < occasion->clock->at_s - encounter->warning_s)
        return (struct refusal){"too_soon", spawner_key(spawner, &encounter->entry, "every_s"),
                                arena_format(&spawner->tick->scratch, "it is due in %.0f s",
                                             occasion->clock->at_s - clock_s)};
    const struct run_history *history =
        table_find(&spawner->actors->run_histories, encounter->entry.name);
    if (!occasion->clock && history && clock_s - history->ended_s < settings->scene_gap_s)
        return (struct refusal){"too_soon", spawner_key(spawner, &settings->entry, "scene_gap_s"),
                                "it ended a moment ago"};
    return (struct refusal){0};
}

static struct refusal check_conditions(const struct spawner *spawner, struct occasion *occasion)
{
    const struct encounter *encounter = occasion->encounter;
    struct score score;
    const struct player *best = audience_find(spawner, occasion, &score);
    struct situation situation = group_situation(spawner->actors, spawner->scene, occasion->group);
    situation.player = best ? best : situation.player;
    situation.factors = &occasion->factors;
    option_score(&situation, &encounter->option, encounter->entry.name);
    if (best)
        return encounter_check_reach(spawner, encounter, occasion->group);
    return (struct refusal){"vetoed", score.veto_key, "its conditions hold for nobody"};
}

/* True if it was open to this group. */
static bool offer(const struct spawner *spawner, const struct encounter *encounter,
                  struct group *group, struct list *clocks)
{
    struct occasion occasion = {.encounter = encounter,
                                .group = group,
                                .chosen = decision_for(spawner->tick, &encounter->option)};
    if (encounter->every_s.high > 0) {
        occasion.clock = TABLE_ENSURE(clocks, struct event_time, name, encounter->entry.name);
        draw_first(spawner, encounter, occasion.clock);
        occasion.owed_since_s = greater(occasion.clock->at_s, group->arc.entered_s);
    }
    struct refusal why = encounter_is_taken(spawner, encounter, group);
    if (!why.reason)
        why = check_time(spawner, &occasion);
    if (!why.reason)
        why = occasion_check(spawner, &occasion);
    if (!why.reason)
        why = check_conditions(spawner, &occasion);
    if (why.reason)
        spawner_abstain_with(spawner, group, encounter->entry.name, why, &occasion.factors);
    else
        occasion_take(spawner, &occasion);
    return !why.reason;
}

/* One clock serves the whole world. Those who are at the place must answer for it. */
static void offer_to_world(const struct spawner *spawner, const struct encounter *encounter)
{
    struct list *clocks = &ambient_state(spawner)->clocks;
    struct venue venue;
    const char *region = encounter_region(encounter);
    if (region && venue_find(spawner->rules, &spawner->scene->graph, region, &venue)) {
        const struct player *nearest = find_nearest_player(spawner->actors, venue.center.pos);
        if (nearest && nearest->group->due)
            offer(spawner, encounter, nearest->group, clocks);
        return;
    }
    FOR_EACH (struct group, group, &spawner->actors->due_groups)
        if (offer(spawner, encounter, group, clocks))
            return;
}

static void skip_each(const struct spawner *spawner, const struct list *clocks, double skipped_s)
{
    const struct ambient *settings = spawner->settings;
    FOR_EACH (struct event_time, clock, clocks) {
        const struct encounter *encounter = entry_find(&settings->encounters, clock->name);
        double soonest_s = spawner->tick->clock_s + (encounter ? encounter->warning_s : 0) +
                           rng_between(&spawner->tick->rng, WAKING_S.low, WAKING_S.high);
        clock->at_s = lesser(clock->at_s, greater(clock->at_s - skipped_s, soonest_s));
    }
}

void clocks_skip(const struct spawner *spawner, double skipped_s)
{
    skip_each(spawner, &ambient_state(spawner)->clocks, skipped_s);
    FOR_EACH (const struct group_memory, memory, &ambient_state(spawner)->memories)
        skip_each(spawner, &memory->clocks, skipped_s);
}

void clocks_bid(const struct spawner *spawner)
{
    const struct ambient *settings = spawner->settings;
    FOR_EACH (const struct encounter, encounter, &settings->encounters) {
        enum trigger trigger = encounter_trigger(spawner->rules, encounter);
        if ((trigger != TRIGGER_CLOCK && trigger != TRIGGER_OPEN) || encounter->option.weight == 0)
            continue;
        if (encounter_has_place(encounter))
            offer_to_world(spawner, encounter);
        else
            FOR_EACH (struct group, group, &spawner->actors->due_groups)
                offer(spawner, encounter, group, &ambient_memory(spawner, group)->clocks);
    }
}
