#include "ctl/simulate/game_flags.h"

#include "director/rules/height.h"
#include "sim/values.h"

/* Reads numbers such as "0:0.2:1" as points that are spread evenly over the game. */
static json_t *read_curve(const char **text, double length_s)
{
    size_t size = strcspn(*text, ",");
    int steps = 0;
    for (size_t i = 0; i < size; i++)
        steps += (*text)[i] == ':';
    json_t *points = json_array();
    for (int step = 0; step <= steps; step++) {
        const char *start = *text + (step > 0);
        char *end;
        double number = strtod(start, &end);
        if (end == start || !(fabs(number) <= NO_BOUND) ||
            !strchr(step < steps ? ":" : ",", *end)) {
            json_decref(points);
            return NULL;
        }
        json_array_append_new(points,
                              json_pack("[ff]", step ? length_s * step / steps : 0, number));
        *text = end;
    }
    return points;
}

static bool read_values(const char *text, double length_s, json_t *values)
{
    do {
        size_t size = strcspn(text, "=,");
        const char *name = text;
        if (!size || text[size] != '=')
            return false;
        text += size + 1;
        if (json_object_setn_new(values, name, size, read_curve(&text, length_s)) != 0)
            return false;
    } while (*text++);
    return true;
}

/* Left alone, such a story would stand still, and only its beginning would be tried. */
static void sweep_story(const struct story *story, double length_s, json_t *values)
{
    const struct config_value *first = story->peaks.items[0];
    const struct config_value *last = story->peaks.items[story->peaks.count - 1];
    json_put(values, story->follows,
             json_pack("[[ff][ff]]", 0.0, first->span.low, length_s, last->span.low));
    ctl_fail(
        "the story follows \"%s\", which the game does not give; playing with --value %s=%g:%g",
        story->follows, story->follows, first->span.low, last->span.low);
}

static struct game_params *load(const struct ctl *ctl, const struct rules *rules, json_t *values)
{
    struct arena arena = {0};
    struct list names = {0};
    struct list given = {0};
    games_split(ctl_flag(ctl, "game"), &arena, &given);
    if (!given.count || !text_equal(given.items[0], STANDARD_GAME))
        games_implied(rules, &arena, &names);
    games_split(ctl_flag(ctl, "game"), &arena, &names);
    struct problems problems = {0};
    struct game_params *params = games_load(&names, values, &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    arena_free(&arena);
    return params;
}

int game_flags_load(const struct ctl *ctl, const struct rules *rules, double length_s,
                    struct game_params **params)
{
    const char *text = ctl_flag(ctl, "value");
    json_t *values = json_object();
    if (text && !read_values(text, length_s, values)) {
        json_decref(values);
        return ctl_misuse(ctl, "--value takes a list such as progress=0:1,wealth=50, not \"%s\"",
                          text);
    }
    *params = load(ctl, rules, values);
    const struct story *story = height_story(rules);
    if (*params && story && !story_follows_time(story) &&
        !sim_gives_value(*params, rules, story->follows)) {
        sweep_story(story, length_s, values);
        game_params_free(*params);
        *params = load(ctl, rules, values);
    }
    json_decref(values);
    return *params ? 0 : EXIT_FAILURE;
}
