#include "tests/doom/game/game.h"

#include <stdarg.h>
#include <stdio.h>

/* Health comes back as it does in the simulated game, in place of the map's medikits. */
static const double HEAL_DELAY_S = 6;
enum { TICS_PER_HEALTH = 6 };
static const double RESPAWN_S = 5;
enum { RESPAWN_TRIES = 20 };

static struct monster *monster_of(const struct game *game, const struct mobj_s *body)
{
    FOR_EACH (struct monster, monster, &game->monsters)
        if (monster->body == body)
            return monster;
    return NULL;
}

static struct happening *note(struct game *game, enum happening_kind kind,
                              const struct monster *monster)
{
    struct happening *happening = list_add(&game->happenings, sizeof *happening);
    happening->kind = kind;
    snprintf(happening->monster, ID_SIZE, "%s", monster ? monster->id : "");
    return happening;
}

static void on_blow(void *context, struct blow blow)
{
    struct game *game = context;
    struct monster *attacker = monster_of(game, blow.attacker);
    if (attacker)
        blow.damage = (int)lround(blow.damage * attacker->strength);
    int before = engine_health(blow.victim);
    engine_hurt(blow);
    int damage = before - engine_health(blow.victim);
    bool killed = damage && damage == before;
    if (blow.victim != engine_player()) {
        if (killed)
            note(game, MONSTER_KILLED, monster_of(game, blow.victim))->by_player =
                blow.attacker == engine_player();
    } else if (damage) {
        game->player.lost += damage;
        game->player.hurt_s = game->time_s;
        note(game, PLAYER_HURT, attacker)->damage = damage;
        if (attacker)
            attacker->hurt_player_s = game->time_s;
        if (killed) {
            note(game, PLAYER_DIED, attacker);
            game_trace(game, "the player dies");
        }
    }
}

static void watch_player(struct game *game)
{
    struct player *player = &game->player;
    player->pos = engine_position(engine_player());
    player->angle = engine_player_angle();
    player->health = engine_health(engine_player());
}

static bool is_safe(const struct game *game, struct vec place)
{
    FOR_EACH (const struct monster, monster, &game->monsters)
        if (vec_within(monster->pos, place, 20 * UNITS_PER_M))
            return false;
    return true;
}

/* At a random place, away from the monsters if one can be found. */
static void spawn_player(struct game *game)
{
    struct vec place;
    int tries = 0;
    do {
        game->player.cell = game->grid.cells[rng_below(&game->rng, (size_t)game->grid.count)];
        place = grid_place(&game->grid, game->player.cell);
    } while (!engine_can_stand(&place) || (++tries < RESPAWN_TRIES && !is_safe(game, place)));
    engine_player_spawn(place, game->bot.skill.weapon);
    watch_player(game);
    bot_begin_life(game);
}

void game_start(struct game *game, const char *wad_path, int map, const struct skill *skill,
                int seed)
{
    engine_load(wad_path, map, seed);
    engine_on_blow(on_blow, game);
    grid_flood(&game->grid);
    game->rng.state = (uint64_t)seed * 100 + (uint64_t)map;
    game->bot = (struct bot){.skill = *skill, .rng = {rng_next(&game->rng)}};
    game->points_s = -INFINITY;
    spawn_player(game);
}

/* With no lifts there is no way back from a fall, so the player is kept from the edge. */
static void keep_on_grid(struct game *game)
{
    int cell = grid_cell_near(&game->grid, engine_position(engine_player()));
    if (cell == NO_CELL)
        engine_player_step_back(game->player.pos);
    else
        game->player.cell = cell;
}

static void play_tic(struct game *game)
{
    struct player *player = &game->player;
    game->time_s = (double)++game->tics / TICS_PER_S;
    engine_tick(player->health ? bot_controls(game) : (struct controls){0});
    keep_on_grid(game);
    player->walked_m += vec_distance(player->pos, engine_position(engine_player())) / UNITS_PER_M;
    watch_player(game);
    double unhurt_s = game->time_s - player->hurt_s;
    if (!player->health && unhurt_s >= RESPAWN_S)
        spawn_player(game);
    else if (player->health && player->health < FULL_HEALTH && unhurt_s >= HEAL_DELAY_S &&
             game->tics % TICS_PER_HEALTH == 0)
        engine_player_heal(++player->health);
}

void game_step(struct game *game)
{
    list_free(&game->happenings);
    if (game->player.health)
        bot_think(game);
    for (int tic = 0; tic < TICS_PER_STEP; tic++)
        play_tic(game);
    game_watch_monsters(game);
}

void game_free(struct game *game)
{
    list_free(&game->monsters);
    list_free(&game->happenings);
    walks_free(&game->scratch);
    walks_free(&game->bot.route);
    grid_free(&game->grid);
}

void game_trace(const struct game *game, const char *format, ...)
{
    if (!game->traces)
        return;
    va_list arguments;
    va_start(arguments, format);
    printf("%7.1f  ", game->time_s);
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
}
