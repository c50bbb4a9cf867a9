#include "tests/support/edit.h"

#include "config/config.h"

json_t *edit_parse(const char *text)
{
    json_error_t error;
    json_t *json = json_loads(quoted("%s", text), JSON_DECODE_ANY, &error);
    if (!json)
        FAIL("%s in %s", error.text, text);
    return kept(json);
}

const char *edit_text(const json_t *config)
{
    char *dumped = json_dumps(config, JSON_OUT_FLAGS);
    const char *text = arena_text(test_arena(), dumped);
    free(dumped);
    return text;
}

json_t *edit_preset(const char *name)
{
    struct problems problems = {0};
    struct config *config = config_load(name, &problems);
    problems_print(&problems, stderr);
    assert_int_equal(problems.list.count, 0);
    problems_free(&problems);
    if (!config)
        FAIL("%s is refused", name);
    json_t *effective = kept(json_deep_copy(config->effective));
    config_free(config);
    return effective;
}

const char *problems_in(const char *data, size_t size, bool valid)
{
    struct problems problems = {0};
    struct config *config = config_parse("my.json", data, size, &problems);
    const char *lines = "";
    FOR_EACH (const struct problem, problem, &problems.list) {
        char line[2 * sizeof *problem];
        problem_describe(problem, line, sizeof line);
        lines = arena_format(test_arena(), "%s%s\n", lines, line);
    }
    if ((config != NULL) != valid)
        FAIL("%.600s is %s: %s", data, valid ? "refused" : "taken", lines);
    config_free(config);
    problems_free(&problems);
    return lines;
}

void edit_set(json_t *config, const char *key, const char *value)
{
    for (const char *dot; (dot = strchr(key, '.')); key = dot + 1) {
        const char *name = arena_format(test_arena(), "%.*s", (int)(dot - key), key);
        if (!json_is_object(json_object_get(config, name)))
            json_put(config, name, json_object());
        config = json_object_get(config, name);
    }
    json_object_set(config, key, edit_parse(value));
}
