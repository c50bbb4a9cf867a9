/*
 * All that the game needs of Chocolate Doom. Only this folder sees the engine's headers. The engine
 * keeps its state in globals, so a process plays one level. Lengths are map units, and z is up.
 */
#ifndef TESTS_DOOM_ENGINE_H
#define TESTS_DOOM_ENGINE_H

#include "director/base/list.h"
#include "director/base/vec.h"

enum { UNITS_PER_M = 32, TICS_PER_S = 35, HIGHEST_STEP = 24, FULL_HEALTH = 100 };

/* The player or a monster. This is the engine's mobj_t. */
struct mobj_s;

/* The level (level.c) */

/* Loads a map with no monsters. Ends the process if the file or the map is missing. */
void engine_load(const char *wad_path, int map, int seed);
/* Adds a struct vec for each place where the map's author put a player or an item. */
void engine_landmarks(struct list *places);
/* Whether a monster of a man's width can stand at `place`; if so, sets its z. */
bool engine_can_stand(struct vec *place);
/* Whether it can step from `from` to `to`, which is near; if so, sets the z of `to`. */
bool engine_can_step(struct vec from, struct vec *to);
/* Whether the player, by turning, could see a monster that stood there. */
bool engine_place_in_sight(struct vec place);

/* Monsters (bodies.c) */

enum fit { FIT_FREE, FIT_OCCUPIED, FIT_BLOCKED };

/* The engine's type for a name such as "imp", or -1. */
int engine_monster_type(const char *name);
enum fit engine_fit(int type, struct vec place);
struct mobj_s *engine_spawn(int type, struct vec place, double strength);
void engine_remove(struct mobj_s *body);
/* From here on, the engine's own AI chases the player. */
void engine_wake(struct mobj_s *body);
/* It stands where it is until it sees the player. */
void engine_halt(struct mobj_s *body);
bool engine_hunts_player(const struct mobj_s *body);
bool engine_is_awake(const struct mobj_s *body);
/* Whether there is a line of sight between it and the player. */
bool engine_in_sight(struct mobj_s *body);
struct vec engine_position(const struct mobj_s *body);
int engine_health(const struct mobj_s *body);

/* Called in place of each blow, which it then deals with engine_hurt. `attacker` may be NULL. */
struct blow {
    struct mobj_s *victim, *missile, *attacker;
    int damage;
};
void engine_on_blow(void (*handler)(void *context, struct blow blow), void *context);
void engine_hurt(struct blow blow);

/* The player (player.c) */

enum weapon { WEAPON_PISTOL, WEAPON_SHOTGUN, WEAPON_CHAINGUN };

struct controls {
    struct vec velocity_mps; /* where the legs push; momentum does the rest */
    double turn_radians;
    bool fire;
};

/* Gives the player a new body, in full health. */
void engine_player_spawn(struct vec place, enum weapon weapon);
struct mobj_s *engine_player(void);
double engine_player_angle(void);
void engine_player_heal(int health);
/* Takes back a move, and stops the player. */
void engine_player_step_back(struct vec place);
/* Whether a well-aimed shot would hit the monster. */
bool engine_player_can_hit(const struct mobj_s *body);
/* Plays one tic. */
void engine_tick(struct controls controls);

#endif
