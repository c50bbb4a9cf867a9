#include "director/rules/story.h"

#include "director/rules/rules.h"

static void check_points(const struct list *points, double most, const char *what,
                         struct findings *findings)
{
    double last = -NO_BOUND;
    FOR_EACH (const struct config_value, point, points) {
        if (!findings_trust(findings, &point->entry, NULL))
            continue;
        if (point->span.low < last)
            findings_error(findings, &point->entry, NULL,
                           "lies at %g, before the point ahead of it in the list, at %g",
                           point->span.low, last);
        if (point->span.high < 0 || point->span.high > most)
            findings_error(findings, &point->entry, NULL,
                           "has %s of %g, which must be from 0 to %g", what, point->span.high,
                           most);
        last = point->span.low;
    }
}

static void check_story(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct story *story = section;
    check_points(&story->peaks, 1, "an intensity", findings);
    check_points(&story->rests_s, DAY_S, "a rest", findings);
}

#define OWNER struct story
static const struct key story_keys[] = {
    KEY("follows", follows, KEY_NAME,
        "What moves the story on: time, which is the seconds that the world has been played, or "
        "the name of a value in the frames.",
        .fallback = "\"time\""),
    KEY("peaks", peaks, KEY_PAIR,
        "Points [position, intensity], joined by lines. A fight that begins at a position should "
        "peak at that intensity.",
        .shape = SHAPE_LIST, .min = -NO_BOUND, .max = NO_BOUND, .required = true),
    KEY("rests_s", rests_s, KEY_PAIR,
        "Points [position, seconds]: the quiet after a fight that begins there, within the bounds "
        "of the phases between fights.",
        .shape = SHAPE_LIST, .min = -NO_BOUND, .max = NO_BOUND),
    FLAG("repeats", repeats, false,
         "Whether the story starts over past its last point. Otherwise it stays level."),
    {0},
};
const struct schema story_schema = {
    .size = sizeof(OWNER), .keys = story_keys, .check = check_story};
#undef OWNER

bool story_follows_time(const struct story *story)
{
    return text_equal(story->follows, "time");
}

static double last_position(const struct list *points)
{
    return points->count ? ((const struct config_value *)points->items[points->count - 1])->span.low
                         : 0;
}

/* Both curves start over together, at the last point of either. */
static double within_story(const struct story *story, double position)
{
    double length = greater(last_position(&story->peaks), last_position(&story->rests_s));
    if (!story->repeats || length <= 0 || position <= length)
        return position;
    return position - floor(position / length) * length;
}

double story_peak_at(const struct story *story, double position)
{
    return curve_weight(&story->peaks, within_story(story, position));
}

double story_rest_at(const struct story *story, double position)
{
    return story->rests_s.count ? curve_weight(&story->rests_s, within_story(story, position)) : 0;
}
