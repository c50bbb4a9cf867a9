#include "director/model/travel.h"

#include "director/mesh/mesh.h"

static const double COURSE_S = 2;
/* Slower than any walk. A course is steady if it keeps this share of the present speed. */
static const double STROLL_MPS = 0.8, STEADY_SHARE = 0.7;
/* The time that a game is taken to need to show a spawn. */
static const double LATENCY_S = 0.5;
static const double SINKING_MPS = 1;

static double flat_distance_m(struct vec a, struct vec b)
{
    return vec_length(vec_flat(vec_sub(a, b)));
}

/* Ground that is well above the player is a roof that they have left, or a hill beside them. */
static void consider_ground(struct player *player, struct vec ground)
{
    struct vec pos = player->location.pos;
    double off_m = flat_distance_m(ground, pos) + greater(0, ground.z - pos.z);
    if (player->has_ground &&
        off_m >= flat_distance_m(player->ground, pos) + greater(0, player->ground.z - pos.z))
        return;
    player->ground = ground;
    player->has_ground = true;
}

static void look_for_ground(const struct scene *scene, struct player *player)
{
    FOR_EACH (const struct point_report, point, &scene->spawn_points)
        consider_ground(player, point->pos);
    FOR_EACH (const struct map_point, point, &scene->graph.map->spawn_points)
        consider_ground(player, point->pos);
    FOR_EACH (const struct map_area, area, &scene->graph.map->areas)
        consider_ground(player, area->pos);
    const struct mesh *mesh = scene->graph.map->mesh;
    int below = mesh ? mesh_locate(mesh, player->location.pos) : -1;
    if (below >= 0)
        consider_ground(player, mesh_snap(mesh, below, player->location.pos));
}

void travel_track(const struct tick *tick, const struct scene *scene, struct player *player)
{
    struct vec change = vec_sub(vec_flat(player->velocity), player->course);
    player->course = vec_add(player->course, vec_scale(change, 1 - exp(-tick->step_s / COURSE_S)));
    if (travel_is_airborne(player)) {
        look_for_ground(scene, player);
    } else {
        player->ground = player->location.pos;
        player->has_ground = true;
    }
}

bool travel_is_steady(const struct player *player)
{
    double course_mps = vec_length(player->course);
    struct vec velocity = vec_flat(player->velocity);
    return course_mps >= greater(STROLL_MPS, STEADY_SHARE * vec_length(velocity)) &&
           vec_dot(vec_unit(player->course), vec_unit(velocity)) >= STEADY_SHARE;
}

double travel_ahead_m(const struct player *player, struct vec pos)
{
    return vec_dot(vec_unit(player->course), vec_sub(pos, player->location.pos));
}

static double horizon_at_m(const struct rules *rules, double speed_mps)
{
    return rules->placement.despawn_distance_m + rules->placement.radius_m + TRAVEL_SPREAD_M +
           LATENCY_S * speed_mps;
}

double travel_horizon_m(const struct rules *rules, const struct player *player)
{
    return horizon_at_m(rules, vec_length(player->course));
}

double travel_approach_m(const struct rules *rules, double speed_mps)
{
    return horizon_at_m(rules, speed_mps) + 2 * TRAVEL_SPREAD_M;
}

bool travel_approaches(const struct rules *rules, const struct player *player,
                       const struct location *location)
{
    return vec_length(player->course) >= STROLL_MPS &&
           locations_within(&player->location, location,
                            travel_approach_m(rules, vec_length(player->course))) &&
           travel_ahead_m(player, location->pos) >=
               STEADY_SHARE * flat_distance_m(player->location.pos, location->pos);
}

bool travel_is_airborne(const struct player *player)
{
    return player_has_tag(player, "airborne");
}

static bool knows_ground(const struct rules *rules, const struct player *player)
{
    return player->has_ground &&
           flat_distance_m(player->ground, player->location.pos) <=
               rules->placement.despawn_distance_m &&
           player->ground.z - player->location.pos.z <= rules->placement.aloft_m;
}

bool travel_is_aloft(const struct rules *rules, const struct player *player)
{
    return travel_is_airborne(player) &&
           (!knows_ground(rules, player) ||
            player->location.pos.z - player->ground.z > rules->placement.aloft_m);
}

struct refusal travel_why_aloft(const struct rules *rules, const struct player *player)
{
    return (struct refusal){
        "airborne", "placement.aloft_m",
        knows_ground(rules, player)
            ? "the player is high in the air; only an archetype that flies is sent there"
            : "the player is airborne, and no ground is known below: waiting for them to land, or "
              "for the game to offer spawn_points"};
}

struct vec travel_footing(const struct player *player)
{
    struct vec pos = player->location.pos;
    if (player->has_ground)
        pos.z = lesser(pos.z, player->ground.z);
    return pos;
}

bool travel_lands_near(const struct player *player, struct vec spot, double within_m)
{
    struct vec pos = player->location.pos;
    if (player->velocity.z > -SINKING_MPS)
        return false;
    double fall_s = greater(0, pos.z - spot.z) / -player->velocity.z;
    return vec_within(vec_add(pos, vec_scale(player->velocity, fall_s)), spot, within_m);
}
