/*
 * A seeded stand-in for a game, cheap enough to run a thousand of. Its frames keep one size: every
 * player and NPC moves in each, and a spawn takes the place of an NPC that was there. Players
 * commit crimes, get hurt and kill, so that the director has work to do under the city preset.
 */
#ifndef TESTS_DAEMON_LOAD_GAME_H
#define TESTS_DAEMON_LOAD_GAME_H

#include <stddef.h>

/* The standard frame, of about 8 KB. */
enum { LOAD_GAME_PLAYERS = 4, LOAD_GAME_NPCS = 75, LOAD_GAME_FRAMES_PER_S = 10 };

/* The city, with room for the director's spawns beside the standard frame's NPCs. */
#define LOAD_GAME_CONFIG_KEYS "\"extends\": \"city\", \"limits\": {\"npcs\": 100}"

struct load_game;

/* `scale` multiplies the players and NPCs; each further party of four plays in its own district. */
struct load_game *load_game_new(unsigned seed, int scale);
/* The same with districts of any size, each of which has at least one player and one NPC. */
struct load_game *load_game_of(unsigned seed, int districts, int players_each, int npcs_each);
void load_game_free(struct load_game *game);

/* Moves time on. The text ends with a NUL, and is good until the next call. */
const char *load_game_next_frame(struct load_game *game, size_t *length);
/* Carries out the commands in a reply's body. */
void load_game_obey(struct load_game *game, const char *reply);
long long load_game_count_spawns(const struct load_game *game);

#endif
