#include "tests/doom/game/bot.h"

#include <string.h>

#include "tests/doom/game/game.h"

static const double RADIANS_PER_DEGREE = TURN_RADIANS / 360;
static const double LONGEST_TRIP_M = 60;
static const double STUCK_S = 4;
static const double HEARING_M = 8;
static const double FIRING_RADIANS = 0.15;
static const double DODGE_S = 1.2;
enum { CELLS_AHEAD = 2 };

const struct skill *skill_named(const char *name)
{
    static const struct skill skills[] = {
        {"weak", WEAPON_SHOTGUN, .reaction_s = 0.8, .aim_degrees = 7, .turn_degrees_per_s = 150,
         .dodge_mps = 0, .walk_mps = 4, .linger_s = 10},
        {"strong", WEAPON_CHAINGUN, .reaction_s = 0.1, .aim_degrees = 1, .turn_degrees_per_s = 720,
         .dodge_mps = 4, .walk_mps = 4, .linger_s = 10},
        {"hasty", WEAPON_CHAINGUN, .reaction_s = 0.5, .aim_degrees = 5, .turn_degrees_per_s = 300,
         .dodge_mps = 0, .walk_mps = 7, .linger_s = 0},
        {"wary", WEAPON_PISTOL, .reaction_s = 0.4, .aim_degrees = 3, .turn_degrees_per_s = 250,
         .dodge_mps = 2, .walk_mps = 2.5, .linger_s = 60},
    };
    for (size_t i = 0; i < sizeof skills / sizeof *skills; i++)
        if (!strcmp(skills[i].name, name))
            return &skills[i];
    return NULL;
}

static void choose_goal(struct game *game)
{
    struct bot *bot = &game->bot;
    walks_spread(&bot->route, &game->grid, game->player.cell, LONGEST_TRIP_M);
    int goal = bot->route.reached[rng_below(&bot->rng, (size_t)bot->route.count)];
    walks_spread(&bot->route, &game->grid, goal, 2 * LONGEST_TRIP_M);
    bot->progress_s = bot->leaves_s = game->time_s + rng_between(&bot->rng, 0, bot->skill.linger_s);
    bot->nearest_m = INFINITY;
}

void bot_begin_life(struct game *game)
{
    game->bot.enemy = NULL;
    game->bot.dodge_side = 1;
    choose_goal(game);
}

/* The turn, either way, that would face the player along `way`. */
static double turn_to(const struct player *player, struct vec way)
{
    return remainder(atan2(way.y, way.x) - player->angle, TURN_RADIANS);
}

static bool notices(const struct game *game, const struct monster *monster)
{
    struct vec way = vec_sub(monster->pos, game->player.pos);
    return monster->in_sight &&
           (fabs(turn_to(&game->player, way)) < TURN_RADIANS / 4 ||
            vec_length(way) < HEARING_M * UNITS_PER_M || game->time_s - monster->hurt_player_s < 2);
}

/* The one that it is fighting, or else the nearest, of those that it notices and can hit. */
static struct mobj_s *choose_enemy(const struct game *game)
{
    struct mobj_s *best = NULL;
    double nearest = INFINITY;
    FOR_EACH (const struct monster, monster, &game->monsters) {
        bool is_enemy = monster->body == game->bot.enemy;
        double distance = is_enemy ? 0 : vec_distance(monster->pos, game->player.pos);
        if (distance < nearest && (is_enemy || notices(game, monster)) &&
            engine_player_can_hit(monster->body)) {
            best = monster->body;
            nearest = distance;
        }
    }
    return best;
}

static void check_progress(struct game *game)
{
    struct bot *bot = &game->bot;
    double left_m = walks_length_m(&bot->route, game->player.cell);
    if (left_m < bot->nearest_m || bot->enemy) {
        bot->nearest_m = left_m;
        bot->progress_s = greater(bot->progress_s, game->time_s);
    }
    if (game->time_s >= bot->leaves_s && (left_m < 1 || game->time_s - bot->progress_s > STUCK_S))
        choose_goal(game);
}

void bot_think(struct game *game)
{
    struct bot *bot = &game->bot;
    struct mobj_s *enemy = choose_enemy(game);
    if (enemy && enemy != bot->enemy)
        bot->reacts_s = game->time_s + bot->skill.reaction_s;
    bot->enemy = enemy;
    if (enemy) {
        bot->aim_error =
            rng_between(&bot->rng, -1, 1) * bot->skill.aim_degrees * RADIANS_PER_DEGREE;
        if (rng_unit(&bot->rng) < STEP_S / DODGE_S)
            bot->dodge_side = -bot->dodge_side;
    }
    check_progress(game);
}

static double limit_turn(const struct bot *bot, double radians)
{
    double most = bot->skill.turn_degrees_per_s * RADIANS_PER_DEGREE / TICS_PER_S;
    return clamp(radians, -most, most);
}

static struct controls fight(const struct game *game)
{
    const struct bot *bot = &game->bot;
    if (game->time_s < bot->reacts_s)
        return (struct controls){0};
    struct vec way = vec_unit(vec_flat(vec_sub(engine_position(bot->enemy), game->player.pos)));
    double turn = turn_to(&game->player, way) + bot->aim_error;
    return (struct controls){
        .velocity_mps =
            vec_scale((struct vec){-way.y, way.x, 0}, bot->dodge_side * bot->skill.dodge_mps),
        .turn_radians = limit_turn(bot, turn),
        .fire = fabs(turn) < FIRING_RADIANS && engine_health(bot->enemy),
    };
}

static struct controls roam(const struct game *game)
{
    const struct bot *bot = &game->bot;
    if (game->time_s < bot->leaves_s)
        return (struct controls){0};
    int cell = game->player.cell;
    for (int ahead = 0; ahead < CELLS_AHEAD; ahead++)
        cell = walks_back(&bot->route, &game->grid, cell);
    struct vec way = vec_unit(vec_flat(vec_sub(grid_place(&game->grid, cell), game->player.pos)));
    return (struct controls){.velocity_mps = vec_scale(way, bot->skill.walk_mps),
                             .turn_radians = limit_turn(bot, turn_to(&game->player, way))};
}

struct controls bot_controls(struct game *game)
{
    return game->bot.enemy ? fight(game) : roam(game);
}
