#include "protocol/story_json.h"

#include "config/bind.h"
#include "json/json_out.h"

enum { POINTS_MAX = 1000 };

/* A story holds lists of pairs, so `depth` bounds what is built from a request. */
static json_t *read_json(struct reader *reader, int depth)
{
    json_t *json = NULL;
    if (depth > 0 && reader_enter_array(reader)) {
        json = json_array();
        while (reader_item(reader))
            if (json_array_size(json) > POINTS_MAX)
                reader_value(reader);
            else
                json_array_append_new(json, read_json(reader, depth - 1));
        return json;
    }
    struct token token = reader_value(reader);
    if (token.kind == TOKEN_STRING)
        return json_text(token.text);
    if (token.kind == TOKEN_BOOL)
        return json_boolean(token.number != 0);
    if (token.kind == TOKEN_NUMBER && isfinite(token.number))
        return json_real(token.number);
    return token.kind == TOKEN_OBJECT && token.length == 0 ? json_array() /* as Lua writes one */
                                                           : json_null();
}

static void refuse_first_error(const struct problems *problems, const char *code,
                               struct fault *fault)
{
    FOR_EACH (const struct problem, problem, &problems->list)
        if (problem->is_error)
            fault_set(fault, STATUS_BAD_REQUEST, code, problem->path, "%s: %s", problem->path,
                      problem->text);
}

const struct story *story_json_read(struct reader *reader, const char *code, struct fault *fault)
{
    if (!reader_enter_object(reader)) {
        reader_value(reader);
        fault_set(fault, STATUS_BAD_REQUEST, code, "story", "story must be an object");
        return NULL;
    }
    json_t *json = json_object();
    for (const char *key = reader_key(reader); key; key = reader_key(reader))
        json_object_set_new(json, key, read_json(reader, 2));
    struct story *story = arena_take(reader->arena, sizeof *story);
    struct problems problems = {0};
    struct binder binder = {.arena = reader->arena, .problems = &problems};
    json_t *effective = bind_section(&binder, &story_schema, json, story, "story");
    bind_finish(&binder, &(struct rules){0}); /* a story refers to nothing in a config */
    if (story->peaks.count > POINTS_MAX || story->rests_s.count > POINTS_MAX)
        problems_add(&problems, true, "story", "may have %d points in each list", POINTS_MAX);
    story->follows = arena_text(reader->arena, story->follows ? story->follows : "");
    if (!reader->error)
        refuse_first_error(&problems, code, fault);
    bool is_sound = !problems.errors;
    problems_free(&problems);
    json_decref(effective);
    json_decref(json);
    return is_sound ? story : NULL;
}

static json_t *write_points(const struct list *points)
{
    json_t *out = json_array();
    FOR_EACH (const struct config_value, point, points)
        json_array_append_new(
            out, json_pack("[oo]", json_rounded(point->span.low), json_rounded(point->span.high)));
    return out;
}

json_t *story_json_write(const struct story *story)
{
    return json_pack("{sosososb}", "follows", json_text(story->follows), "peaks",
                     write_points(&story->peaks), "rests_s", write_points(&story->rests_s),
                     "repeats", story->repeats);
}
