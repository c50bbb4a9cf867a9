#include "director/arbiter/crowd_place.h"

#include "director/model/actors.h"
#include "director/model/finder.h"
#include "director/model/travel.h"
#include "director/space/road.h"

enum { TRIES = 6 };

/* A moving player whose facing the game does not report is taken to look where they are going. */
static bool is_before_their_eyes(const struct actors *actors, const struct place *place)
{
    const struct placement *rules = &actors->rules->placement;
    if (place->hidden)
        return false;
    FOR_EACH_FOUND (const struct player, player,
                    find_players_near(actors, place->location.pos, rules->despawn_distance_m)) {
        struct vec heading = vec_unit(vec_flat(player->velocity));
        struct vec toward = vec_unit(vec_flat(vec_sub(place->location.pos, player->location.pos)));
        if (vec_is_zero(player->facing) && !vec_is_zero(heading) &&
            locations_within(&player->location, &place->location, rules->despawn_distance_m) &&
            vec_dot(heading, toward) >= cos(rules->view_degrees * TURN_RADIANS / 360) &&
            !nav_hides(actors->graph, &player->location, &place->location, 0))
            return true;
    }
    return false;
}

static struct refusal find_unseen(const struct place_request *request, struct place *place)
{
    for (int i = 0; i < TRIES; i++) {
        struct refusal refusal = placement_find(request, place);
        if (refusal.reason || !is_before_their_eyes(request->situation.actors, place))
            return refusal;
    }
    return (struct refusal){"starved", "placement.view_degrees", "every place is watched"};
}

/* Looks about the spot that the player will pass after this distance, by road if they are on one.
 */
static bool find_on_way(const struct place_request *about, double ahead_m, double within_m,
                        struct place *place)
{
    const struct player *player = about->situation.player;
    const struct nav_graph *graph = &about->situation.scene->graph;
    struct road_point spot;
    if (!road_ahead(graph, about->center.pos, player->course, ahead_m, &spot))
        spot.pos = vec_add(about->center.pos, vec_scale(vec_unit(player->course), ahead_m));
    struct place_request request = *about;
    request.center = nav_locate_beside(graph, spot.pos, &about->center);
    request.about_player = false;
    request.inner_m = 0;
    request.outer_m = within_m;
    return !find_unseen(&request, place).reason && nav_is_ground(graph, &place->location) &&
           nav_route_within_m(&about->situation.scene->graph, &about->center, &place->location,
                              2 * (ahead_m + within_m)) < NO_BOUND;
}

/* The game's own points may be hidden though they are near; open ground is only beyond sight. */
static bool find_ahead(const struct place_request *about, struct place *place)
{
    const struct situation *at = &about->situation;
    double horizon_m = travel_horizon_m(at->actors->rules, at->player);
    bool has_points = at->scene->spawn_points.count || at->scene->graph.map->spawn_points.count;
    if (has_points && find_on_way(about, horizon_m / 2, horizon_m * 0.4, place) && place->offered)
        return true;
    return find_on_way(about, horizon_m, TRAVEL_SPREAD_M, place);
}

struct refusal crowd_place(const struct place_request *about, bool ahead, struct place *place)
{
    return ahead && find_ahead(about, place) ? (struct refusal){0} : find_unseen(about, place);
}
