/* Following the encounters of a world: who fights whom, what it costs, and when it is over. */
#ifndef TELEMETRY_FIGHTS_H
#define TELEMETRY_FIGHTS_H

#include "telemetry/fight.h"

/* How often the record of a fight that goes on is written again. */
enum { FIGHT_REWRITE_S = 10 };

/* Zero it. */
struct fights {
    struct list open;
    struct list bills;  /* a table of what each player has spent since the last count */
    struct list blows;  /* see blows.h */
    struct index index; /* of `open`; it lasts for one frame */
    int64_t last_named; /* the world's encounters_made before this frame */
    int uncounted;      /* grants, and blows of NPCs that do not fight, since the last count */
    bool has_neutrals;  /* a damage event has named an NPC that is taken for harmless */
};

extern const struct record fights_record;

/* Also sends the marks of waves and deaths, which name their encounter. */
void fights_frame(struct fights *fights, struct sink *sink);
/* Ends those that are open, as their level does. */
void fights_end(struct fights *fights, struct sink *sink);

#endif
