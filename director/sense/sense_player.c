/* Sensing a player: movement, spending, death. */
/* Velocity is taken over at least this long, so that a high frame rate adds no noise. */
#include "director/model/travel.h"
#include "director/sense/sense.h"
#include "director/space/influence.h"
#include "director/space/trails.h"

static const double FIX_S = 0.24;
static const double TELEPORT_MPS = 500;
/* Past these, the game and the config seem to disagree on the units, or on the up axis. */
static const double RACING_MPS = 120, RACING_S = 3, CLIMB_M = 100, OFF_MESH_S = 10;
/* A player who is away for longer comes back to a new arc, and not to the middle of an old one. */
static const double ARC_KEPT_S = 120;
/* One death may be told by an event, a state and a health, on frames this far apart. */
static const double SAME_DEATH_S = 2;
static const double COMING_BACK_S = 0.5;

static void check_motion(struct tick *tick, struct player *player, struct vec moved, double span_s)
{
    struct odometer *odometer = &player->odometer;
    bool racing = vec_length(moved) > RACING_MPS * span_s &&
                  !player_has_tag(player, "in_vehicle") && !player_has_tag(player, "airborne");
    odometer->racing_s = racing ? odometer->racing_s + span_s : 0;
    if (odometer->racing_s > RACING_S)
        tick_warn(tick, "units",
                  "player \"%s\" keeps moving at %.0f m/s; is space.units_per_meter right?",
                  player->id, vec_length(moved) / span_s);

    struct vec *sum = &odometer->travelled;
    *sum = vec_add(*sum, (struct vec){fabs(moved.x), fabs(moved.y), fabs(moved.z)});
    if (sum->z > CLIMB_M && lesser(sum->x, sum->y) < CLIMB_M / 100 &&
        greater(sum->x, sum->y) > CLIMB_M / 10)
        tick_warn(tick, "axis",
                  "player \"%s\" moves far up and down, and never along one axis of the ground; "
                  "is space.up_axis right?",
                  player->id);
}

/* A mesh need not cover an interior that has a name, nor where players fly, sail or drive. */
static void check_footing(struct tick *tick, const struct scene *scene, struct player *player)
{
    const struct location *location = &player->location;
    bool is_off = scene->graph.map->mesh && !location->cell && location_is_in(location, NULL) &&
                  player->life == LIFE_ALIVE && !player_has_tag(player, "airborne") &&
                  !player_has_tag(player, "in_vehicle");
    player->odometer.off_mesh_s = is_off ? player->odometer.off_mesh_s + tick->step_s : 0;
    if (player->odometer.off_mesh_s > OFF_MESH_S)
        tick_warn(tick, "off mesh",
                  "player \"%s\" stays off the navigation mesh; is it the mesh of this level, in "
                  "the same units and axes as the frames?",
                  player->id);
}

static void track_movement(struct tick *tick, struct player *player, bool jumped)
{
    double span_s = tick->clock_s - player->fix_s;
    if (player->fix_s > 0 && span_s < FIX_S && !jumped)
        return;
    struct vec velocity = {0};
    if (player->fix_s > 0 && !jumped) {
        struct vec moved = vec_sub(player->location.pos, player->fix_pos);
        velocity = vec_scale(moved, 1 / span_s);
        check_motion(tick, player, moved, span_s);
    }
    player->velocity = vec_length(velocity) < TELEPORT_MPS ? velocity : (struct vec){0};
    player->fix_pos = player->location.pos;
    player->fix_s = tick->clock_s;
}

static void update_tags(struct player *player, const struct list *tags)
{
    bool same = tags->count == player->tags.count;
    for (size_t i = 0; same && i < tags->count; i++)
        same = text_equal(tags->items[i], player->tags.items[i]);
    if (same)
        return;
    list_free(&player->tags);
    FOR_EACH (const char, name, tags)
        TEXT_SET(((struct tag *)list_add(&player->tags, sizeof(struct tag)))->name, name);
    player->is_protected = player_has_tag(player, "protected");
}

/* Returns what was spent since the last report, in the resource's own points. */
static double update_level(struct resource_level *known, const struct resource_report *report,
                           double standard_max)
{
    double spent = 0;
    if (report->has_level) {
        double max = report->max > 0 ? report->max : standard_max;
        if (known->has_level && max == known->max)
            spent = greater(0, known->level) - greater(0, report->level);
        known->level = report->level;
        known->max = max;
        known->has_level = true;
    }
    if (report->has_total) {
        if (known->has_total)
            spent = greater(spent, report->total_spent - known->total_spent);
        known->total_spent = report->total_spent;
        known->has_total = true;
    }
    if (known->max <= 0)
        known->max = standard_max;
    return greater(0, spent);
}

/* Resources that the game never reports stay out of the summed maxima. */
static void update_resources(const struct rules *rules, struct player *player,
                             const struct player_report *report)
{
    double spent[2] = {0};
    double maxima[2] = {0};
    double left = 0;
    FOR_EACH (const struct resource, resource, &rules->resources) {
        const struct resource_report *told = &report->resources[resource_index];
        const char *name = resource->entry.name;
        struct resource_level *known =
            told->has_level || told->has_total
                ? TABLE_ENSURE(&player->resources, struct resource_level, name, name)
                : table_find(&player->resources, name);
        if (!known)
            continue;
        known->spent = update_level(known, told, resource->max);
        spent[resource->kind] += known->spent;
        maxima[resource->kind] += known->max;
        if (resource->kind == RESOURCE_DEFENSIVE)
            left += known->has_level ? clamp(known->level, 0, known->max) : known->max;
    }
    player->defensive_max = maxima[RESOURCE_DEFENSIVE];
    player->defenses = player->defensive_max > 0 ? left / player->defensive_max : 1;
    if (player->defensive_max > 0)
        player->spending.defensive = spent[RESOURCE_DEFENSIVE] / player->defensive_max;
    if (maxima[RESOURCE_OFFENSIVE] > 0)
        player->spending.offensive = spent[RESOURCE_OFFENSIVE] / maxima[RESOURCE_OFFENSIVE];
}

static enum life life_of(const struct rules *rules, const struct player *player,
                         const struct player_report *report)
{
    const struct resource_level *health = table_find(&player->resources, "health");
    int index = entry_index(&rules->resources, "health");
    if (report->life != LIFE_ALIVE || index < 0 || !health || !health->has_level)
        return report->life;
    /* A game that says "alive" and no health outranks a health remembered from before. */
    if (report->states_life && !report->resources[index].has_level)
        return LIFE_ALIVE;
    return health->level <= 0 ? LIFE_DEAD : LIFE_ALIVE;
}

/* A game may also tell of a death as the player comes back, however long that took. */
static bool is_new_death(const struct tick *tick, const struct player *player)
{
    double coming_back_s = clamp(2 * tick->step_s, COMING_BACK_S, SAME_DEATH_S);
    return player->life != LIFE_DEAD && tick->clock_s - player->died_s > SAME_DEATH_S &&
           tick->clock_s - player->dead_s > coming_back_s;
}

void sense_death(struct actors *actors, struct scene *scene, struct player *player)
{
    if (is_new_death(actors->tick, player)) {
        player->died_s = actors->tick->clock_s;
        player->just_died = true;
        sense_news(actors, NEWS_DEATH, &player->location)->player = player;
        influence_add_danger(&scene->influences, &player->location, 1);
    }
    player->life = LIFE_DEAD;
    player->dead_s = actors->tick->clock_s;
    player->spending.offensive = 0; /* dropped, not spent */
}

void sense_departure(struct player *player)
{
    player->present = false;
    player_forget_baselines(player);
}

static void note_walking(const struct rules *rules, const struct tick *tick, struct scene *scene,
                         const struct player *player, struct vec last_fix)
{
    double speed_mps = vec_length(player->velocity);
    if (player->fix_s == tick->clock_s && speed_mps > 0 &&
        speed_mps <= rules->placement.memory.walk_speed_mps && !player_has_tag(player, "airborne"))
        trails_note_step(scene, last_fix, &player->location, tick->clock_s);
}

/* A spectator is away. Many games go straight from a death to spectating, which still counts. */
static void sense_spectator(struct actors *actors, struct scene *scene, struct player *player,
                            const struct player_report *report)
{
    int health = entry_index(&actors->rules->resources, "health");
    bool fell = player->present && health >= 0 && report->resources[health].has_level &&
                report->resources[health].level <= 0;
    if (fell || player->life == LIFE_DEAD)
        sense_death(actors, scene, player);
    sense_departure(player);
}

void sense_player(struct actors *actors, struct scene *scene, const struct player_report *report)
{
    struct player *player = report->unusable
                                ? table_find(&actors->players, report->id)
                                : TABLE_ENSURE(&actors->players, struct player, id, report->id);
    if (!player)
        return;
    if (player->reported) {
        tick_warn(actors->tick, "player twice", "player \"%s\" is listed twice", player->id);
        return;
    }
    player->reported = true;
    if (report->unusable)
        return;
    if (report->life == LIFE_SPECTATING) {
        sense_spectator(actors, scene, player, report);
        return;
    }

    bool was_dead = player->life == LIFE_DEAD;
    struct location before = player->location;
    struct vec last_fix = player->fix_pos;
    if (!player->present && actors->tick->clock_s - player->seen_s > ARC_KEPT_S)
        player->group_id[0] = '\0';
    player->present = true;
    player->seen_s = actors->tick->clock_s;
    player->facing = vec_unit(report->facing);
    nav_relocate(&scene->graph, &player->location, report->pos, report->area);
    track_movement(actors->tick, player,
                   was_dead || !locations_share_space(&before, &player->location));
    update_tags(player, &report->tags);
    travel_track(actors->tick, scene, player);
    sense_values(actors->tick, &player->values, &report->values);
    double held = player->defenses + player_offenses(actors->rules, player);
    update_resources(actors->rules, player, report);
    if (player->defenses + player_offenses(actors->rules, player) > held)
        player->gained_s = actors->tick->clock_s;
    if (was_dead)
        player->spending = (struct spending){0};

    enum life life = life_of(actors->rules, player, report);
    if (life == LIFE_DEAD)
        sense_death(actors, scene, player);
    player->life = life;
    check_footing(actors->tick, scene, player);
    note_walking(actors->rules, actors->tick, scene, player, last_fix);
}
