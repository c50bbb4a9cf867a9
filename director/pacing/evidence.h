/* Follows each player's fight, and gathers from it what learning.h learns from. */
#ifndef DIRECTOR_PACING_EVIDENCE_H
#define DIRECTOR_PACING_EVIDENCE_H

#include "director/model/actors.h"

/* On every frame, after the meters: damage done and taken, kills and deaths. */
void evidence_observe(struct actors *actors);
/* At every decision: who is fighting whom, and how they close in. It ends the fights that are over.
 */
void evidence_gather(struct actors *actors);

#endif
