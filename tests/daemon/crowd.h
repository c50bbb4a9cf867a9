/*
 * A seeded stand-in for a game, cheap enough to run a thousand of. Its frames keep one size: every
 * player and NPC moves in each, and a spawn takes the place of an NPC that was there. Players
 * commit crimes, get hurt and kill, so that the director has work to do under the city preset.
 */
#ifndef TESTS_DAEMON_CROWD_H
#define TESTS_DAEMON_CROWD_H

#include <stddef.h>

/* The standard frame, of about 8 KB. */
enum { CROWD_PLAYERS = 4, CROWD_NPCS = 75, CROWD_FRAMES_PER_S = 10 };

/* The city, with room for the director's spawns beside the standard frame's NPCs. */
#define CROWD_CONFIG_KEYS "\"extends\": \"city\", \"limits\": {\"npcs\": 100}"

struct crowd;

/* `scale` multiplies the players and NPCs; each further party of four plays in its own district. */
struct crowd *crowd_new(unsigned seed, int scale);
void crowd_free(struct crowd *crowd);

/* Moves time on. The text ends with a NUL, and is good until the next call. */
const char *crowd_next_frame(struct crowd *crowd, size_t *length);
/* Carries out the commands in a reply's body. */
void crowd_obey(struct crowd *crowd, const char *reply);

#endif
