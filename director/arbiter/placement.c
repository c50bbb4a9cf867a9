/* Where the candidates for a place come from, and in what order. */
#include "director/arbiter/place_search.h"
#include "director/space/road.h"

enum {
    RANDOM_TRIES = 40,
    RANDOM_PLACES = 8,
    MESH_PLACES = 12,
    WALKED_PLACES = 6,
    WAY_PLACES = 4,
    SWEEP_BEARINGS = 90,
    SWEEP_RINGS = 5,
    SWEEP_PATCHES = 400,
    UNUSED_OFFERS_MAX = 3,
};

/* The game is warned when none of its points has been of use for this long, and a few spawns more.
 */
static const double UNUSED_OFFERS_S = 60;
static const double SQUAD_SPREAD_M = 6;
static const double WAY_MARGIN_M = 0.5;
/* A mesh is trusted to the edge, but a body put this far from walls is sure to fit. */
static const double ELBOW_ROOM_M = 1;
/* What is left to chance on a mesh is only the error of a measured walk. */
static const double MESH_MARGIN_M = 2;
/* The points of a patch lie about this far from its centre. */
static const double PATCH_M = 5;

/* Steps back from any wall that is near. False if the ground is too narrow for that. */
static bool give_elbow_room(const struct mesh *mesh, int *cell, struct vec *pos)
{
    static const struct vec sides[] = {{1, 0, 0},   {0, 1, 0},    {-1, 0, 0},    {0, -1, 0},
                                       {.7, .7, 0}, {-.7, .7, 0}, {-.7, -.7, 0}, {.7, -.7, 0}};
    for (int round = 0; round < 2; round++) {
        bool moved = false;
        for (size_t i = 0; i < COUNT_OF(sides); i++) {
            struct vec probe = vec_add(*pos, vec_scale(sides[i], ELBOW_ROOM_M / (1 + round)));
            struct mesh_reach wall = mesh_trace(mesh, *cell, *pos, probe);
            if (!wall.blocked)
                continue;
            struct vec back = vec_sub(*pos, vec_sub(probe, wall.pos));
            struct mesh_reach stepped = mesh_trace(mesh, *cell, *pos, back);
            *pos = stepped.pos;
            *cell = stepped.cell;
            moved = true;
        }
        if (!moved)
            return true;
    }
    return false;
}

static struct place place_at(const struct search *search, struct vec pos)
{
    const struct nav_graph *graph = &search->scene->graph;
    int cell = search->mesh ? mesh_locate(search->mesh, pos) : -1;
    if (cell >= 0)
        pos = mesh_snap(search->mesh, cell, pos);
    return (struct place){.location = nav_locate_beside(graph, pos, &search->request->center)};
}

static void try_position(struct search *search, struct vec pos, double margin_m)
{
    if (search->request->on_road)
        road_nearest(&search->scene->graph, pos, &pos);
    struct place place = place_at(search, pos);
    int cell = place.location.cell - 1;
    if (search->mesh && cell >= 0) {
        pos = place.location.pos;
        if (!give_elbow_room(search->mesh, &cell, &pos) && margin_m > 0)
            return;
        place = place_at(search, pos);
    }
    search_try(search, place, margin_m);
}

static struct location offered_location(const struct search *search, struct vec pos,
                                        const char *area)
{
    const struct nav_graph *graph = &search->scene->graph;
    return area ? nav_locate(graph, pos, area)
                : nav_locate_beside(graph, pos, &search->request->center);
}

/* Returns how far through the rules the best of the frame's points came. */
static enum obstacle try_offered(struct search *search)
{
    const struct place_request *request = search->request;
    enum obstacle furthest = NO_PLACE;
    FOR_EACH (const struct point_report, point, &search->scene->spawn_points) {
        struct place place = {.location = offered_location(search, point->pos, point->area),
                              .offered = true,
                              .visible = point->visible,
                              .hidden = point->hidden,
                              .reported = point};
        enum obstacle obstacle = search_try(search, place, 0);
        furthest = obstacle > furthest ? obstacle : furthest;
    }
    FOR_EACH (const struct map_point, point, &search->scene->graph.map->spawn_points) {
        if (!vec_within(point->pos, request->center.pos, request->outer_m))
            continue;
        struct place place = {.location = offered_location(search, point->pos, point->area),
                              .offered = true,
                              .mapped = point};
        search_try(search, place, 0);
    }
    return furthest;
}

static void judge_offer(const struct search *search, enum obstacle furthest)
{
    const struct place_request *request = search->request;
    struct scene *scene = search->scene;
    if (furthest == NO_PLACE || !request->about_player)
        return;
    scene->offer_used_s = furthest >= OCCUPIED ? search->tick->clock_s : scene->offer_used_s;
    scene->unused_offers = search->tick->clock_s - scene->offer_used_s < UNUSED_OFFERS_S
                               ? 0
                               : scene->unused_offers + 1;
    if (scene->unused_offers < UNUSED_OFFERS_MAX)
        return;
    struct search of_points = *search;
    of_points.furthest = furthest;
    struct refusal why = search_explain(&of_points);
    tick_warn(
        search->tick, "spawn_points",
        "none of the spawn_points could be used: %s (%s); a spawn must be %.0f to %.0f m away",
        why.message, why.key, greater(request->inner_m, request->keep_m), request->outer_m);
    scene->unused_offers = 0;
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

/* Among walls, only the very spots where someone has stood are known to be good. */
static void try_trodden(struct search *search)
{
    const struct place_request *request = search->request;
    FOR_EACH (const struct trace, trace, &search->scene->places.walked) {
        if (!vec_within(trace->pos, request->center.pos, request->outer_m) ||
            vec_within(trace->pos, request->center.pos, request->inner_m) ||
            !trace_shares_space(trace, &request->center))
            continue;
        struct place place = place_at(search, trace->pos);
        place.trodden = true;
        search_try(search, place, 0);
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

/* The patches that hold ground at about these distances from the centre. */
static struct walk_ring patches_about(const struct search *search, struct span ring_m)
{
    return walk_cache_ring(&search->scene->graph.walks, search->request->center.patch - 1,
                           (struct span){ring_m.low - PATCH_M, ring_m.high + PATCH_M});
}

static void try_patch(struct search *search, int patch, double margin_m)
{
    int cell;
    try_position(search, mesh_point_in(search->mesh, patch, &search->tick->rng, &cell), margin_m);
}

static void try_mesh(struct search *search, struct span ring_m, double margin_m)
{
    struct walk_ring ring = patches_about(search, ring_m);
    int enough = search->found + MESH_PLACES;
    for (int i = 0; i < RANDOM_TRIES && ring.count && search->found < enough; i++)
        try_patch(search, walk_ring_patch(&ring, rng_below(&search->tick->rng, ring.count)),
                  margin_m);
}

static bool walks_on_mesh(const struct search *search)
{
    return search->mesh && search->request->center.patch;
}

static void try_ground(struct search *search, struct span depth, double margin_m)
{
    const struct place_request *request = search->request;
    double inner_m = request->inner_m;
    double width_m = request->outer_m - inner_m;
    struct span ring_m = {inner_m + depth.low * width_m, inner_m + depth.high * width_m};
    if (walks_on_mesh(search)) {
        try_mesh(search, ring_m, margin_m);
        return;
    }
    try_walked(search, ring_m, margin_m);
    try_random(search, request->center.pos, ring_m, RANDOM_PLACES, margin_m);
}

/* On a mesh, a squad mate is walked to, so that no wall comes between the two. */
static void try_beside(struct search *search, const struct location *mate, double margin_m)
{
    struct rng *rng = &search->tick->rng;
    if (!search->mesh || !mate->cell) {
        try_random(search, mate->pos, (struct span){2, SQUAD_SPREAD_M}, 1, margin_m);
        return;
    }
    for (int i = 0; i < RANDOM_TRIES / 2 && !search->found; i++) {
        double radians = rng_unit(rng) * TURN_RADIANS;
        struct vec toward = vec_around(mate->pos, radians, rng_between(rng, 2, SQUAD_SPREAD_M));
        try_position(search, mesh_trace(search->mesh, mate->cell - 1, mate->pos, toward).pos,
                     margin_m);
    }
}

/* A place that something speaks against, such as a failure there, does not end the search. */
static void try_way(struct search *search)
{
    const struct way *way = search->request->way;
    search->keeps_to_way = true;
    try_offered(search);
    bool is_found = search->found && search->draw.rank > 0;
    for (int i = 0; i < WAY_PLACES && !is_found; i++) {
        try_position(search, vec_between(way->from, way->to, i / (WAY_PLACES - 1.0)), WAY_MARGIN_M);
        is_found = search->found && search->draw.rank >= 0;
    }
    search->keeps_to_way = false;
    if (!is_found)
        search->found = 0;
}

/* Random tries can miss a narrow gap, so this tries every bearing. */
static void sweep_bearings(struct search *search)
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

static void sweep_patches(struct search *search)
{
    const struct place_request *request = search->request;
    struct walk_ring ring =
        patches_about(search, (struct span){request->inner_m, request->outer_m});
    for (size_t i = 0; i < SWEEP_PATCHES && ring.count && !search->found; i++)
        try_patch(search, walk_ring_patch(&ring, i * ring.count / SWEEP_PATCHES), 0);
}

static double margin_for(const struct search *search)
{
    const struct place_request *request = search->request;
    double most_m =
        lesser(search->mesh ? MESH_MARGIN_M : NO_BOUND, (request->outer_m - request->inner_m) / 4);
    return lesser(search->rules->placement.radius_m, most_m);
}

/* On the mesh if there is one, and otherwise anywhere. */
static void try_all_ground(struct search *search)
{
    const struct place_request *request = search->request;
    const struct span whole = {0, 1};
    try_ground(search, request->depth.high > 0 ? request->depth : whole, margin_for(search));
    if (!search->found && request->depth.high > 0)
        try_ground(search, whole, margin_for(search));
    if (!search->found)
        (walks_on_mesh(search) ? sweep_patches : sweep_bearings)(search);
}

static enum obstacle try_known(struct search *search)
{
    enum obstacle offer = try_offered(search);
    if (search->mesh)
        try_all_ground(search);
    else if (!search->found || search->draw.rank <= 0)
        try_trodden(search);
    return offer;
}

/* A small level may have no room at the usual distance. */
static enum obstacle try_known_nearer(struct search *search)
{
    const struct place_request *asked = search->request;
    struct place_request nearer = *asked;
    nearer.inner_m =
        lesser(asked->inner_m, PLACEMENT_LEAST_SHARE * search->rules->placement.min_distance_m);
    nearer.keep_m = lesser(asked->keep_m, nearer.inner_m);
    search->request = &nearer;
    enum obstacle offer = try_known(search);
    search->request = asked;
    return offer;
}

static void search_among_walls(struct search *search)
{
    enum obstacle offer = try_known(search);
    if (!search->found && search->request->adapts)
        offer = try_known_nearer(search);
    judge_offer(search, offer);
    /* A game that offers points will soon offer others, which beats a guess that is likely to fail.
     */
    if ((!search->found || search->draw.rank < 0) && !search->mesh &&
        (offer == NO_PLACE || place_memory_dares_guess(&search->scene->places)))
        try_all_ground(search);
}

struct refusal placement_find(const struct place_request *request, struct place *place)
{
    struct search search = search_begin(request);
    bool is_open = !search.mesh && !search.trail_walks_m;
    if (request->way)
        try_way(&search);
    if (request->beside && !request->beside->offered && (is_open || search.mesh))
        try_beside(&search, &request->beside->location, margin_for(&search));
    if (!search.found && is_open) {
        try_offered(&search);
        try_all_ground(&search);
    } else if (!search.found) {
        search_among_walls(&search);
    }
    if (!search.found)
        return search_explain(&search);
    *place = search.best;
    search_note_factors(&search, place);
    return (struct refusal){0};
}

struct refusal placement_check(const struct place_request *request, struct vec pos,
                               struct place *place)
{
    struct search search = search_begin(request);
    *place = place_at(&search, pos);
    return search_check(&search, place, 0) == NO_OBSTACLE ? (struct refusal){0}
                                                          : search_explain(&search);
}
