/* Follows the members of each run, and ends the run when they have settled its outcome. */
#ifndef DIRECTOR_STAGING_MEMBERS_H
#define DIRECTOR_STAGING_MEMBERS_H

#include "director/staging/runs.h"

/* Appends `count` parts, which live until the next frame, to a cast. */
void cast_add(const struct spawner *spawner, struct list *cast, const char *archetype, int count,
              int side);
/* The NPC who plays the part, alive or pending; or NULL. */
struct npc *part_npc(const struct actors *actors, const struct part *part);
/* The parts of its cast that nobody plays. The list lives until the next frame. */
struct list run_vacancies(const struct actors *actors, const struct run *run);
/* From the nearest player to its nearest member, or while it has none, to its place. */
double run_distance_m(const struct actors *actors, const struct run *run);
/* Within this distance of a player a run needs its NPCs, and past the other it does not. */
double runs_wake_m(const struct rules *rules);
double runs_leave_m(const struct rules *rules);

/* On every frame: takes in kills, deaths and the game's own outcomes. */
void runs_observe(struct actors *actors);
/* At every decision: ends the runs that are over. */
void runs_advance(struct actors *actors);
/* As an epoch begins. A cast that the game has not kept through a load is sent again. */
void runs_restart(struct actors *actors);

#endif
