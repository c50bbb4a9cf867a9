/* The story: how high the designer wants fights to peak, and how long the quiet after them lasts.
 */
#ifndef DIRECTOR_RULES_STORY_H
#define DIRECTOR_RULES_STORY_H

#include "director/base/schema.h"

struct story {
    struct entry entry;
    const char *follows;
    struct list peaks, rests_s; /* points [position, value] */
    bool repeats;
};

extern const struct schema story_schema;

/* True if the position is the seconds played, and not a value that the game sends. */
bool story_follows_time(const struct story *story);
double story_peak_at(const struct story *story, double position);
/* 0 if the story has no rests_s. */
double story_rest_at(const struct story *story, double position);

#endif
