/* Writing a story into the text of a config. */
#include "config/config.h"
#include "config/story_edit.h"
#include "director/base/rng.h"
#include "protocol/story_json.h"
#include "tests/support/check.h"

static json_t *story_with(const char *peaks)
{
    return kept(json_loads(
        quoted("{'follows': 'time', 'peaks': %s, 'rests_s': [], 'repeats': false}", peaks), 0,
        NULL));
}

/* Also checks that the result has the story. */
static struct bytes edited_bytes(const char *data, size_t size, const json_t *story)
{
    struct problems problems = {0};
    struct bytes out = story_edit("a.json", (struct bytes){(char *)data, size}, story, &problems);
    if (!out.data)
        FAIL("refused: %s\n%s", ((struct problem *)problems.list.items[0])->text, data);
    struct config *config = config_parse("a.json", out.data, out.size, &problems);
    assert_true(json_equal(kept(story_json_write(config->rules.story)), story));
    config_free(config);
    problems_free(&problems);
    char *copy = memcpy(arena_take(test_arena(), out.size + 1), out.data, out.size);
    free(out.data);
    return (struct bytes){copy, out.size};
}

static const char *edited(const char *text, const json_t *story)
{
    return edited_bytes(text, strlen(text), story).data;
}

static void assert_edit(const char *before, const char *peaks, const char *after)
{
    assert_string_equal(edited(quoted("{'story': {'peaks': %s}}", before), story_with(peaks)),
                        quoted("{'story': {'peaks': %s}}", after));
}

TEST(only_the_numbers_that_differ_are_rewritten)
{
    assert_edit("[ [0,0.30],/* up */[60 , 0.5] ]", "[[0, 0.3], [60, 0.7]]",
                "[ [0,0.30],/* up */[60 , 0.7] ]");
    assert_edit("[[0, 0.3], [60, 0.5]]", "[[0, 0.3], [30, 1], [60, 0.5], [90, 0]]",
                "[[0, 0.3], [30, 1], [60, 0.5], [90, 0]]");
    assert_edit("[[0, 0.3], [30, 1], [60, 0.5], [90, 0]]", "[[30, 1]]", "[[30, 1]]");
}

TEST(a_point_stays_beside_its_comment)
{
    const char *before = "[\n  [0, 0.3], // calm\n  [30, 0.4],\n  [60, 0.9] // the boss\n]";
    assert_edit(before, "[[0, 0.3], [65, 0.8]]",
                "[\n  [0, 0.3], // calm\n  [65, 0.8] // the boss\n]");
    assert_edit(before, "[[0, 0.3], [30, 0.4], [45, 0], [60, 0.9], [70, 0]]",
                "[\n  [0, 0.3], // calm\n  [30, 0.4],\n  [45, 0],\n  [60, 0.9], // the boss\n"
                "  [70, 0]\n]");
}

TEST(a_new_story_overrules_what_it_would_inherit_and_says_no_more)
{
    assert_string_equal(
        edited(quoted("{\r\n  'extends': 'horde' // mine\r\n}\r\n"), story_with("[[0, 0.5]]")),
        quoted("{\r\n  'extends': 'horde', // mine\r\n  'story': {\r\n"
               "    'peaks': [[0, 0.5]],\r\n    'rests_s': [],\r\n"
               "    'repeats': false\r\n  }\r\n}\r\n"));
    for (const char *const *text =
             (const char *const[]){"{}", "{ // none\n}", "{'story': null}",
                                   "\xef\xbb\xbf{'version': 1,}",
                                   "{'learning': {'target_load': 0.3}, 'extends': 'horde'}", NULL};
         *text; text++)
        edited(quoted("%s", *text), story_with("[[0, 0.5]]"));
}

TEST(a_file_in_utf_16_stays_so)
{
    const char *text = quoted("?{'story': {'peaks': [[0, 0.3]]}} // ?");
    const char *wanted = quoted("?{'story': {'peaks': [[0, 0.25]]}} // ?");
    for (size_t low = 0; low < 2; low++) {
        char files[2][128] = {{0}};
        for (int i = 0; i < 2; i++)
            for (const char *start = i ? wanted : text, *at = start; *at; at++) {
                files[i][2 * (size_t)(at - start) + low] = (char)(*at == '?' ? 0xff : *at);
                files[i][2 * (size_t)(at - start) + !low] = (char)(*at == '?' ? 0xfe : 0);
            }
        struct bytes out = edited_bytes(files[0], 2 * strlen(text), story_with("[[0, 0.25]]"));
        assert_int_equal(out.size, 2 * strlen(wanted));
        assert_memory_equal(out.data, files[1], out.size);
    }
}

static const char *random_gap(struct rng *rng, int *comments)
{
    double draw = rng_between(rng, 0, 10);
    if (draw < 2)
        return quoted(draw < 1 ? "/* <%d> ], ' */" : " // <%d> }, [\n", (*comments)++);
    return draw < 3 ? "\n  " : draw < 6 ? " " : "";
}

/* With no `comments` to count, it is plain JSON. */
static const char *random_points(struct rng *rng, int *comments)
{
    const char *text = "[";
    int count = (int)rng_between(rng, 1, 7);
    for (int i = 0, position = 0; i < count; i++) {
        position += (int)rng_between(rng, 0, 3);
        bool has_comma = i + 1 < count || (comments && rng_between(rng, 0, 4) < 1);
        const char *tokens[] = {"[", quoted("%d", position), ",", position % 2 ? "0.5" : "1",
                                "]", has_comma ? "," : ""};
        for (size_t j = 0; j < COUNT_OF(tokens); j++)
            text = arena_format(test_arena(), "%s%s%s", text, tokens[j],
                                comments ? random_gap(rng, comments) : "");
    }
    return arena_format(test_arena(), "%s]", text);
}

TEST(any_edit_keeps_every_comment_and_all_around_the_story)
{
    struct rng rng = {1};
    const char *head = quoted("// top\n{'limits': {'npcs': 40}, /* 'story': */ 'story': {");
    const char *tail = quoted("},\n'version': 1.0} // end");
    for (int round = 0; round < 400; round++) {
        int comments = 0;
        const char *peaks = random_points(&rng, round % 4 ? &comments : NULL);
        const char *text =
            edited(arena_format(test_arena(), "%s\"peaks\": %s%s", head, peaks, tail),
                   story_with(random_points(&rng, NULL)));
        assert_memory_equal(text, head, strlen(head));
        assert_string_equal(text + strlen(text) - strlen(tail), tail);
        for (int i = 0; i < comments; i++)
            assert_contains(text, quoted("<%d>", i));
        /* What was strict JSON stays so. */
        if (round % 4 == 0)
            assert_non_null(
                kept(json_loads(text + strlen(head) - 1, JSON_DISABLE_EOF_CHECK, NULL)));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_numbers_that_differ_are_rewritten),
        cmocka_unit_test(a_point_stays_beside_its_comment),
        cmocka_unit_test(a_new_story_overrules_what_it_would_inherit_and_says_no_more),
        cmocka_unit_test(a_file_in_utf_16_stays_so),
        cmocka_unit_test(any_edit_keeps_every_comment_and_all_around_the_story),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
