/* What the party lived through: its fights, who came to each, and how well they were paced. */
#ifndef SIM_CHRONICLE_H
#define SIM_CHRONICLE_H

#include "director/base/text.h"
#include "telemetry/fidelity.h"
#include "telemetry/score.h"

struct sim;

/* Who set an NPC on the players, as what, and when. It labels the NPC, and changes nothing. */
struct origin {
    char spawner[WORD_SIZE], encounter[ID_SIZE];
    double sent_s;
};

/* An NPC's part in a fight. */
struct fighter {
    size_t fight; /* its place among the judge's */
    struct origin origin;
    const char *archetype;
    double threat, strength;
};

struct chronicle {
    struct fight_judge judge;
    struct list fighters; /* in the order in which they joined */
    struct list trickles;
};

/* The pacing score's counts, for the whole party. */
struct pacing_tally {
    struct tally tally; /* without the windows of a quiet that the story asked for */
    int quiet_windows;
    int gentle_windows; /* trickles with a rest, whose fights were as gentle as the story asked */
};

/* Takes note of the NPCs in combat, before the players can kill them. */
void chronicle_note_fighters(struct sim *sim);
void chronicle_step(struct sim *sim, double step_s);
/* Adds the game so far to `pacing`. */
void chronicle_add_pacing(const struct sim *sim, struct pacing_tally *pacing);
void chronicle_free(struct chronicle *chronicle);

#endif
