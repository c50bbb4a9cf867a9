/* Each player's meters on a beat of game time, and the windows of their pacing score. */
#ifndef TELEMETRY_SAMPLES_H
#define TELEMETRY_SAMPLES_H

#include "telemetry/sink.h"

/* It sends no NPCs, so it has no part in threat or in fights. */
#define SUPPLY_SPAWNER "supply"

/* Zero it. */
struct sampler {
    double due_s;       /* by the world's clock */
    double lead;        /* the share of a beat by which the second sample comes early */
    struct list spells; /* a table of what has befallen each player since the last sample */
};

void sampler_frame(struct sampler *sampler, struct sink *sink);
void sampler_clear(struct sampler *sampler);

/* Whose an NPC is: the spawner that uses it, or that made it, or else the game's. */
const struct claim *telemetry_claim(const struct npc *npc);

#endif
