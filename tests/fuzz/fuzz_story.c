/* Saving a story. The first line is the request, and the rest is the config file that it edits. */
#include "config/source.h"
#include "config/story_edit.h"
#include "protocol/story_json.h"
#include "tests/fuzz/fuzz.h"

static json_t *all_but_story(struct bytes file)
{
    struct problems problems = {0};
    struct source *source = source_parse("fuzz.json", file.data, file.size, &problems);
    json_t *rest = json_copy(source->json);
    json_object_del(rest, "story");
    source_free(source);
    problems_free(&problems);
    return rest;
}

static void check_edit(struct bytes file, struct bytes edited, const json_t *story)
{
    struct problems problems = {0};
    struct config *config = config_parse("fuzz.json", edited.data, edited.size, &problems);
    fuzz_require(config && config->rules.story, "an edited config is sound, and has a story");
    json_t *in_force = story_json_write(config->rules.story);
    fuzz_require(json_equal(in_force, story), "its story is the one that was saved");
    json_t *before = all_but_story(file);
    json_t *after = all_but_story(edited);
    fuzz_require(json_equal(before, after), "nothing else in it has changed");
    json_decref(before);
    json_decref(after);
    json_decref(in_force);
    config_free(config);
    problems_free(&problems);
}

static void save(struct bytes file, const json_t *story)
{
    struct problems problems = {0};
    struct bytes edited = story_edit("fuzz.json", file, story, &problems);
    fuzz_require(!edited.data == (problems.errors > 0), "a refusal says why");
    if (edited.data)
        check_edit(file, edited, story);
    free(edited.data);
    problems_free(&problems);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *body;
    size_t length;
    if (!fuzz_next_line(&data, &size, &body, &length) ||
        fuzz_names_a_path((const char *)data, size))
        return 0;
    struct arena arena = {0};
    struct request request;
    struct fault fault = {0};
    if (request_read(REQUEST_STORY, body, length, &arena, &request, &fault)) {
        json_t *story = story_json_write(request.story);
        struct bytes file = {memcpy(alloc_zeroed(size + 1), data, size), size};
        save(file, story);
        free(file.data);
        json_decref(story);
    } else {
        fuzz_require(fault.message[0], "a refusal says why");
    }
    arena_free(&arena);
    return 0;
}
