#include "director/model/view.h"

#include "director/model/finder.h"

/* Keeps a spawn clear of the cone's edge once its position is rounded for the game. */
static const double EDGE_RADIANS = 0.01;

static bool within_cone(struct vec facing, struct vec toward, double cosine)
{
    return !vec_is_zero(facing) && vec_dot(facing, vec_unit(toward)) >= cosine;
}

/* Both the true cone and its shadow on the ground count, so a glance at one's feet hides nothing.
 */
static bool player_watches(const struct placement *rules, const struct player *player,
                           const struct location *location, double radius_m)
{
    if (vec_is_zero(player->facing))
        return locations_within(&player->location, location, rules->min_distance_m - EDGE_RADIANS);
    if (!locations_within(&player->location, location, rules->despawn_distance_m + radius_m))
        return false;
    struct vec toward = vec_sub(location->pos, player->location.pos);
    double distance_m = vec_length(toward);
    if (distance_m <= radius_m)
        return true;
    double radians = rules->view_degrees * TURN_RADIANS / 360 + asin(radius_m / distance_m);
    double cosine = cos(lesser(radians + EDGE_RADIANS, TURN_RADIANS / 2));
    return within_cone(player->facing, toward, cosine) ||
           within_cone(vec_unit(vec_flat(player->facing)), vec_flat(toward), cosine);
}

static struct lookup onlookers(const struct actors *actors, const struct location *location,
                               double radius_m)
{
    const struct placement *rules = &actors->rules->placement;
    return find_players_near(actors, location->pos,
                             greater(rules->despawn_distance_m + radius_m, rules->min_distance_m));
}

bool view_watches(const struct actors *actors, const struct location *location, double radius_m)
{
    FOR_EACH_FOUND (const struct player, player, onlookers(actors, location, radius_m))
        if (player_watches(&actors->rules->placement, player, location, radius_m) &&
            !nav_hides(actors->graph, &player->location, location, radius_m))
            return true;
    return false;
}

bool view_faces(const struct actors *actors, const struct location *location, double radius_m)
{
    FOR_EACH_FOUND (const struct player, player, onlookers(actors, location, radius_m))
        if (player_watches(&actors->rules->placement, player, location, radius_m))
            return true;
    return false;
}

bool view_is_walled_off(const struct actors *actors, const struct location *location)
{
    FOR_EACH_FOUND (const struct player, player, onlookers(actors, location, 0))
        if (locations_within(&player->location, location,
                             actors->rules->placement.despawn_distance_m) &&
            !nav_hides(actors->graph, &player->location, location, 0))
            return false;
    return location->cell > 0;
}

bool view_shows_spot(const struct actors *actors, const struct location *location)
{
    FOR_EACH_FOUND (const struct player, player, onlookers(actors, location, 0))
        if (vec_is_zero(player->facing) &&
            locations_within(&player->location, location,
                             actors->rules->placement.min_distance_m) &&
            !nav_hides(actors->graph, &player->location, location, 0))
            return true;
    return view_watches(actors, location, 0);
}

bool view_shows(const struct actors *actors, const struct npc *npc)
{
    return npc->visible || view_shows_spot(actors, &npc->location);
}
