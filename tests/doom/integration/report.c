#include "tests/doom/integration/report.h"

/* A map unit is 3 cm, so whole numbers will do, and they are quick to write and to read. */
static json_t *position(struct vec pos)
{
    return json_pack("[iii]", (int)lround(pos.x), (int)lround(pos.y), (int)lround(pos.z));
}

static json_t *report_player(const struct player *player)
{
    /* spent_health is a running total, which shows a loss that healing would hide. */
    return json_pack("{s:s, s:o, s:[ffi], s:i, s:i}", "id", PLAYER_ID, "pos", position(player->pos),
                     "facing", cos(player->angle), sin(player->angle), 0, "health", player->health,
                     "spent_health", player->lost);
}

static json_t *report_monster(const struct monster *monster)
{
    static const char *const states[] = {
        [MONSTER_IDLE] = "idle", [MONSTER_ALERT] = "alert", [MONSTER_FIGHTING] = "combat"};
    return json_pack("{s:s, s:s, s:o, s:i, s:i, s:s, s:s*, s:b}", "id", monster->id, "archetype",
                     monster->kind, "pos", position(monster->pos), "health", monster->health,
                     "max_health", monster->full_health, "state", states[monster->state], "target",
                     monster->hunts ? PLAYER_ID : NULL, "visible", monster->in_sight);
}

json_t *report_frame(const struct game *game)
{
    json_t *npcs = json_array();
    FOR_EACH (const struct monster, monster, &game->monsters)
        json_array_append_new(npcs, report_monster(monster));
    return json_pack("{s:f, s:[o], s:o}", "time", game->time_s, "players",
                     report_player(&game->player), "npcs", npcs);
}

json_t *report_event(const struct happening *happening)
{
    switch (happening->kind) {
    case PLAYER_HURT:
        return json_pack("{s:s, s:s, s:i, s:s*}", "type", "damage", "player", PLAYER_ID, "amount",
                         happening->damage, "source",
                         *happening->monster ? happening->monster : NULL);
    case PLAYER_DIED:
        return json_pack("{s:s, s:s}", "type", "player_died", "player", PLAYER_ID);
    case MONSTER_KILLED:
        /* Monsters also kill each other, which says nothing of the player's skill. */
        return json_pack("{s:s, s:s, s:s*}", "type", "killed", "npc", happening->monster, "player",
                         happening->by_player ? PLAYER_ID : NULL);
    }
    return NULL;
}

json_t *report_spawn_points(struct game *game)
{
    const struct good_point *points = game_good_points(game);
    json_t *list = json_array();
    for (int i = 0; i < GOOD_POINTS; i++)
        json_array_append_new(list, json_pack("{s:o, s:b}", "pos", position(points[i].pos),
                                              "visible", points[i].in_sight));
    return list;
}

/* Each polygon has vertices of its own. The director joins polygons where their edges overlap. */
json_t *report_mesh(const struct game *game)
{
    struct list rectangles = {0};
    grid_rectangles(&game->grid, &rectangles);
    json_t *vertices = json_array();
    json_t *polygons = json_array();
    FOR_EACH (const struct rectangle, rectangle, &rectangles) {
        struct vec low = rectangle->low;
        struct vec high = rectangle->high;
        struct vec corners[] = {low, {high.x, low.y, low.z}, high, {low.x, high.y, low.z}};
        int first = (int)json_array_size(vertices);
        for (int i = 0; i < 4; i++)
            json_array_append_new(vertices, position(corners[i]));
        json_array_append_new(polygons,
                              json_pack("[iiii]", first, first + 1, first + 2, first + 3));
    }
    list_free(&rectangles);
    return json_pack("{s:{s:f, s:o, s:o}}", "mesh", "step_m", (double)HIGHEST_STEP / UNITS_PER_M,
                     "vertices", vertices, "polygons", polygons);
}
