/* The game's own good places for a spawn: drawn at random by the walk, with no further cunning. */
#include "tests/doom/game/game.h"

static const double NEAREST_M = 12;
static const double FARTHEST_M = 40;
static const double FRESH_S = 2;
enum { TRIES = 50 };

/* Where the level is too cramped to meet the terms, the last try stands. */
static struct vec draw_point(struct game *game)
{
    const struct walks *walks = &game->scratch;
    int widest = engine_monster_type("demon");
    struct vec place = {0};
    for (int tries = 0; tries < TRIES; tries++) {
        int cell = walks->reached[rng_below(&game->rng, (size_t)walks->count)];
        place = grid_place(&game->grid, cell);
        if (walks_length_m(walks, cell) >= NEAREST_M && engine_fit(widest, place) == FIT_FREE)
            break;
    }
    return place;
}

const struct good_point *game_good_points(struct game *game)
{
    if (game->time_s - game->points_s >= FRESH_S) {
        game->points_s = game->time_s;
        walks_spread(&game->scratch, &game->grid, game->player.cell, FARTHEST_M);
        for (int i = 0; i < GOOD_POINTS; i++)
            game->points[i].pos = draw_point(game);
    }
    for (int i = 0; i < GOOD_POINTS; i++)
        game->points[i].in_sight = engine_place_in_sight(game->points[i].pos);
    return game->points;
}
