#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/doom/game/game.h"

/* A monster that has lost sight of the player still counts as fighting for this long. */
static const double MEMORY_S = 3;

struct search {
    int type;
    struct vec found;
    double distance; /* of what was found; at first, the radius */
    enum spawn_result result;
};

static void try_place(struct search *search, struct vec place, double distance)
{
    if (distance > search->distance)
        return;
    enum fit fit = engine_fit(search->type, place);
    if (fit == FIT_FREE)
        *search = (struct search){search->type, place, distance, SPAWN_MADE};
    else if (fit == FIT_OCCUPIED && search->result == SPAWN_BLOCKED)
        search->result = SPAWN_OCCUPIED;
}

/* The engine's test alone would accept the void beyond the walls, so the grid is asked first. */
static struct search find_ground(const struct grid *grid, int type, const struct spawn *spawn)
{
    struct search search = {type, .distance = spawn->radius, .result = SPAWN_BLOCKED};
    if (grid_cell(grid, spawn->pos) != NO_CELL)
        try_place(&search, spawn->pos, 0);
    int reach = search.result == SPAWN_MADE ? -1 : (int)(spawn->radius / CELL_UNITS) + 1;
    for (int row = -reach; row <= reach; row++) {
        for (int column = -reach; column <= reach; column++) {
            struct vec offset = vec_scale((struct vec){column, row, 0}, CELL_UNITS);
            int cell = grid_cell(grid, vec_add(spawn->pos, offset));
            if (cell == NO_CELL)
                continue;
            struct vec place = grid_place(grid, cell);
            try_place(&search, place, vec_length(vec_flat(vec_sub(place, spawn->pos))));
        }
    }
    return search;
}

static double walk_to_player_m(struct game *game, struct vec place)
{
    walks_spread(&game->scratch, &game->grid, game->player.cell, INFINITY);
    return walks_length_m(&game->scratch, grid_cell_near(&game->grid, place));
}

static double line_to_player_m(const struct game *game, struct vec place)
{
    return vec_distance(place, game->player.pos) / UNITS_PER_M;
}

static void make(struct game *game, const struct spawn *spawn, const struct search *ground)
{
    struct monster *monster = list_add(&game->monsters, sizeof *monster);
    snprintf(monster->id, ID_SIZE, "%s", spawn->id);
    snprintf(monster->kind, ID_SIZE, "%s", spawn->kind);
    monster->body = engine_spawn(ground->type, ground->found, spawn->strength);
    monster->pos = engine_position(monster->body);
    monster->health = monster->full_health = engine_health(monster->body);
    monster->strength = spawn->strength;
    monster->born_s = game->time_s;
    monster->saw_player_s = monster->hurt_player_s = -INFINITY;
    if (spawn->attacks)
        engine_wake(monster->body);
    if (game->traces)
        game_trace(game, "  spawn %s %s at %.0f,%.0f: walk %.0f m, line %.0f m, moved %.1f m%s",
                   monster->id, monster->kind, monster->pos.x, monster->pos.y,
                   walk_to_player_m(game, monster->pos), line_to_player_m(game, monster->pos),
                   ground->distance / UNITS_PER_M,
                   engine_place_in_sight(monster->pos) ? ", in sight" : "");
}

enum spawn_result game_spawn(struct game *game, const struct spawn *spawn)
{
    int type = engine_monster_type(spawn->kind);
    struct search ground = type < 0 ? (struct search){.result = SPAWN_UNKNOWN_KIND}
                                    : find_ground(&game->grid, type, spawn);
    game->spawns.asked++;
    game->spawns.in_wall += grid_cell(&game->grid, spawn->pos) == NO_CELL;
    game->spawns.rejected += ground.result != SPAWN_MADE;
    if (ground.result == SPAWN_MADE)
        make(game, spawn, &ground);
    else
        game_trace(game, "  REJECTED %s %s at %.0f,%.0f: line %.0f m", spawn->id, spawn->kind,
                   spawn->pos.x, spawn->pos.y, line_to_player_m(game, spawn->pos));
    return ground.result;
}

struct monster *game_monster(const struct game *game, const char *id)
{
    FOR_EACH (struct monster, monster, &game->monsters)
        if (!strcmp(monster->id, id))
            return monster;
    return NULL;
}

void game_remove(struct game *game, struct monster *monster)
{
    game_trace(game, "  %s %s after %.0f s, line %.0f m%s", monster->id,
               monster->health ? "removed" : "killed", game->time_s - monster->born_s,
               line_to_player_m(game, monster->pos), monster->reached ? "" : ", never arrived");
    engine_remove(monster->body);
    free(list_remove(&game->monsters, monster));
}

static void watch(struct game *game, struct monster *monster)
{
    monster->pos = engine_position(monster->body);
    monster->health = engine_health(monster->body);
    monster->hunts = engine_hunts_player(monster->body);
    monster->in_sight = engine_in_sight(monster->body);
    if (monster->hunts && monster->in_sight)
        monster->saw_player_s = game->time_s;
    if (monster->hunts && game->time_s - monster->saw_player_s < MEMORY_S)
        monster->state = MONSTER_FIGHTING;
    else
        monster->state = engine_is_awake(monster->body) ? MONSTER_ALERT : MONSTER_IDLE;
    if (monster->state == MONSTER_FIGHTING && !monster->reached) {
        monster->reached = true;
        game->spawns.reached++;
        game_trace(game, "  %s arrives after %.0f s, line %.0f m", monster->id,
                   game->time_s - monster->born_s, line_to_player_m(game, monster->pos));
    }
}

void game_watch_monsters(struct game *game)
{
    for (size_t i = game->monsters.count; i--;) {
        struct monster *monster = game->monsters.items[i];
        watch(game, monster);
        if (monster->health)
            continue;
        game->spawns.killed++;
        game_remove(game, monster);
    }
}

int game_count_fighting(const struct game *game)
{
    int count = 0;
    FOR_EACH (const struct monster, monster, &game->monsters)
        count += monster->state == MONSTER_FIGHTING;
    return count;
}
