/* Where the simulated party goes, and how: on foot, by road or by air. */
#include "sim/sim.h"

static const double ROAM_M = 450; /* from the origin */
static const double ARRIVED_M = 4;
static const double FOLLOW_M = 4;
static const double FLYING_HEIGHT_M = 50;
static const double CLIMB_MPS = 15;
static const double TRIP_MAX_S = 240;
static const double HIDEOUT_SHARE = 0.25, OBJECTIVE_SHARE = 0.25;

static const struct landmark *choose_site(struct sim *sim)
{
    const struct list *sites = &sim->landmarks.sites;
    if (!sites->count || (!sim->setup.tour && rng_unit(&sim->rng) >= sim->setup.style->raid_share))
        return NULL;
    size_t start = sim->setup.tour ? 0 : rng_below(&sim->rng, sites->count);
    for (size_t i = 0; i < sites->count; i++)
        if (!list_has(&sim->cleared, sites->items[(start + i) % sites->count]))
            return sites->items[(start + i) % sites->count];
    return NULL;
}

/* Takes a road on from the area just reached, or else makes for the start of any road. */
static bool choose_road(struct sim *sim, int from_area)
{
    const struct map *map = &sim->rules->map;
    size_t start = rng_below(&sim->rng, map->links.count);
    for (size_t i = 0; i < map->links.count; i++) {
        const struct map_link *link = map->links.items[(start + i) % map->links.count];
        int ends[] = {entry_index(&map->areas, link->from) + 1,
                      entry_index(&map->areas, link->to) + 1};
        if (!link->lanes || (from_area && ends[0] != from_area && ends[1] != from_area))
            continue;
        sim->trip.road_area = ends[ends[0] == from_area];
        sim->trip.goal = ((const struct map_area *)map->areas.items[sim->trip.road_area - 1])->pos;
        return true;
    }
    return false;
}

static enum travel choose_travel(struct sim *sim)
{
    const struct play_style *style = sim->setup.style;
    double draw = rng_unit(&sim->rng);
    if (draw < style->fly_share)
        return sim->setup.level ? TRAVEL_RUNNING : TRAVEL_FLYING;
    return draw < style->fly_share + style->drive_share ? TRAVEL_DRIVING : TRAVEL_ON_FOOT;
}

static void roam_level(struct sim *sim)
{
    const struct sim_level *level = sim->setup.level;
    const struct list *objectives = &sim->landmarks.objectives;
    struct trip *trip = &sim->trip;
    if (objectives->count && rng_unit(&sim->rng) < OBJECTIVE_SHARE) {
        trip->goal =
            ((const struct landmark *)objectives->items[rng_below(&sim->rng, objectives->count)])
                ->pos;
        return;
    }
    int patch = level->home_patches.items[rng_below(&sim->rng, level->home_patches.count)];
    trip->goal = mesh_point_in(level->mesh, patch, &sim->rng, &(int){0});
}

static void roam(struct sim *sim)
{
    if (sim->setup.level)
        roam_level(sim);
    else
        sim->trip.goal = vec_around((struct vec){0}, rng_unit(&sim->rng) * TURN_RADIANS,
                                    ROAM_M * sqrt(rng_unit(&sim->rng)));
}

void sim_trip_plan(struct sim *sim, const struct sim_player *leader)
{
    const struct list *hideouts = &sim->landmarks.hideouts;
    int road_area = sim->trip.road_area;
    struct trip *trip = &sim->trip;
    *trip = (struct trip){.site = choose_site(sim), .ends_s = sim->time_s + TRIP_MAX_S};
    if (trip->site) {
        trip->goal = trip->site->pos;
        return;
    }
    trip->travel = choose_travel(sim);
    if (leader->notoriety > 0 && hideouts->count && rng_unit(&sim->rng) < HIDEOUT_SHARE)
        trip->goal =
            ((const struct landmark *)hideouts->items[rng_below(&sim->rng, hideouts->count)])->pos;
    else if (trip->travel != TRAVEL_DRIVING || !choose_road(sim, road_area))
        roam(sim);
    /* A mesh does not say where a vehicle fits, so off the map's roads the hurried run. */
    if (sim->setup.level && trip->travel == TRAVEL_DRIVING && !trip->road_area)
        trip->travel = TRAVEL_RUNNING;
}

void sim_trip_divert(struct sim *sim, const struct command *cue, enum travel travel, double stay_s)
{
    sim->trip = (struct trip){.goal = sim_players_ground(sim, cue->pos),
                              .travel = travel,
                              .ends_s = sim->time_s + greater(TRIP_MAX_S, stay_s),
                              .stay_s = stay_s};
    TEXT_SET(sim->trip.errand, cue->label);
}

static const struct sim_player *leader_of(const struct sim *sim)
{
    for (int i = 0; i < sim->setup.players - 1; i++)
        if (!sim->players[i].dead)
            return &sim->players[i];
    return &sim->players[sim->setup.players - 1];
}

static double speed_mps(const struct sim *sim, bool leads)
{
    const struct player_params *params = &sim->setup.params->player;
    if (sim->trip.travel == TRAVEL_ON_FOOT)
        return leads ? params->walk_mps : params->run_mps;
    if (sim->trip.travel == TRAVEL_RUNNING)
        return params->run_mps;
    return params->vehicle_mps * (sim->trip.travel == TRAVEL_FLYING ? 2 : 1) * (leads ? 1 : 1.2);
}

/* Climbs or comes down to the height of the trip, and gives the goal at the height reached. */
static struct vec keep_height(const struct sim *sim, struct sim_player *player, struct vec goal,
                              double step_s)
{
    double height_m = sim->trip.travel == TRAVEL_FLYING ? FLYING_HEIGHT_M : 0;
    player->pos.z += clamp(height_m - player->pos.z, -CLIMB_MPS * step_s, CLIMB_MPS * step_s);
    goal.z = player->pos.z;
    return goal;
}

void sim_trip_land(const struct sim *sim, struct sim_player *player, double step_s)
{
    if (!sim->setup.level)
        keep_height(sim, player, player->pos, step_s);
}

/* Walls hide a garrison from the middle of its site, so raiders look all over it. */
static void search_site(struct sim *sim)
{
    const struct landmark *site = sim->trip.site;
    double radians = rng_unit(&sim->rng) * TURN_RADIANS;
    sim->trip.goal = sim_players_ground(
        sim, vec_around(site->pos, radians, site->radius_m * sqrt(rng_unit(&sim->rng))));
}

static void wait_at_goal(struct trip *trip, double step_s)
{
    trip->travel = TRAVEL_ON_FOOT;
    trip->stay_s -= step_s;
}

void sim_trip_step(struct sim *sim, struct sim_player *player, double step_s)
{
    const struct sim_player *leader = leader_of(sim);
    struct trip *trip = &sim->trip;
    bool leads = player == leader;
    struct vec goal = leads ? trip->goal : leader->pos;
    if (!sim->setup.level)
        goal = keep_height(sim, player, goal, step_s);
    if (!vec_within(goal, player->pos, FOLLOW_M))
        player->facing = vec_unit(vec_sub(goal, player->pos));
    bool there = sim_player_walk(sim, player, goal, speed_mps(sim, leads) * step_s,
                                 leads ? ARRIVED_M : FOLLOW_M);
    bool is_over = sim->time_s > trip->ends_s || list_has(&sim->cleared, trip->site);
    if (leads && there && !is_over && trip->site && sim->setup.level)
        search_site(sim);
    else if (leads && there && !is_over && trip->stay_s > 0)
        wait_at_goal(trip, step_s);
    else if (leads && (there || is_over))
        sim_trip_plan(sim, player);
}
