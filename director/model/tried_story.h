/* The story that an override gives one world, in place of the config's. */
#ifndef DIRECTOR_MODEL_TRIED_STORY_H
#define DIRECTOR_MODEL_TRIED_STORY_H

#include "director/base/record.h"
#include "director/base/text.h"
#include "director/rules/rules.h"

struct tried_story {
    char follows[NAME_SIZE];
    struct story story;  /* it has no peaks while none is tried */
    struct rules *rules; /* the config's with this story, which own nothing; not stored */
};

extern const struct record tried_story_record;

/* Copies the story; NULL forgets the one before. */
void tried_story_set(struct tried_story *tried, const struct story *story);
/* The rules with this story in them, or `rules` if none is tried. They last until the next call. */
const struct rules *tried_story_rules(struct tried_story *tried, const struct rules *rules);

#endif
