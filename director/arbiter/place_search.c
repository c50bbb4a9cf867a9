#include "director/arbiter/place_search.h"

#include "director/model/finder.h"
#include "director/model/view.h"
#include "director/space/region.h"
#include "director/space/trails.h"

static const double LEAST_RADIUS_M = 0.5;
/* A game need not look far for good ground where the ground is known. */
static const double KNOWN_RADIUS_M = 2;
/* No two bodies are put nearer to each other than this. */
static const double APART_M = 1.5;
/* However long the walk, nobody appears just the other side of a fence. */
static const double THROUGH_WALL_M = 6;
/* On a way, a place loses half of its weight this far beside it, and most if it is in plain view.
 */
static const double BESIDE_WAY_M = 2, VISIBLE_WEIGHT = 0.1;
/* Two approaches are one way in if they are less than 60 degrees apart. */
static const double SAME_WAY_COSINE = 0.5, SAME_WAY_WEIGHT = 0.05;
/* A wave's place loses half of its weight this far from the walk that is wanted. It also loses by
 * this power of its detour, and by this factor for each attacker from there that came late. */
static const double OUT_OF_STEP_M = 5, DETOUR_POWER = 3, LATE_WEIGHT = 0.5;
/* A walk is taken to be this many straight lines: with no trail, and at most. Trails zigzag. */
static const double UNKNOWN_DETOUR = 1.4, LONGEST_DETOUR = 3, TRAIL_ZIGZAG = 1.15;
/* A walk on a mesh is measured by way of patches, so only this part of its detour is certain. */
static const double SURE_DETOUR = 0.6;
static const double ROUNDING_M = 1e-6;

/* An interior that the mesh leaves out is placed in as if there were none. */
static const struct mesh *mesh_for(const struct nav_graph *graph, const struct location *center)
{
    return center->cell || !center->area[0] ? graph->map->mesh : NULL;
}

struct search search_begin(const struct place_request *request)
{
    const struct situation *situation = &request->situation;
    struct scene *scene = situation->scene;
    struct search search = {.request = request,
                            .rules = situation->actors->rules,
                            .actors = situation->actors,
                            .scene = scene,
                            .tick = situation->tick,
                            .mesh = mesh_for(&scene->graph, &request->center)};
    if (!search.mesh && scene_has_walls(scene))
        search.trail_walks_m =
            trails_walks_m(&scene->places, &request->center, &search.tick->scratch);
    return search;
}

static double least_walk_m(struct vec from, struct vec to, double walk_m)
{
    double straight_m = vec_distance(from, to);
    return straight_m + SURE_DETOUR * (walk_m - straight_m);
}

/* The least that there will be between the player and the place, until a spawn there arrives. */
static double clearance_from_m(const struct search *search, const struct player *player,
                               const struct location *location)
{
    double arrival_s = search->request->way ? 0 : search->rules->placement.arrival_s;
    struct vec travel = vec_scale(player->velocity, arrival_s);
    double straight_m = vec_distance_to_segment(location->pos, player->location.pos,
                                                vec_add(player->location.pos, travel));
    double enough_m = search->request->keep_m + search->rules->placement.radius_m;
    if (!location->cell || !player->location.cell || straight_m >= enough_m ||
        straight_m < THROUGH_WALL_M)
        return straight_m;
    double walk_m = nav_route_within_m(&search->scene->graph, &player->location, location,
                                       (enough_m + vec_length(travel)) / SURE_DETOUR);
    return greater(straight_m,
                   least_walk_m(player->location.pos, location->pos, walk_m) - vec_length(travel));
}

/* Those who stay further off than a place has to spare make no difference, and may be left out. */
static double clearance_m(const struct search *search, const struct location *location)
{
    const struct placement *rules = &search->rules->placement;
    double within_m = search->request->keep_m + greater(rules->radius_m, LEAST_RADIUS_M) +
                      rules->arrival_s * find_top_speed_mps(search->actors);
    double nearest_m = NO_BOUND;
    FOR_EACH_FOUND (const struct player, player,
                    find_players_near(search->actors, location->pos, within_m))
        if (locations_share_space(&player->location, location))
            nearest_m = lesser(nearest_m, clearance_from_m(search, player, location));
    return nearest_m;
}

/* What the game says of a point is believed, whichever way the players face. */
static bool suits_view(const struct search *search, const struct place *place, double margin_m)
{
    enum view_rule view = search->request->view;
    if (view == VIEW_ANY)
        return true;
    if (place->visible || place->hidden)
        return place->visible == (view == VIEW_SEEN);
    const struct location *location = &place->location;
    bool is_exposed = place_memory_count(&search->scene->places, TRACE_EXPOSED, location,
                                         search->tick->clock_s) > 0;
    bool is_seen = (is_exposed ? view_faces : view_watches)(search->actors, location,
                                                            view == VIEW_HIDDEN ? margin_m : 0);
    return is_seen == (view == VIEW_SEEN);
}

static bool is_occupied(const struct search *search, const struct place *place)
{
    const struct location *location = &place->location;
    /* Offered points may stand close together, and each has its own capacity. */
    double apart_m = place->offered ? LEAST_RADIUS_M : APART_M;
    int bodies = 0;
    FOR_EACH_FOUND (const struct npc, npc, find_active_near(search->actors, location->pos, apart_m))
        bodies += locations_within(&npc->location, location, apart_m);
    FOR_EACH_FOUND (const struct item, item,
                    find_items_near(search->actors, location->pos, apart_m))
        bodies += item_is_live(item) && locations_within(&item->location, location, apart_m);
    return bodies >= place_capacity(place) ||
           place_memory_is_busy(&search->scene->places, location, search->tick->clock_s);
}

static enum obstacle check_reach(const struct search *search, struct place *place, double least_m)
{
    const struct place_request *request = search->request;
    const struct location *location = &place->location;
    struct nav_graph *graph = &search->scene->graph;
    if (search->mesh && !place->offered && !location->cell)
        return OFF_MESH;
    place->walk_m =
        nav_route_within_m(graph, &request->center, location, request->outer_m + ROUNDING_M);
    if (request->outer_m - place->walk_m < least_m)
        return TOO_FAR;
    if (!place->offered && !search->mesh && nav_is_ground(graph, &request->center) &&
        !nav_is_ground(graph, location))
        return NO_GROUND;
    return NO_OBSTACLE;
}

static bool is_within_ring(const struct search *search, const struct place *place)
{
    const struct place_request *request = search->request;
    double from_center_m =
        place->location.cell && request->center.cell
            ? least_walk_m(request->center.pos, place->location.pos, place->walk_m)
            : vec_distance(request->center.pos, place->location.pos);
    return from_center_m < request->inner_m - ROUNDING_M;
}

static enum obstacle check_rules(const struct search *search, struct place *place, double margin_m)
{
    const struct location *location = &place->location;
    double least_m = margin_m - ROUNDING_M;
    enum obstacle obstacle = check_reach(search, place, least_m);
    if (obstacle != NO_OBSTACLE)
        return obstacle;
    double region_m =
        regions_distance_m(&search->rules->regions, "no_spawn", location->pos, location->area);
    if (region_m <= greater(0, least_m))
        return NO_SPAWN_REGION;
    double spare_m = lesser(lesser(search->request->outer_m - place->walk_m, region_m),
                            clearance_m(search, location) - search->request->keep_m);
    if (spare_m < least_m || is_within_ring(search, place))
        return TOO_NEAR;
    if (!suits_view(search, place, margin_m))
        return WRONG_VIEW;
    if (location->cell || place->hidden || place->trodden)
        spare_m = lesser(spare_m, KNOWN_RADIUS_M);
    place->radius_m = lesser(search->rules->placement.radius_m, greater(spare_m, LEAST_RADIUS_M));
    return NO_OBSTACLE;
}

static enum obstacle stopped(struct search *search, enum obstacle obstacle)
{
    if (obstacle != NO_OBSTACLE && obstacle > search->furthest)
        search->furthest = obstacle;
    return obstacle;
}

enum obstacle search_check(struct search *search, struct place *place, double margin_m)
{
    return stopped(search, check_rules(search, place, margin_m));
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

static struct score weigh_by_config(const struct search *search, const struct place *place,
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

void search_note_factors(const struct search *search, const struct place *place)
{
    if (search->request->situation.factors)
        weigh_by_config(search, place, search->request->situation.factors);
}

/* Trails only bound a walk, since there may be a shorter way that nobody has taken. */
static double likely_walk_m(const struct search *search, const struct place *place)
{
    if (!search->trail_walks_m)
        return place->walk_m;
    double trail_m =
        trails_walk_to_m(&search->scene->places, search->trail_walks_m, &place->location);
    if (trail_m >= NO_BOUND)
        return UNKNOWN_DETOUR * place->walk_m;
    return clamp(trail_m / TRAIL_ZIGZAG, place->walk_m, LONGEST_DETOUR * place->walk_m);
}

/* Among places that the config likes equally, those that suit the wave's shape come first. */
static double weigh_by_wave(const struct search *search, struct place *place)
{
    const struct place_request *request = search->request;
    if (!request->wave || !scene_has_walls(search->scene))
        return 1;
    place->approach =
        nav_approach(&search->scene->graph, &request->center, &place->location, request->outer_m);
    place->walk_m = likely_walk_m(search, place);
    double straight_m = vec_distance(request->center.pos, place->location.pos);
    double weight = pow((straight_m + 1) / (greater(place->walk_m, straight_m) + 1), DETOUR_POWER);
    double off = (place->walk_m - request->wave->walk_m) / OUT_OF_STEP_M;
    weight /= 1 + off * off * off * off;
    weight *= pow(LATE_WEIGHT, place_memory_count(&search->scene->places, TRACE_LATE,
                                                  &place->location, search->tick->clock_s));
    FOR_EACH (const struct vec, taken, &request->wave->approaches)
        if (place->location.cell && vec_dot(*taken, place->approach) > SAME_WAY_COSINE)
            return weight * SAME_WAY_WEIGHT;
    return weight;
}

enum obstacle search_try(struct search *search, struct place place, double margin_m)
{
    const struct way *way = search->request->way;
    if (search->keeps_to_way && off_way_m(way, &place) > way->stray_m)
        return TOO_FAR;
    enum obstacle obstacle = search_check(search, &place, margin_m);
    if (obstacle != NO_OBSTACLE)
        return obstacle;
    struct score score = weigh_by_config(search, &place, NULL);
    if (score.weight == 0) {
        search->veto_key = score.veto_key;
        return stopped(search, VETOED);
    }
    if (is_occupied(search, &place))
        return stopped(search, OCCUPIED);
    score.weight *= weigh_by_wave(search, &place);
    search->found++;
    if (draw_offer(&search->draw, &search->tick->rng, score))
        search->best = place;
    return NO_OBSTACLE;
}

struct refusal search_explain(const struct search *search)
{
    static const struct refusal refusals[] = {
        [NO_PLACE] = {"starved", "placement.min_distance_m",
                      "no ground that can be reached is far enough away"},
        [OFF_MESH] = {"starved", "map.mesh", "no part of the mesh is within reach"},
        [TOO_FAR] = {"starved", "placement.max_distance_m", "no place is within reach"},
        [NO_GROUND] = {"starved", "map.areas", "the map has no good ground within reach"},
        [NO_SPAWN_REGION] = {"starved", "regions", "every place is in a no_spawn region"},
        [TOO_NEAR] = {"starved", "placement.min_distance_m", "every place is too near a player"},
        [WRONG_VIEW] = {"starved", "placement.view_degrees", "every place is watched"},
        [VETOED] = {"starved", "placement.prefer", "every place is vetoed"},
        [OCCUPIED] = {"starved", "placement", "every place is occupied"},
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
    if (search->furthest == VETOED && search->veto_key)
        refusal.key = search->veto_key;
    return refusal;
}
