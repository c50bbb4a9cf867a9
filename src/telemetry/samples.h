/* Each player's meters on a beat of game time, and the windows of their pacing score. */
#ifndef TELEMETRY_SAMPLES_H
#define TELEMETRY_SAMPLES_H

#include "telemetry/sink.h"

/* It sends no NPCs, so it has no part in threat or in fights. */
#define SUPPLY_SPAWNER "supply"
/* The spawner and the encounter of the NPCs that the director has no part in. */
#define GAMES_OWN "game"

/* Zero it. */
struct sampler {
    double clock_s; /* as the world's, but a save that is loaded does not move it */
    double due_s;
    double lead;        /* the share of a beat by which the second sample comes early */
    struct list spells; /* a table of what has befallen each player since the last sample */
};

extern const struct record sampler_record;

void sampler_frame(struct sampler *sampler, struct sink *sink);
/* A list of the samples that would be taken now. */
json_t *sampler_peek(const struct sampler *sampler, const struct sink *sink);
/* Ends the fights that are on. Open windows go on in the next level. */
void sampler_end_level(struct sampler *sampler, struct sink *sink);

/* Whose an NPC is: the spawner that uses it, or that made it, or else the game's. */
const struct claim *telemetry_claim(const struct npc *npc);

#endif
