#include "sim/walls.h"

#include "sim/sim.h"

const char *const telling_words[] = {"nothing", "points", "mesh", NULL};

/* Positions are rounded on their way to a game. */
static const double ROUNDING_M = 0.05;
/* A route is made afresh once its goal has moved by this share of the distance to it. */
static const double STALE_SHARE = 0.2;
static const double ESCAPE_M = 10;
enum { ESCAPE_BEARINGS = 12 };

static bool go_straight(struct vec *pos, struct vec goal, double step_m, double keep_m)
{
    struct vec toward = vec_sub(goal, *pos);
    double distance_m = vec_length(toward);
    if (distance_m > keep_m)
        *pos = vec_add(*pos, vec_scale(toward, lesser(step_m, distance_m - keep_m) / distance_m));
    return distance_m - step_m <= keep_m;
}

/* For a position that ought to be on the mesh. If it is not, the players' ground serves. */
static struct footing footing_of(const struct sim_level *level, struct vec pos)
{
    struct footing footing = footing_within(level->mesh, pos, ROUNDING_M);
    return footing.cell >= 0 ? footing : footing_in_realm(level, level->home, pos);
}

static bool stands_at(const struct walker *walker, struct vec pos)
{
    return walker->is_placed && vec_is_zero(vec_sub(walker->at.pos, pos));
}

/* A body that something else has moved is found again. */
static void place(const struct sim_level *level, struct walker *walker, struct vec pos)
{
    if (!stands_at(walker, pos))
        *walker = (struct walker){.is_placed = true, .at = footing_of(level, pos)};
}

static bool sees(const struct mesh *mesh, struct footing from, struct vec to)
{
    return mesh_is_clear(mesh, from.cell, from.pos, to);
}

static void plan_route(struct sim *sim, struct walker *walker, struct vec goal)
{
    const struct sim_level *level = sim->setup.level;
    struct footing end = footing_in_realm(level, sim_level_realm(level, walker->at.cell), goal);
    router_find(sim->router, walker->at, end, &walker->route);
    walker->has_route = true;
    walker->goal = goal;
    walker->next = 0;
}

static bool needs_route(const struct walker *walker, struct vec goal)
{
    if (!walker->has_route || (walker->next == walker->route.count && !walker->route.is_whole))
        return true;
    return !vec_within(goal, walker->goal, STALE_SHARE * vec_distance(walker->at.pos, goal));
}

/*
 * These two return what is left of the step at the corner, or less than 0 if they did not get
 * there. A walk is traced over the mesh, so no fault of a route can take it through a wall.
 */
static double walk_leg(const struct mesh *mesh, struct walker *walker, struct vec corner,
                       double step_m)
{
    struct vec from = walker->at.pos;
    double leg_m = vec_distance(from, corner);
    struct mesh_reach reach =
        mesh_trace(mesh, walker->at.cell, from,
                   leg_m > step_m ? vec_between(from, corner, step_m / leg_m) : corner);
    walker->at = (struct footing){reach.pos, reach.cell};
    if (leg_m > ROUNDING_M) {
        walker->heading = vec_unit(vec_flat(vec_sub(corner, from)));
        walker->climbed_m = 0;
    }
    walker->has_route =
        !reach.blocked || vec_within(vec_flat(reach.pos), vec_flat(corner), ROUNDING_M);
    return walker->has_route ? step_m - leg_m : -1;
}

static double climb_leg(struct walker *walker, double climb_m, double step_m)
{
    double left_m = walker->climbed_m + step_m - climb_m;
    walker->climbed_m = left_m < 0 ? walker->climbed_m + step_m : 0;
    return left_m;
}

static void follow_route(const struct mesh *mesh, struct walker *walker, double step_m)
{
    for (; walker->next < walker->route.count; walker->next++) {
        const struct corner *corner = &walker->route.corners[walker->next];
        step_m = corner->climb_m > 0 ? climb_leg(walker, corner->climb_m, step_m)
                                     : walk_leg(mesh, walker, corner->at.pos, step_m);
        if (step_m < 0)
            return;
        walker->at = corner->at;
    }
}

bool sim_walk(struct sim *sim, struct walker *walker, struct vec *pos, struct vec goal,
              double step_m, double keep_m)
{
    const struct sim_level *level = sim->setup.level;
    if (!level)
        return go_straight(pos, goal, step_m, keep_m);
    place(level, walker, *pos);
    if (vec_within(*pos, goal, keep_m) && sees(level->mesh, walker->at, goal))
        return true;
    if (needs_route(walker, goal))
        plan_route(sim, walker, goal);
    follow_route(level->mesh, walker, step_m);
    *pos = walker->at.pos;
    return walker->route.is_whole && walker->next == walker->route.count;
}

struct vec sim_back_away(const struct sim *sim, struct walker *walker, struct vec *pos,
                         struct vec threat, double step_m)
{
    const struct sim_level *level = sim->setup.level;
    struct vec away = vec_unit(vec_flat(vec_sub(*pos, threat)));
    if (!level) {
        *pos = vec_add(*pos, vec_scale(away, step_m));
        return away;
    }
    place(level, walker, *pos);
    struct vec refuge = *pos;
    for (int i = 0; i < ESCAPE_BEARINGS; i++) {
        double radians = atan2(away.y, away.x) + TURN_RADIANS * i / ESCAPE_BEARINGS;
        struct vec end =
            footing_toward(level->mesh, walker->at, vec_around(*pos, radians, ESCAPE_M)).pos;
        refuge = vec_distance(end, threat) > vec_distance(refuge, threat) ? end : refuge;
    }
    struct vec next = *pos;
    go_straight(&next, refuge, step_m, 0);
    walker->at = footing_toward(level->mesh, walker->at, next);
    walker->has_route = false;
    struct vec taken = vec_unit(vec_flat(vec_sub(walker->at.pos, *pos)));
    *pos = walker->at.pos;
    return vec_is_zero(taken) ? vec_scale(away, -1) : taken; /* cornered, it faces the threat */
}

double sim_walk_m(struct sim *sim, struct vec from, struct vec to)
{
    const struct sim_level *level = sim->setup.level;
    if (!level)
        return vec_distance(from, to);
    struct route route;
    router_find(sim->router, footing_of(level, from), footing_of(level, to), &route);
    return route.count ? route.length_m : INFINITY;
}

/* One end of most lines of sight is a player, whose cell is known. */
static struct footing eye_at(const struct sim *sim, struct vec pos)
{
    for (int i = 0; i < sim->setup.players; i++)
        if (stands_at(&sim->players[i].walker, pos))
            return sim->players[i].walker.at;
    return footing_of(sim->setup.level, pos);
}

bool sim_can_see(const struct sim *sim, struct vec from, struct vec to)
{
    return !sim->setup.level || sees(sim->setup.level->mesh, eye_at(sim, from), to);
}

bool sim_is_watched(const struct sim *sim, struct vec pos)
{
    if (!sim->setup.level)
        return false;
    double cosine = cos(sim->rules->placement.view_degrees * TURN_RADIANS / 360);
    for (int i = 0; i < sim->setup.players; i++) {
        const struct sim_player *player = &sim->players[i];
        struct vec toward = vec_flat(vec_sub(pos, player->pos));
        if (!player->dead && vec_dot(player->facing, toward) >= cosine * vec_length(toward) &&
            sim_can_see(sim, player->pos, pos))
            return true;
    }
    return false;
}

bool sim_can_stand(const struct sim *sim, struct vec *pos, double radius_m)
{
    if (!sim->setup.level) {
        pos->z = 0;
        return true;
    }
    struct footing footing = footing_within(sim->setup.level->mesh, *pos, radius_m + ROUNDING_M);
    if (footing.cell >= 0)
        *pos = footing.pos;
    return footing.cell >= 0;
}

struct vec sim_scatter(struct sim *sim, struct vec pos, double radius_m)
{
    struct vec drawn =
        vec_around(pos, rng_unit(&sim->rng) * TURN_RADIANS, rng_unit(&sim->rng) * radius_m);
    if (!sim->setup.level)
        return drawn;
    const struct mesh *mesh = sim->setup.level->mesh;
    struct footing floor = footing_within(mesh, pos, radius_m + ROUNDING_M);
    return floor.cell < 0 ? pos : footing_toward(mesh, floor, drawn).pos;
}

struct vec sim_ground(const struct sim *sim, struct vec pos)
{
    return sim->setup.level ? pos : vec_flat(pos); /* on a level, nobody leaves the ground */
}

struct vec sim_players_ground(const struct sim *sim, struct vec pos)
{
    const struct sim_level *level = sim->setup.level;
    return level ? footing_in_realm(level, level->home, pos).pos : pos;
}

static bool is_near_party(const struct sim *sim, struct vec pos, int players, double within_m)
{
    for (int i = 0; i < players; i++)
        if (vec_within(sim->players[i].pos, pos, within_m))
            return true;
    return false;
}

void sim_points_report(struct sim *sim, struct frame *frame)
{
    enum { POINTS_MAX = 200 };
    const struct sim_level *level = sim->setup.level;
    if (!level || sim->setup.tells != TELLS_POINTS)
        return;
    double within_m = sim->rules->placement.max_distance_m;
    for (int player = 0; player < sim->setup.players; player++) {
        struct vec center = sim->players[player].pos;
        struct box_query query = {&level->point_tree, extent_grown(extent_of(&center, 1), within_m),
                                  0};
        for (int i = box_query_next(&query); i >= 0 && frame->spawn_points.count < POINTS_MAX;
             i = box_query_next(&query)) {
            struct vec pos = level->points.items[i];
            if (!vec_within(center, pos, within_m) || is_near_party(sim, pos, player, within_m))
                continue;
            struct point_report *report = arena_take(&sim->passing, sizeof *report);
            *report = (struct point_report){.pos = pos, .visible = sim_is_watched(sim, pos)};
            list_push_in(&sim->passing, &frame->spawn_points, report);
        }
    }
}
