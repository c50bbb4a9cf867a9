/* Encounters that are to come: those that a script asked for, and those that were warned of. */
#include <stdlib.h>

#include "director/model/finder.h"
#include "director/staging/venue.h"
#include "spawners/ambient/ambient.h"

enum { SUMMONSES_MAX = 256 };

/* How long one keeps trying against the limits: for a script, and for its own trigger. */
static const double SCRIPTED_S = 15, TRIGGERED_S = 600;
/* An encounter that is held up for longer than this is warned of afresh. */
static const double LATE_S = 15;

static struct summons *add(const struct spawner *spawner, const char *name,
                           const struct player *player, double lasts_s)
{
    struct summons *summons = list_add(&ambient_state(spawner)->summonses, sizeof *summons);
    TEXT_SET(summons->encounter, name);
    TEXT_SET(summons->player, player->id);
    summons->group = player->group;
    summons->until_s = spawner->tick->clock_s + lasts_s;
    return summons;
}

void summonses_add(const struct spawner *spawner, const struct override *override)
{
    const struct ambient *settings = spawner->settings;
    const struct encounter *encounter = entry_find(&settings->encounters, override->name);
    const struct player *nearest = find_nearest_player(spawner->actors, override->pos);
    struct venue venue;
    if (!override->has_pos && encounter_region(encounter) &&
        venue_find(spawner->rules, &spawner->scene->graph, encounter_region(encounter), &venue))
        nearest = find_nearest_player(spawner->actors, venue.center.pos);
    bool is_single = !override->player[0] && (override->has_pos || encounter_has_place(encounter));
    FOR_EACH (const struct group, group, &spawner->actors->live_groups) {
        FOR_EACH (const struct player, member, &group->members) {
            if (is_single ? member != nearest : !override_covers(override, member))
                continue;
            struct summons *summons =
                add(spawner, override->name, member,
                    encounter->warning_s + greater(SCRIPTED_S, override->left_s));
            summons->alone = override->player[0] != '\0';
            summons->has_pos = override->has_pos;
            summons->pos = override->pos;
            break;
        }
    }
}

static bool is_scripted_and_due(const struct spawner *spawner, const struct summons *summons)
{
    return !summons->triggered && summons->until_s >= spawner->tick->clock_s;
}

void summonses_list_scripted(const struct spawner *spawner, struct arena *arena,
                             struct list *overrides)
{
    FOR_EACH (const struct summons, summons, &ambient_state(spawner)->summonses) {
        if (!is_scripted_and_due(spawner, summons))
            continue;
        struct override *override = arena_take(arena, sizeof *override);
        *override = (struct override){.action = OVERRIDE_START_ENCOUNTER,
                                      .has_pos = summons->has_pos,
                                      .pos = summons->pos,
                                      .left_s = summons->until_s - spawner->tick->clock_s,
                                      .begun = true};
        TEXT_SET(override->name, summons->encounter);
        TEXT_SET(override->player, summons->alone ? summons->player : "");
        list_push_in(arena, overrides, override);
    }
}

bool summonses_cancel(const struct spawner *spawner, const struct override *cancel)
{
    struct list *summonses = &ambient_state(spawner)->summonses;
    size_t before = summonses->count;
    for (size_t i = before; cancel->cancels == OVERRIDE_START_ENCOUNTER && i-- > 0;) {
        const struct summons *summons = summonses->items[i];
        if (is_scripted_and_due(spawner, summons) &&
            text_equal(cancel->player, summons->alone ? summons->player : "") &&
            (!cancel->name[0] || text_equal(cancel->name, summons->encounter)))
            free(list_take(summonses, i));
    }
    return summonses->count < before;
}

/* Where a script put it, or else where its route begins, or the region that it targets. */
static bool find_place(const struct spawner *spawner, const struct encounter *encounter,
                       const struct summons *summons, struct venue *venue)
{
    *venue = (struct venue){.center.pos = summons->pos};
    if (summons->has_pos)
        return true;
    const char *place = encounter->route.count
                            ? ((const struct config_value *)encounter->route.items[0])->text
                            : encounter_region(encounter);
    return place && venue_find(spawner->rules, &spawner->scene->graph, place, venue);
}

static void warn(const struct spawner *spawner, const struct occasion *occasion,
                 struct summons *summons)
{
    const struct encounter *encounter = occasion->encounter;
    struct venue venue;
    bool has_venue = find_place(spawner, encounter, summons, &venue);
    struct billing billing = {encounter->entry.name, encounter_kind(spawner->rules, encounter),
                              occasion->group, occasion->player,
                              .place = has_venue ? &venue.center : NULL};
    struct command *cue = run_cue(spawner->actors, "encounter_incoming", &billing);
    cue->has_value = true;
    cue->value = encounter->warning_s;
    summons->due_s = spawner->tick->clock_s + encounter->warning_s;
}

/* Keeps the way clear for an attack that has been warned of. */
static void keep_warning(const struct spawner *spawner, const struct occasion *occasion)
{
    enum run_kind kind = encounter_kind(spawner->rules, occasion->encounter);
    if (kind == RUN_ATTACK || kind == RUN_RAID)
        spawner_keep_warning(spawner, occasion->group,
                             spawner_key(spawner, &occasion->encounter->entry, "warning_s"));
}

void summonses_add_triggered(const struct spawner *spawner, const struct occasion *occasion)
{
    const struct encounter *encounter = occasion->encounter;
    struct summons *summons = add(spawner, encounter->entry.name,
                                  occasion->player ? occasion->player : group_lead(occasion->group),
                                  encounter->warning_s + TRIGGERED_S);
    summons->triggered = true;
    summons->alone = occasion->player != NULL;
    warn(spawner, occasion, summons);
    keep_warning(spawner, occasion);
}

static struct refusal reason_to_wait(const struct spawner *spawner, const struct occasion *occasion)
{
    const struct encounter *encounter = occasion->encounter;
    struct summons *summons = occasion->summons;
    double clock_s = spawner->tick->clock_s;
    struct refusal why = occasion_check(spawner, occasion);
    if (encounter->warning_s == 0)
        return why;
    if (why.reason && clock_s > summons->due_s + LATE_S)
        summons->due_s = 0;
    else if (summons->due_s == 0)
        warn(spawner, occasion, summons);
    if (clock_s < summons->due_s + LATE_S)
        keep_warning(spawner, occasion);
    if (clock_s >= summons->due_s)
        return why;
    return (struct refusal){"warning", spawner_key(spawner, &encounter->entry, "warning_s"),
                            arena_format(&spawner->tick->scratch,
                                         "it has been warned of, and comes in %.0f s",
                                         summons->due_s - clock_s)};
}

static bool bid_for(const struct spawner *spawner, struct summons *summons, struct player *player)
{
    const struct ambient *settings = spawner->settings;
    struct occasion occasion = {
        .encounter = entry_find(&settings->encounters, summons->encounter),
        .group = player->group,
        .owed_since_s = summons->triggered ? summons->due_s - spawner->rules->pacing.starve_s : 0,
        .summons = summons};
    struct score score;
    if (summons->alone)
        occasion.player = player;
    else if (!audience_find(spawner, &occasion, &score))
        occasion.barred.count = 0; /* its conditions held when it was promised */
    struct refusal why = reason_to_wait(spawner, &occasion);
    if (why.reason)
        spawner_abstain(spawner, occasion.group, summons->encounter, why);
    const struct bid *bid = why.reason ? NULL : occasion_take(spawner, &occasion);
    return bid && bid->kind == BID_ATTACK;
}

/* If the one who was picked can no longer have it, another of the group is picked and warned. */
static void pick_again(const struct spawner *spawner, struct summons *summons, struct group *group)
{
    const struct ambient *settings = spawner->settings;
    struct occasion occasion = {.encounter = entry_find(&settings->encounters, summons->encounter),
                                .group = group,
                                .summons = summons};
    if (audience_has(spawner, occasion.encounter,
                     table_find(&spawner->actors->players, summons->player)))
        return;
    const struct player *next = audience_find(spawner, &occasion, &(struct score){0});
    if (next) {
        TEXT_SET(summons->player, next->id);
        summons->due_s = 0;
    }
}

bool summonses_bid(const struct spawner *spawner, struct group *group)
{
    bool any = false;
    FOR_EACH (struct summons, summons, &ambient_state(spawner)->summonses) {
        if (summons->group != group)
            continue;
        if (summons->triggered && summons->alone)
            pick_again(spawner, summons, group);
        struct player *player = table_find(&spawner->actors->players, summons->player);
        if (player->present)
            any |= bid_for(spawner, summons, player);
    }
    return any;
}

/*
 * When the one who stood for it leaves, what was promised to a group passes to another of it, and
 * what was promised to a place, to another group. NULL if it stays as it is.
 */
static const struct player *heir_of(const struct spawner *spawner, const struct summons *summons,
                                    const struct player *absent)
{
    const struct ambient *settings = spawner->settings;
    const struct encounter *encounter = entry_find(&settings->encounters, summons->encounter);
    if (absent->group && absent->group->members.count)
        return summons->alone ? NULL : group_lead(absent->group);
    struct venue venue;
    if ((summons->alone && !summons->triggered) || !find_place(spawner, encounter, summons, &venue))
        return NULL;
    return find_nearest_player(spawner->actors, venue.center.pos);
}

/* False if it is to be dropped. */
static bool find_player(const struct spawner *spawner, struct summons *summons)
{
    const struct ambient *settings = spawner->settings;
    const struct player *player = table_find(&spawner->actors->players, summons->player);
    const struct player *heir =
        player && !player->present ? heir_of(spawner, summons, player) : NULL;
    if (heir) {
        player = heir;
        TEXT_SET(summons->player, heir->id);
    }
    summons->group = player ? player->group : NULL;
    bool is_forsaken = !summons->group || !summons->group->members.count;
    bool holds_up_others =
        summons->triggered && spawner->actors->present.count &&
        encounter_is_worldwide(entry_find(&settings->encounters, summons->encounter));
    return player && !(is_forsaken && holds_up_others);
}

void summonses_prune(const struct spawner *spawner)
{
    const struct ambient *settings = spawner->settings;
    struct list *summonses = &ambient_state(spawner)->summonses;
    for (size_t i = summonses->count; i-- > 0;) {
        struct summons *summons = summonses->items[i];
        if (!entry_find(&settings->encounters, summons->encounter) ||
            !find_player(spawner, summons) || summons->until_s < spawner->tick->clock_s ||
            summonses->count - i > SUMMONSES_MAX + spawner->actors->live_groups.count)
            free(list_take(summonses, i));
    }
}
