/* Spawns that fail one after another, kept for the operator. Nothing is decided from it. */
#ifndef DIRECTOR_MODEL_FAILURE_STREAK_H
#define DIRECTOR_MODEL_FAILURE_STREAK_H

#include "director/model/actors.h"

struct failure_streak {
    char spawner[WORD_SIZE];
    int failures;           /* NPCs or items */
    char reason[NAME_SIZE]; /* of the last */
    double failed_s;
};

extern const struct record failure_streak_record;

void streaks_note_failure(struct actors *actors, const char *spawner, const char *reason);
/* Ends the spawner's streak, and those of others that have not tried again for a while. */
void streaks_note_success(struct actors *actors, const char *spawner);
/* Whether so many have failed in a row that someone should look into it. */
bool streaks_are_alarming(const struct actors *actors);

#endif
