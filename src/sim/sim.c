#include "sim/sim.h"

#include <stdlib.h>

#include "sim/values.h"

/* The game's own tick, whatever the rate of its frames. */
static const double STEP_MAX_S = 0.1;
static const double TOUR_START_M = 330;
static const double INCIDENT_M = 40;

double sim_wait_s(struct sim *sim, double mean_s)
{
    return mean_s > 0 ? mean_s * rng_between(&sim->rng, 0.3, 1.7) : INFINITY;
}

static double log_between(struct rng *rng, double low, double high)
{
    return exp(rng_between(rng, log(low), log(high)));
}

static struct variation vary(struct rng *rng)
{
    struct variation variation;
    variation.health = log_between(rng, 0.5, 2);
    variation.damage = log_between(rng, 0.5, 2);
    variation.speed = log_between(rng, 0.6, 1.6);
    variation.range = log_between(rng, 0.4, 1.6);
    variation.regeneration = log_between(rng, 0.2, 3);
    return variation;
}

struct body sim_body(const struct sim *sim, const struct archetype *archetype)
{
    /* Scaling both health and damage makes an archetype worth this many times its threat. */
    struct rng own = {sim->setup.seed ^ text_hash(archetype->entry.name)};
    double misjudged = sim->setup.varied ? log_between(&own, 0.5, 2) : 1;
    struct body body = game_params_body(sim->setup.params, archetype);
    body.health *= sim->variation.health * misjudged;
    body.damage_per_s *= sim->variation.damage * misjudged;
    body.speed_mps *= sim->variation.speed;
    body.range_m *= sim->variation.range;
    return body;
}

/* A level's doors stop nobody, so the director is told that they are open. */
static void open_doors(struct sim *sim)
{
    FOR_EACH (const struct config_value, door, &sim->rules->map.closed_doors) {
        struct event *event = sim_event(sim, EVENT_DOOR, NULL);
        event->name = door->text;
        event->open = true;
    }
}

struct sim *sim_new(const struct sim_setup *setup)
{
    struct sim *sim = alloc_zeroed(sizeof *sim);
    sim->setup = *setup;
    sim->rules = &setup->config->rules;
    sim->rng.state = setup->seed;
    sim->variation = setup->varied ? vary(&sim->rng) : (struct variation){1, 1, 1, 1, 1};
    sim->incident_s = sim_wait_s(sim, setup->params->incident_every_s);
    sim->router = setup->level ? router_new(setup->level) : NULL;
    landmarks_find(&sim->landmarks, setup->config, setup->level, &sim->lasting);

    struct vec start = {0};
    if (setup->tour && sim->landmarks.sites.count) {
        start = ((const struct landmark *)sim->landmarks.sites.items[0])->pos;
        start.x -= TOUR_START_M;
    }
    for (int i = 0; i < setup->players; i++) {
        struct sim_player *player = &sim->players[i];
        TEXT_FORMAT(player->id, "p%d", i + 1);
        player->skill = setup->skills[i];
        player->crime_s = setup->tour && i == 0
                              ? 6
                              : sim_wait_s(sim, setup->style->crime_every_s * setup->players);
        sim_player_start(sim, player, vec_add(start, (struct vec){0, 2.0 * i, 0}));
    }
    if (setup->level)
        open_doors(sim);
    sim_trip_plan(sim, &sim->players[0]);
    return sim;
}

void sim_free(struct sim *sim)
{
    list_free(&sim->npcs);
    list_free(&sim->items);
    router_free(sim->router);
    chronicle_free(&sim->chronicle);
    arena_free(&sim->lasting);
    arena_free(&sim->passing);
    free(sim);
}

static void forget_last_frame(struct sim *sim)
{
    if (!sim->frame_taken)
        return;
    sim->frame_taken = false;
    sim->events = (struct list){0};
    arena_rewind(&sim->passing);
}

struct event *sim_event(struct sim *sim, enum event_type type, const struct sim_player *player)
{
    forget_last_frame(sim);
    struct event *event = arena_take(&sim->passing, sizeof *event);
    event->type = type;
    event->player = player ? player->id : NULL;
    list_push_in(&sim->passing, &sim->events, event);
    return event;
}

struct sim_player *sim_player_named(struct sim *sim, const char *id)
{
    for (int i = 0; i < sim->setup.players; i++)
        if (text_equal(sim->players[i].id, id))
            return &sim->players[i];
    return NULL;
}

struct sim_npc *sim_npc_named(const struct sim *sim, const char *id)
{
    FOR_EACH (struct sim_npc, npc, &sim->npcs)
        if (text_equal(npc->id, id))
            return npc;
    return NULL;
}

static void *any_of(struct sim *sim, const struct list *list)
{
    if (list->count <= 1)
        return list->count ? list->items[0] : NULL;
    return list->items[rng_below(&sim->rng, list->count)];
}

/* The world's own doings: an incident near the players, a signal, and a door. */
static void stir_world(struct sim *sim)
{
    sim->incident_s = sim->time_s + sim_wait_s(sim, sim->setup.params->incident_every_s);
    const char *incident = any_of(sim, &sim->landmarks.incidents);
    const struct config_value *signal = any_of(sim, &sim->setup.params->signals);
    const struct map_link *link = any_of(sim, &sim->rules->map.links);
    if (incident) {
        struct event *event = sim_event(sim, EVENT_INCIDENT, NULL);
        event->name = incident;
        event->has_pos = true;
        event->pos =
            sim_players_ground(sim, vec_around(sim_ground(sim, sim->players[0].pos),
                                               rng_unit(&sim->rng) * TURN_RADIANS, INCIDENT_M));
    }
    if (signal)
        sim_event(sim, EVENT_SIGNAL, NULL)->name = signal->text;
    if (link && link->door && !sim->setup.level) {
        struct event *event = sim_event(sim, EVENT_DOOR, NULL);
        event->name = link->door;
        event->open = rng_unit(&sim->rng) < 0.7;
    }
}

static void step(struct sim *sim, double step_s)
{
    sim->time_s += step_s;
    if (sim->time_s >= sim->incident_s)
        stir_world(sim);
    for (int i = 0; i < sim->setup.players; i++)
        sim->players[i].facts = (struct player_facts){0};
    FOR_EACH (struct sim_npc, npc, &sim->npcs)
        sim_npc_step(sim, npc, step_s);
    sim_feud_bury(sim);
    sim_encounters_step(sim);
    chronicle_note_fighters(sim);
    for (int i = 0; i < sim->setup.players; i++)
        sim_player_step(sim, &sim->players[i], step_s);
    chronicle_step(sim, step_s);
}

void sim_advance(struct sim *sim, double elapsed_s)
{
    int steps = (int)ceil(elapsed_s / STEP_MAX_S - 1e-6);
    for (int i = 0; i < steps; i++)
        step(sim, elapsed_s / steps);
}

static void report_player(struct sim *sim, const struct sim_player *player, struct frame *frame)
{
    struct arena *arena = &sim->passing;
    struct player_report *report = arena_take(arena, sizeof *report);
    *report = (struct player_report){.id = player->id,
                                     .pos = player->pos,
                                     .facing = player->facing,
                                     .life = player->dead ? LIFE_DEAD : LIFE_ALIVE,
                                     .states_life = true};
    report->resources = arena_take(arena, sim->rules->resources.count * sizeof *report->resources);
    for (size_t i = 0; i < sim->rules->resources.count; i++)
        report->resources[i] =
            (struct resource_report){.has_level = true, .level = player->levels[i]};
    if (sim->trip.travel == TRAVEL_DRIVING || sim->trip.travel == TRAVEL_FLYING)
        list_push_in(arena, &report->tags,
                     sim->trip.travel == TRAVEL_FLYING ? "airborne" : "in_vehicle");
    list_push_in(arena, &frame->players, report);
}

static const char *target_of(const struct sim_npc *npc)
{
    if (npc->rival[0])
        return npc->rival;
    return npc->target ? npc->target->id : NULL;
}

void sim_frame(struct sim *sim, struct frame *frame)
{
    forget_last_frame(sim);
    struct arena *arena = &sim->passing;
    *frame = (struct frame){
        .time_s = sim->time_s, .seq = ++sim->frames, .ack = sim->handled, .events = sim->events};
    for (int i = 0; i < sim->setup.players; i++)
        report_player(sim, &sim->players[i], frame);
    FOR_EACH (const struct sim_npc, npc, &sim->npcs) {
        struct npc_report *report = arena_take(arena, sizeof *report);
        *report = (struct npc_report){.id = npc->id,
                                      .archetype = npc->archetype->entry.name,
                                      .target = target_of(npc),
                                      .pos = npc->pos,
                                      .visible = sim_is_watched(sim, npc->pos),
                                      .has_health = true,
                                      .health = npc->health / npc->body.health,
                                      .alertness = npc->alertness};
        list_push_in(arena, &frame->npcs, report);
    }
    sim_items_report(sim, frame);
    sim_points_report(sim, frame);
    sim_values_report(sim, frame);
    sim->frame_taken = true;
}
