/*
 * The life of a run, whichever spawner began it: it begins, comes about, and ends with an
 * outcome. Cues tell the game of both ends.
 */
#ifndef DIRECTOR_STAGING_RUNS_H
#define DIRECTOR_STAGING_RUNS_H

#include "director/arbiter/spawner.h"

/* What a run begins with. */
struct billing {
    const char *label;
    enum run_kind kind;
    const struct group *group;
    const struct player *player;  /* whom it is for; NULL for the whole group */
    const struct location *place; /* may be NULL */
    const struct list *cast;      /* of struct part; may be NULL */
    double stay_s;
};

/* An empty encounter id in the claim is given a new one. */
struct run *run_begin(struct actors *actors, const struct claim *claim,
                      const struct billing *billing);
/* The run that a granted bid has added to, which begins now unless it is under way. */
struct run *run_of_bid(const struct bid *bid, struct billing billing);
/* Frees the run. One that never came about leaves no trace in the history. */
void run_end(struct actors *actors, struct run *run, const char *outcome);
/* A cue about an encounter. */
struct command *run_cue(struct actors *actors, const char *name, const struct billing *billing);

/* Enters the run in the history, unless it is there already. */
void run_count(struct actors *actors, struct run *run);
bool run_is_of_group(const struct run *run, const struct group *group);

/* Takes the game's own word for an outcome. */
void runs_hear_of_ending(struct actors *actors, const struct news *news);
/* Whether the news is that the game has ended the run with this id. */
bool run_was_ended_by_game(const struct news *news, const char *encounter);

#endif
