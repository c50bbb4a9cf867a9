/* Encounters that are under way: their orders, their routes, and the parts that nobody plays. */
#include "director/model/finder.h"
#include "director/staging/conduct.h"
#include "spawners/ambient/ambient.h"

/* A player who stops at a scene is left in peace until it is this old. */
static const double SCENE_PEACE_S = 90;

/* The player for whose group its vacancies are filled; NULL if none is present. */
static struct player *host_of(const struct spawner *spawner, const struct run *run)
{
    struct player *player = run->has_place && run->kind != RUN_ATTACK
                                ? find_nearest_player(spawner->actors, run->place.pos)
                                : table_find(&spawner->actors->players, run->player);
    return player && player->present ? player : NULL;
}

static void refill(const struct spawner *spawner, const struct encounter *encounter,
                   struct run *run)
{
    struct player *player = host_of(spawner, run);
    if (!player || !player->group->due ||
        (run->drawn && !run_vacancies(spawner->actors, run).count))
        return;
    struct occasion occasion = {.encounter = encounter,
                                .group = player->group,
                                .player = run->alone ? player : NULL,
                                .run = run};
    occasion_take(spawner, &occasion);
}

static void leave_in_peace(const struct spawner *spawner, const struct encounter *encounter,
                           const struct run *run)
{
    const struct player *player = table_find(&spawner->actors->players, run->player);
    if (player && player->present && player->group->due &&
        spawner->tick->clock_s - run->began_s < SCENE_PEACE_S &&
        run_distance_m(spawner->actors, run) < spawner->rules->placement.min_distance_m)
        spawner_promise_fight(player->group, encounter->entry.path);
}

static void travel(const struct spawner *spawner, const struct encounter *encounter,
                   struct run *run)
{
    const struct player *host = host_of(spawner, run);
    const struct group *group = host ? host->group : NULL;
    if (!group_is_due(spawner->tick, group))
        return;
    struct itinerary itinerary = {&encounter->route, encounter->speed_mps, encounter->order_style};
    switch (conduct_journey(spawner, run, &itinerary, group_elapsed_s(spawner->tick, group))) {
    case JOURNEY_ARRIVED:
        run_end(spawner->actors, run, OUTCOME_LEFT);
        break;
    case JOURNEY_NEAR:
        refill(spawner, encounter, run);
        break;
    case JOURNEY_AFAR:
        spawner_abstain(
            spawner, NULL, run->label,
            (struct refusal){
                "too_far", spawner_key(spawner, &encounter->entry, "route"),
                arena_format(
                    &spawner->tick->scratch, "no player is near, so it travels as a record, to %s",
                    ((const struct config_value *)encounter->route.items[run->leg])->text)});
        break;
    }
}

void upkeep_skip(const struct spawner *spawner, double skipped_s)
{
    const struct ambient *settings = spawner->settings;
    FOR_EACH (struct run, run, &spawner->actors->runs) {
        const struct encounter *encounter = entry_find(&settings->encounters, run->claim.subject);
        if (encounter && run->kind == RUN_JOURNEY)
            conduct_skip(spawner, run, &encounter->route, encounter->speed_mps * skipped_s);
    }
}

void upkeep_bid(const struct spawner *spawner)
{
    const struct ambient *settings = spawner->settings;
    struct list *runs = &spawner->actors->runs;
    for (size_t i = runs->count; i-- > 0;) {
        struct run *run = runs->items[i];
        if (!claim_is(&run->claim, spawner->name, ROLE_ENCOUNTER, NULL))
            continue;
        const struct encounter *encounter = entry_find(&settings->encounters, run->claim.subject);
        if (!encounter) {
            run_end(spawner->actors, run, OUTCOME_LEFT);
        } else if (run->kind == RUN_JOURNEY) {
            travel(spawner, encounter, run);
        } else {
            refill(spawner, encounter, run);
            if (spawner->tick->on_beat)
                conduct_sides(spawner->actors, run, encounter->order_style);
            if (run->kind == RUN_SCENE)
                leave_in_peace(spawner, encounter, run);
        }
    }
}
