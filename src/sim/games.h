/* Which game is simulated: built-in games and files, laid over the standard figures in turn. */
#ifndef SIM_GAMES_H
#define SIM_GAMES_H

#include <jansson.h>

#include "config/problems.h"
#include "director/rules/rules.h"
#include "sim/game_params.h"

#define STANDARD_GAME "standard"

/* The names of the built-in games. */
struct list games_built_in(struct arena *arena);
/* Appends the names of the built-in games that a config's items are meant for. */
void games_implied(const struct rules *rules, struct arena *arena, struct list *names);
/* Appends the names in a list such as "no-regen,mine.json", which may be NULL. */
void games_split(const char *text, struct arena *arena, struct list *names);

/* `values` may be NULL, and is laid over those of the games. NULL after an error. */
struct game_params *games_load(const struct list *names, json_t *values, struct problems *problems);
/* The same for the games of such a list alone. */
struct game_params *game_params_load(const char *text, struct problems *problems);

#endif
