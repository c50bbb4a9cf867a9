#include "sim/preview.h"

#include <stdlib.h>

#include "config/bind.h"
#include "json/json_out.h"
#include "sim/games.h"
#include "sim/trial.h"

enum { GAMES_MAX = 4, FPS = 10 };

/* These bound the work: each skill plays for at most 40 minutes, in one game or in several. */
static const double PLAY_MAX_S = 2400, GAME_MIN_S = 300;
/* A story that follows a value says nothing of how long it lasts. */
static const double SWEEP_S = 1200;
static const char SWEPT_TIME[] = "story_position";
static const char *const skill_names[] = {"novice", "average", "expert", NULL};

/* One game goes from one position in the story to another, at an even pace. */
struct course {
    double from, to, length_s;
    bool is_swept; /* the game gives the position as a value */
};

static double position_of(const json_t *points, size_t index)
{
    return json_number_value(json_array_get(json_array_get(points, index), 0));
}

static struct course course_of(const json_t *story)
{
    const json_t *peaks = json_object_get(story, "peaks");
    const json_t *rests = json_object_get(story, "rests_s");
    double last = position_of(peaks, json_array_size(peaks) - 1);
    if (json_array_size(rests))
        last = greater(last, position_of(rests, json_array_size(rests) - 1));
    if (!text_equal(json_get_text(story, "follows"), "time"))
        return (struct course){position_of(peaks, 0), last, SWEEP_S, true};
    last = greater(last, GAME_MIN_S);
    return (struct course){0, last, lesser(last, PLAY_MAX_S), last > PLAY_MAX_S};
}

/* On open ground, since a mesh would take longer to load than the games take to play. */
static struct config *config_with(const json_t *effective, const json_t *story,
                                  const struct course *course, struct problems *problems)
{
    json_t *over = json_pack("{sos{sn}}", "story", json_deep_copy(story), "map", "mesh");
    if (course->is_swept && text_equal(json_get_text(story, "follows"), "time"))
        json_put_text(json_object_get(over, "story"), "follows", SWEPT_TIME);
    json_t *merged = json_merged(effective, over);
    char *text = json_dumps(merged, JSON_COMPACT);
    struct config *config = config_parse("the preview", text, strlen(text), problems);
    free(text);
    json_decref(merged);
    json_decref(over);
    return config;
}

static struct game_params *game_for(const struct rules *rules, const struct course *course,
                                    struct problems *problems)
{
    struct arena arena = {0};
    struct list names = {0};
    games_implied(rules, &arena, &names);
    json_t *values = json_object();
    if (course->is_swept)
        json_put(values, rules->story->follows,
                 json_pack("[[ff][ff]]", 0.0, course->from, course->length_s, course->to));
    struct game_params *params = games_load(&names, values, problems);
    json_decref(values);
    arena_free(&arena);
    return params;
}

static json_t *write_fights(const json_t *fights, const struct course *course)
{
    json_t *out = json_array();
    for (size_t i = 0; i < json_array_size(fights); i++) {
        const json_t *fight = json_array_get(fights, i);
        double share = json_get_number(fight, "begin_s") / course->length_s;
        json_t *brief = json_object();
        json_put_number(brief, "position", course->from + share * (course->to - course->from));
        json_put_number(brief, "wanted", json_get_number(fight, "wanted"));
        json_put_number(brief, "peak", json_get_number(fight, "peak"));
        json_put_text(brief, "outcome", json_get_text(fight, "outcome"));
        json_array_append_new(out, brief);
    }
    return out;
}

static json_t *play_as(const char *skill, struct trial trial, const struct course *course)
{
    trial.setup.skills[0] = entry_find(&trial.setup.params->skills, skill);
    struct trial_result result = trial_run(&trial);
    json_t *out = json_object();
    json_put_text(out, "skill", skill);
    json_put_number(out, "fidelity", fidelity_share(&result.fidelity));
    json_put_number(out, "missing", result.fidelity.missing);
    json_put(out, "fights", write_fights(result.fights, course));
    trial_result_free(&result);
    return out;
}

static json_t *play_all(const struct config *config, const struct game_params *params,
                        const struct course *course)
{
    struct trial trial = {
        .setup = {.config = config, .params = params, .players = 1, .difficulty = 1},
        .first_seed = 1,
        .seeds = (int)lesser(PLAY_MAX_S / course->length_s, GAMES_MAX),
        .minutes = course->length_s / 60,
        .fps = FPS};
    json_t *players = json_array();
    for (const char *const *skill = skill_names; *skill; skill++)
        if (entry_find(&params->skills, *skill))
            json_array_append_new(players, play_as(*skill, trial, course));
    json_t *reply = json_object();
    json_put_number(reply, "from", course->from);
    json_put_number(reply, "to", course->to);
    json_put_number(reply, "length_s", course->length_s);
    json_put_number(reply, "games", trial.seeds);
    json_put(reply, "players", players);
    return reply;
}

json_t *preview_story(const json_t *effective, const json_t *story, struct problems *problems)
{
    struct course course = course_of(story);
    struct config *config = config_with(effective, story, &course, problems);
    struct game_params *params = config ? game_for(&config->rules, &course, problems) : NULL;
    json_t *reply = params ? play_all(config, params, &course) : NULL;
    game_params_free(params);
    config_free(config);
    return reply;
}
