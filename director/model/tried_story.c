#include "director/model/tried_story.h"

#include <stdlib.h>

#define OWNER struct config_value
static const struct field point_fields[] = {
    FIELD("position", span.low, FIELD_REAL),
    FIELD("value", span.high, FIELD_REAL),
    {0},
};
static const struct record point_record = {sizeof(OWNER), point_fields};
#undef OWNER

#define OWNER struct tried_story
static const struct field tried_story_fields[] = {
    FIELD("follows", follows, FIELD_TEXT),
    FIELD_OF("peaks", story.peaks, FIELD_LIST, point_record),
    FIELD_OF("rests_s", story.rests_s, FIELD_LIST, point_record),
    FIELD("repeats", story.repeats, FIELD_BOOL),
    {0},
};
const struct record tried_story_record = {sizeof(OWNER), tried_story_fields};
#undef OWNER

static void copy_points(struct list *copy, const struct list *points)
{
    FOR_EACH (const struct config_value, point, points)
        ((struct config_value *)list_add(copy, sizeof *point))->span = point->span;
}

void tried_story_set(struct tried_story *tried, const struct story *story)
{
    record_clear(&tried_story_record, tried);
    free(tried->rules);
    *tried = (struct tried_story){0};
    if (!story)
        return;
    TEXT_SET(tried->follows, story->follows);
    copy_points(&tried->story.peaks, &story->peaks);
    copy_points(&tried->story.rests_s, &story->rests_s);
    tried->story.repeats = story->repeats;
}

const struct rules *tried_story_rules(struct tried_story *tried, const struct rules *rules)
{
    if (!tried->story.peaks.count)
        return rules;
    tried->story.entry = (struct entry){"story", "story"};
    tried->story.follows = tried->follows;
    tried->rules = alloc_resize(tried->rules, sizeof *tried->rules);
    *tried->rules = *rules;
    tried->rules->story = &tried->story;
    return tried->rules;
}
