#include "director/arbiter/placement.h"

#include "director/model/view.h"
#include "director/space/region.h"
#include "director/space/road.h"

enum {
    RANDOM_TRIES = 40,
    RANDOM_PLACES = 8,
    WALKED_PLACES = 6,
    WAY_PLACES = 4,
    SWEEP_BEARINGS = 90,
    SWEEP_RINGS = 5
};

static const double SQUAD_SPREAD_M = 6;
static const double LEAST_RADIUS_M = 0.5;
/* On a way, a place loses half of its weight this far beside it, and most if it is in plain view.
 */
static const double BESIDE_WAY_M = 2, VISIBLE_WEIGHT = 0.1;
static const double ROUNDING_M = 1e-6;

/* The rules in the order of their checking. The last that any place reached is the one to blame. */
enum obstacle { TOO_FAR, NO_GROUND, NO_SPAWN_REGION, TOO_NEAR, WRONG_VIEW, VETOED };

struct search {
    const struct place_request *request;
    const struct rules *rules;
    const struct actors *actors;
    struct scene *scene;
    struct tick *tick;
    bool keeps_to_way;
    struct draw draw;
    struct place best;
    int found;
    enum obstacle furthest;
    const char *veto_key;
};

static struct search begin_search(const struct place_request *request)
{
    const struct situation *situation = &request->situation;
    return (struct search){.request = request,
                           .rules = situation->actors->rules,
                           .actors = situation->actors,
                           .scene = situation->scene,
                           .tick = situation->tick};
}

static bool stopped(struct search *search, enum obstacle obstacle)
{
    if (obstacle > search->furthest)
        search->furthest = obstacle;
    return false;
}

static double distance_from_players_m(const struct search *search, const struct location *location)
{
    const struct actors *actors = search->actors;
    double arrival_s = search->request->way ? 0 : search->rules->placement.arrival_s;
    double nearest_m = NO_BOUND;
    FOR_EACH (const struct player, player, &actors->present) {
        if (!locations_share_space(&player->location, location))
            continue;
        struct vec soon = vec_add(player->location.pos, vec_scale(player->velocity, arrival_s));
        nearest_m =
            lesser(nearest_m, vec_distance_to_segment(location->pos, player->location.pos, soon));
    }
    return nearest_m;
}

/* Checks the hard rules with `margin_m` to spare, and sets the radius to what is left. */
static bool keeps_rules(struct search *search, struct place *place, double margin_m)
{
    const struct place_request *request = search->request;
    const struct location *location = &place->location;
    double least_m = margin_m - ROUNDING_M;
    if (!locations_within(&request->center, location, request->outer_m + ROUNDING_M) ||
        vec_distance(request->center.pos, location->pos) < request->inner_m - ROUNDING_M)
        return false;
    double spare_m =
        request->outer_m - nav_route_m(&search->scene->graph, &request->center, location);
    if (spare_m < least_m)
        return false;
    if (!place->offered && nav_is_ground(&search->scene->graph, &request->center) &&
        !nav_is_ground(&search->scene->graph, location))
        return stopped(search, NO_GROUND);
    double region_m =
        regions_distance_m(&search->rules->regions, "no_spawn", location->pos, location->area);
    if (region_m <= greater(0, least_m))
        return stopped(search, NO_SPAWN_REGION);
    spare_m = lesser(lesser(spare_m, region_m),
                     distance_from_players_m(search, location) - request->keep_m);
    if (spare_m < least_m)
        return stopped(search, TOO_NEAR);
    if ((request->view == VIEW_HIDDEN &&
         (place->visible || view_watches(search->actors, location, margin_m))) ||
        (request->view == VIEW_SEEN && !place->visible &&
         !view_watches(search->actors, location, 0)))
        return stopped(search, WRONG_VIEW);
    place->radius_m = lesser(search->rules->placement.radius_m, greater(spare_m, LEAST_RADIUS_M));
    return true;
}

static double off_way_m(const struct way *way, const struct place *place)
{
    return vec_distance_to_segment(place->location.pos, way->from, way->to);
}

static struct score weigh_by_way(const struct way *way, const struct place *place)
{
    double off = off_way_m(way, place) / BESIDE_WAY_M;
    return (struct score){.weight = (place->visible ? VISIBLE_WEIGHT : 1) / (1 + off * off)};
}

static struct score weigh(const struct search *search, const struct place *place,
                          struct list *factors)
{
    struct situation situation = search->request->situation;
    situation.place = place;
    situation.factors = factors;
    const struct way *way = search->request->way;
    struct score score = way ? weigh_by_way(way, place)
                             : consider_all(&situation, &search->rules->placement.prefer, "place");
    for (size_t i = 0; i < COUNT_OF(search->request->prefer) && score.weight > 0; i++) {
        if (!search->request->prefer[i])
            continue;
        struct score own = consider_all(&situation, search->request->prefer[i], "place");
        score = (struct score){score.rank + own.rank, score.weight * own.weight, own.veto_key};
    }
    return score;
}

static void try_place(struct search *search, struct place place, double margin_m)
{
    const struct way *way = search->request->way;
    if ((search->keeps_to_way && off_way_m(way, &place) > way->stray_m) ||
        !keeps_rules(search, &place, margin_m))
        return;
    struct score score = weigh(search, &place, NULL);
    if (score.weight == 0) {
        stopped(search, VETOED);
        search->veto_key = score.veto_key;
        return;
    }
    search->found++;
    if (draw_offer(&search->draw, &search->tick->rng, score))
        search->best = place;
}

static void try_position(struct search *search, struct vec pos, double margin_m)
{
    const struct nav_graph *graph = &search->scene->graph;
    if (search->request->on_road)
        road_nearest(graph, pos, &pos);
    struct place place = {.location = nav_locate_beside(graph, pos, &search->request->center)};
    try_place(search, place, margin_m);
}

static struct location offered_location(const struct search *search, struct vec pos,
                                        const char *area)
{
    const struct nav_graph *graph = &search->scene->graph;
    return area ? nav_locate(graph, pos, area)
                : nav_locate_beside(graph, pos, &search->request->center);
}

static void try_offered(struct search *search)
{
    const struct place_request *request = search->request;
    FOR_EACH (const struct point_report, point, &search->scene->spawn_points) {
        struct place place = {.location = offered_location(search, point->pos, point->area),
                              .offered = true,
                              .visible = point->visible,
                              .reported = point};
        try_place(search, place, 0);
    }
    FOR_EACH (const struct map_point, point, &search->scene->graph.map->spawn_points) {
        if (!vec_within(point->pos, request->center.pos, request->outer_m))
            continue;
        struct place place = {.location = offered_location(search, point->pos, point->area),
                              .offered = true,
                              .mapped = point};
        try_place(search, place, 0);
    }
}

static void try_walked(struct search *search, struct span ring_m, double margin_m)
{
    const struct list *walked = &search->scene->places.walked;
    const struct place_request *request = search->request;
    size_t start = rng_below(&search->tick->rng, walked->count);
    int enough = search->found + WALKED_PLACES;
    for (size_t i = 0; i < walked->count && search->found < enough; i++) {
        const struct trace *trace = walked->items[(start + i) % walked->count];
        if (vec_within(trace->pos, request->center.pos, ring_m.high) &&
            !vec_within(trace->pos, request->center.pos, ring_m.low) &&
            trace_shares_space(trace, &request->center))
            try_position(search, trace->pos, margin_m);
    }
}

static void try_random(struct search *search, struct vec center, struct span ring_m, int wanted,
                       double margin_m)
{
    struct rng *rng = &search->tick->rng;
    int enough = search->found + wanted;
    for (int i = 0; i < RANDOM_TRIES && search->found < enough; i++) {
        double radians = rng_unit(rng) * TURN_RADIANS;
        double distance_m = rng_between(rng, ring_m.low, ring_m.high);
        try_position(search, vec_around(center, radians, distance_m), margin_m);
    }
}

static void try_ground(struct search *search, struct span depth, double margin_m)
{
    const struct place_request *request = search->request;
    double inner_m = request->inner_m;
    double width_m = request->outer_m - inner_m;
    struct span ring_m = {inner_m + depth.low * width_m, inner_m + depth.high * width_m};
    try_walked(search, ring_m, margin_m);
    try_random(search, request->center.pos, ring_m, RANDOM_PLACES, margin_m);
}

/* A place that something speaks against, such as a failure there, does not end the search. */
static void try_way(struct search *search)
{
    const struct way *way = search->request->way;
    search->keeps_to_way = true;
    try_offered(search);
    struct vec step = vec_scale(vec_sub(way->to, way->from), 1.0 / (WAY_PLACES - 1));
    bool is_found = search->found && search->draw.rank > 0;
    for (int i = 0; i < WAY_PLACES && !is_found; i++) {
        try_position(search, vec_add(way->from, vec_scale(step, i)), LEAST_RADIUS_M);
        is_found = search->found && search->draw.rank >= 0;
    }
    search->keeps_to_way = false;
    if (!is_found)
        search->found = 0;
}

/* Random tries can miss a narrow gap, so this tries every bearing. */
static void sweep(struct search *search)
{
    const struct place_request *request = search->request;
    double start = rng_unit(&search->tick->rng) * TURN_RADIANS;
    for (int i = 0; i < SWEEP_BEARINGS && !search->found; i++) {
        for (int ring = 0; ring < SWEEP_RINGS; ring++) {
            double share = 0.01 + 0.98 * ring / (SWEEP_RINGS - 1);
            double distance_m = request->inner_m + share * (request->outer_m - request->inner_m);
            double radians = start + i * TURN_RADIANS / SWEEP_BEARINGS;
            try_position(search, vec_around(request->center.pos, radians, distance_m), 0);
        }
    }
}

static struct refusal explain(const struct search *search)
{
    static const struct refusal refusals[] = {
        [TOO_FAR] = {"starved", "placement.max_distance_m", "no place is within reach"},
        [NO_GROUND] = {"starved", "map.areas", "the map has no good ground within reach"},
        [NO_SPAWN_REGION] = {"starved", "regions", "every place is in a no_spawn region"},
        [TOO_NEAR] = {"starved", "placement.min_distance_m", "every place is too near a player"},
        [WRONG_VIEW] = {"starved", "placement.view_degrees", "every place is watched"},
        [VETOED] = {"starved", "placement.prefer", "every place is vetoed"},
    };
    struct refusal refusal = refusals[search->furthest];
    if (search->furthest == WRONG_VIEW && search->request->view == VIEW_SEEN)
        refusal.message = "no place is in view";
    const struct location *center = &search->request->center;
    const struct region *region =
        search->furthest == NO_SPAWN_REGION
            ? regions_nearest(&search->rules->regions, "no_spawn", center->pos, center->area)
            : NULL;
    if (region)
        refusal.key = region->entry.path;
    if (search->request->way && (search->furthest == TOO_FAR || search->furthest == TOO_NEAR))
        refusal.key = search->request->way->key;
    if (search->veto_key)
        refusal.key = search->veto_key;
    return refusal;
}

struct refusal placement_find(const struct place_request *request, struct place *place)
{
    struct search search = begin_search(request);
    double margin_m =
        lesser(search.rules->placement.radius_m, (request->outer_m - request->inner_m) / 4);
    const struct span whole = {0, 1};
    if (request->way)
        try_way(&search);
    if (request->beside && !request->beside->offered)
        try_random(&search, request->beside->location.pos, (struct span){2, SQUAD_SPREAD_M}, 1,
                   margin_m);
    if (!search.found) {
        try_offered(&search);
        try_ground(&search, request->depth.high > 0 ? request->depth : whole, margin_m);
    }
    if (!search.found && request->depth.high > 0)
        try_ground(&search, whole, margin_m);
    if (!search.found)
        sweep(&search);
    if (!search.found)
        return explain(&search);
    *place = search.best;
    if (request->situation.factors)
        weigh(&search, place, request->situation.factors);
    return (struct refusal){0};
}

struct refusal placement_check(const struct place_request *request, struct vec pos,
                               struct place *place)
{
    struct search search = begin_search(request);
    *place =
        (struct place){.location = nav_locate_beside(&search.scene->graph, pos, &request->center)};
    return keeps_rules(&search, place, 0) ? (struct refusal){0} : explain(&search);
}
