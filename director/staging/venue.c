#include "director/staging/venue.h"

#include "director/arbiter/placement.h"
#include "director/model/situation.h"
#include "director/model/travel.h"
#include "director/space/region.h"

static const double HUDDLE_M = 10;
/* A scene lies within this of the spot that is tried for it. */
static const double STRAY_M = 12;
static const double WALKING_MPS = 1;
/* How far outside the view a spot beside the way lies. */
static const double ASIDE_DEGREES = 15;

static struct vec middle_of(const struct region *region)
{
    if (region->circle)
        return region->circle->center;
    if (region->box) {
        struct vec middle = vec_scale(vec_add(region->box->min, region->box->max), 0.5);
        middle.z = lesser(region->box->min.z, region->box->max.z);
        return middle;
    }
    struct vec sum = {0};
    FOR_EACH (const struct config_value, corner, &region->polygon)
        sum = vec_add(sum, corner->pos);
    return vec_scale(sum, 1 / (double)region->polygon.count);
}

static double reach_m(const struct region *region, struct vec middle)
{
    if (region->circle)
        return region->circle->radius_m;
    double most_m = region->box ? vec_length(vec_flat(vec_sub(region->box->max, middle))) : 0;
    FOR_EACH (const struct config_value, corner, &region->polygon)
        most_m = greater(most_m, vec_length(vec_flat(vec_sub(corner->pos, middle))));
    return most_m;
}

bool venue_find(const struct rules *rules, const struct nav_graph *graph, const char *name,
                struct venue *venue)
{
    const struct region *region = entry_find(&rules->regions, name);
    const struct map_area *area = entry_find(&graph->map->areas, name);
    if (region) {
        struct vec middle = middle_of(region);
        *venue = (struct venue){nav_locate(graph, middle, region->area), reach_m(region, middle)};
    } else if (area) {
        *venue = (struct venue){nav_locate(graph, area->pos, NULL), area->radius_m};
    }
    return region || area;
}

static bool may_be_seen(const struct rules *rules, const struct choice *delivery)
{
    FOR_EACH (const struct delivery, way, &rules->deliveries)
        if (delivery && way->view != VIEW_HIDDEN && choice_offers(delivery, way->entry.name))
            return true;
    return false;
}

/*
 * Straight ahead comes first, where a wall or the view allows it. On open ground the scene lies
 * just beyond the sight of a player who is on the move, or else just beside the view.
 */
struct refusal venue_ahead(const struct spawner *spawner, const struct player *player,
                           const struct choice *delivery, const struct list *prefer,
                           struct location *spot)
{
    if (travel_is_aloft(spawner->rules, player))
        return travel_why_aloft(spawner->rules, player);
    const struct placement *placement = &spawner->rules->placement;
    bool moves = vec_length(vec_flat(player->velocity)) > WALKING_MPS;
    struct vec heading = moves ? player->velocity : player->facing;
    double aside = (placement->view_degrees + ASIDE_DEGREES) * TURN_RADIANS / 360;
    double near_m = (placement->min_distance_m + placement->max_distance_m) / 2;
    const struct {
        double radians, distance_m;
    } tries[] = {{0, near_m},
                 {0, moves ? placement->despawn_distance_m + HUDDLE_M + STRAY_M : near_m},
                 {aside, near_m},
                 {-aside, near_m}};

    struct place_request request = {
        .situation = situation_of(spawner->actors, spawner->scene, player->group, player),
        .outer_m = STRAY_M,
        .keep_m = placement->min_distance_m,
        .view = may_be_seen(spawner->rules, delivery) ? VIEW_ANY : VIEW_HIDDEN,
        .prefer = {prefer}};
    struct place place = {0};
    struct refusal refusal = {.reason = "starved"};
    for (size_t i = 0; i < COUNT_OF(tries) && refusal.reason; i++) {
        struct vec pos =
            vec_around(travel_footing(player), atan2(heading.y, heading.x) + tries[i].radians,
                       tries[i].distance_m);
        request.center = nav_locate_beside(&spawner->scene->graph, pos, &player->location);
        if (nav_route_m(&spawner->scene->graph, &player->location, &request.center) < NO_BOUND)
            refusal = placement_find(&request, &place);
    }
    if (refusal.reason) {
        request.center = player->location;
        request.inner_m = placement->min_distance_m;
        request.outer_m = placement->max_distance_m;
        refusal = placement_find(&request, &place);
    }
    *spot = place.location;
    return refusal;
}

struct zone zone_at(const struct location *spot)
{
    return (struct zone){.kind = ZONE_WITHIN, .center = *spot, .outer_m = HUDDLE_M};
}

struct zone zone_outside(const struct rules *rules, const struct venue *venue)
{
    const struct placement *placement = &rules->placement;
    double inner_m = venue->radius_m + placement->radius_m + 1;
    return (struct zone){.kind = ZONE_RING,
                         .center = venue->center,
                         .inner_m = inner_m,
                         .outer_m =
                             inner_m + placement->max_distance_m / 2 + placement->min_distance_m};
}
