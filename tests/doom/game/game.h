/* The game: one level, a bot, and the monsters that someone else chooses. It knows no director. */
#ifndef TESTS_DOOM_GAME_H
#define TESTS_DOOM_GAME_H

#include "director/base/rng.h"
#include "director/base/text.h"
#include "tests/doom/game/bot.h"
#include "tests/doom/game/grid.h"

enum { TICS_PER_STEP = 7, GOOD_POINTS = 12 };
#define STEP_S ((double)TICS_PER_STEP / TICS_PER_S)

enum monster_state { MONSTER_IDLE, MONSTER_ALERT, MONSTER_FIGHTING };

struct monster {
    char id[ID_SIZE], kind[ID_SIZE];
    struct mobj_s *body;
    struct vec pos;
    int health, full_health;
    double strength;
    enum monster_state state;
    bool hunts, in_sight;
    bool reached; /* it has fought the player */
    double born_s, saw_player_s, hurt_player_s;
};

struct player {
    struct vec pos;
    double angle;
    int cell;
    int health;
    int lost; /* all the health that was ever taken */
    double hurt_s;
    double walked_m;
};

enum happening_kind { PLAYER_HURT, PLAYER_DIED, MONSTER_KILLED };

struct happening {
    enum happening_kind kind;
    char monster[ID_SIZE]; /* who hurt the player, if that is known, or who was killed */
    int damage;
    bool by_player;
};

struct good_point {
    struct vec pos;
    bool in_sight;
};

struct spawn_counts {
    int asked, in_wall, rejected, reached, killed;
};

struct game {
    long tics;
    double time_s;
    struct grid grid;
    struct player player;
    struct bot bot;
    struct list monsters;   /* of struct monster */
    struct list happenings; /* of struct happening, in the last step */
    struct spawn_counts spawns;
    struct good_point points[GOOD_POINTS];
    double points_s;
    struct walks scratch;
    struct rng rng;
    bool traces;
};

/* game.c */

/* `game` starts with zeroes. */
void game_start(struct game *game, const char *wad_path, int map, const struct skill *skill,
                int seed);
/* Plays STEP_S. */
void game_step(struct game *game);
void game_free(struct game *game);
/* Prints a line of the timeline, if one is wanted. */
void game_trace(const struct game *game, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* monsters.c */

struct spawn {
    const char *id, *kind;
    struct vec pos;
    double radius, strength;
    bool attacks;
};

enum spawn_result { SPAWN_MADE, SPAWN_OCCUPIED, SPAWN_BLOCKED, SPAWN_UNKNOWN_KIND };

/* Makes the monster at `pos`, or else on the nearest free ground within `radius`. */
enum spawn_result game_spawn(struct game *game, const struct spawn *spawn);
struct monster *game_monster(const struct game *game, const char *id);
void game_remove(struct game *game, struct monster *monster);
/* Brings each monster's facts up to date, and takes away the dead. */
void game_watch_monsters(struct game *game);
int game_count_fighting(const struct game *game);

/* points.c */

/* GOOD_POINTS places where any monster fits, a short walk from the player. */
const struct good_point *game_good_points(struct game *game);

#endif
