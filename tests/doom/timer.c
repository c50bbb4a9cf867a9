#include "tests/doom/timer.h"

#include <stdio.h>

/* The roster of director.json, and the radius that the director gives by default. */
static const char *const roster[] = {"zombie", "imp", "shotgunner", "demon", "chaingunner"};
static const double RADIUS_M = 5;
static const double LOST_S = 60;

/* Monsters that cannot find the player would otherwise fill the cap for good. */
static void remove_lost(struct game *game)
{
    for (size_t i = game->monsters.count; i--;) {
        struct monster *monster = game->monsters.items[i];
        double lost_s = game->time_s - greater(monster->born_s, monster->saw_player_s);
        if (lost_s > LOST_S && !monster->in_sight)
            game_remove(game, monster);
    }
}

/* The points are in random order, so this is a random one of those that are hidden. */
static struct vec hidden_point(struct game *game)
{
    const struct good_point *points = game_good_points(game);
    for (int i = 0; i < GOOD_POINTS; i++)
        if (!points[i].in_sight)
            return points[i].pos;
    return points[0].pos;
}

void timer_step(struct timer *timer, struct game *game)
{
    remove_lost(game);
    if (game->time_s - timer->sent_s < timer->every_s || !game->player.health)
        return;
    timer->sent_s = game->time_s;
    char id[ID_SIZE];
    struct spawn spawn = {id, .pos = hidden_point(game), .radius = RADIUS_M * UNITS_PER_M,
                          .strength = 1, .attacks = true};
    for (int i = 0; i < timer->group && (int)game->monsters.count < timer->cap; i++) {
        snprintf(id, sizeof id, "t%d", ++timer->made);
        spawn.kind = roster[rng_below(&timer->rng, sizeof roster / sizeof *roster)];
        game_spawn(game, &spawn);
    }
}
