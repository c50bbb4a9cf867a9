/* Keys under their earlier names, on a schema of this test's own. */
#include "config/bind.h"
#include "config/config.h"
#include "config/json_schema.h"
#include "config/key_path.h"
#include "config/origins.h"
#include "config/source.h"
#include "tests/support/check.h"

struct guard {
    struct entry entry;
    double sight_m;
};

struct camp {
    struct entry entry;
    struct list guards, reserves;
};

#define OWNER struct guard
static const struct key guard_keys[] = {
    KEY("sight_m", sight_m, KEY_NUMBER, "How far it sees.", .max = 100, .required = true,
        .alias = "range"),
    {0},
};
static const struct schema guard_schema = {
    .size = sizeof(OWNER), .keys = guard_keys, .extendable = true};
#undef OWNER

#define OWNER struct camp
static const struct key camp_keys[] = {
    KEY("guards", guards, KEY_SECTION, "Who is on watch.", .shape = SHAPE_MAP,
        .schema = &guard_schema, .alias = "sentries"),
    LIST_OF("reserves", reserves, guard_schema, "Who is not."),
    {0},
};
static const struct schema camp_schema = {
    .size = sizeof(OWNER), .keys = camp_keys, .extendable = true};
#undef OWNER

struct reading {
    struct camp camp;
    json_t *effective, *origins;
    char problem[4 * MESSAGE_SIZE]; /* the first */
};

/* Reads child.json, laid over base.json. */
static struct reading read_camp(const char *child, const char *base)
{
    struct reading reading = {0};
    struct problems problems = {0};
    struct config config = {.name = "child.json"};
    list_push(&config.sources,
              source_parse("child.json", quoted("%s", child), strlen(child), &problems));
    list_push(&config.sources,
              source_parse("base.json", quoted("%s", base), strlen(base), &problems));
    json_t *merged = kept(config_merge(&camp_schema, &config.sources, &problems));
    struct binder binder = {.arena = test_arena(), .problems = &problems};
    config.effective = kept(bind_section(&binder, &camp_schema, merged, &reading.camp, ""));
    reading.effective = config.effective;
    sources_locate(&config.sources, &problems);
    if (problems.errors)
        problem_describe(problems.list.items[0], reading.problem, sizeof reading.problem);
    else
        reading.origins = kept(config_origins(&config));
    FOR_EACH (struct source, source, &config.sources)
        source_free(source);
    list_release(&config.sources);
    problems_free(&problems);
    return reading;
}

static double sight_of(const struct reading *reading, const char *name)
{
    assert_string_equal(reading->problem, "");
    return ((const struct guard *)entry_find(&reading->camp.guards, name))->sight_m;
}

TEST(an_earlier_name_is_read_at_any_depth_and_shown_as_the_present_one)
{
    struct reading reading =
        read_camp("{'sentries': {'range': {'range': 5}}, 'reserves': [{'range': 6}]}", "{}");
    assert_near(sight_of(&reading, "range"), 5, 0);
    assert_near(number_at(reading.effective, "guards.range.sight_m"), 5, 0);
    assert_near(number_at(reading.effective, "reserves.0.sight_m"), 6, 0);
}

TEST(what_extends_wins_whichever_name_each_side_uses)
{
    struct reading reading =
        read_camp("{'sentries': {'a': {'range': 1}, 'b': {'sight_m': 2}, 'c': {'extends': 'b', "
                  "'range': 3}, 'd': {'extends': 'a'}}}",
                  "{'guards': {'a': {'sight_m': 10}, 'b': {'range': 20}, 'e': {'range': 50}}}");
    assert_near(sight_of(&reading, "a"), 1, 0);
    assert_near(sight_of(&reading, "b"), 2, 0);
    assert_near(sight_of(&reading, "c"), 3, 0);
    assert_near(sight_of(&reading, "d"), 1, 0);
    assert_near(sight_of(&reading, "e"), 50, 0);
    reading = read_camp("{'sentries': null}", "{'guards': {'a': {'sight_m': 10}}}");
    assert_int_equal(reading.camp.guards.count, 0);
}

TEST(both_names_in_one_object_are_an_error)
{
    struct reading reading = read_camp("{}", "{'guards': {'a': {'sight_m': 1,\n'range': 2}}}");
    assert_contains(reading.problem,
                    "base.json:2: guards.a.range: is the earlier name of \"sight_m\"");
}

TEST(errors_and_origins_give_the_line_of_the_earlier_name)
{
    struct reading reading = read_camp("{'sentries': {'a': {\n\n'range': 500}}}", "{}");
    assert_contains(reading.problem, "child.json:3: guards.a.sight_m");
    reading = read_camp("{'reserves': [],\n'sentries': {'a': {\n'range': 5}}}", "{}");
    assert_string_equal(text_at(reading.origins, "values.0.key"), "guards.a.sight_m");
    assert_near(number_at(reading.origins, "values.0.line"), 3, 0);
}

TEST(a_path_may_use_earlier_names)
{
    struct reading reading =
        read_camp("{'guards': {'a': {'sight_m': 5}}, 'reserves': [{'range': 6}]}", "{}");
    struct key_found found =
        key_follow_in(&camp_schema, reading.effective, "sentries.a.range", test_arena());
    assert_near(json_number_value(found.value), 5, 0);
    assert_string_equal(found.path, "guards.a.sight_m");
    found = key_follow_in(&camp_schema, reading.effective, "reserves[0].range", test_arena());
    assert_string_equal(found.path, "reserves[0].sight_m");
}

TEST(the_json_schema_takes_either_name)
{
    json_t *schema = kept(json_schema_of(&camp_schema));
    json_t *reserve = json_at(schema, "properties.reserves.items");
    assert_true(json_is_true(json_at(schema, "properties.sentries.deprecated")));
    assert_near(number_at(reserve, "properties.range.allOf.0.maximum"), 100, 0);
    assert_null(json_at(reserve, "allOf.0.else.required"));
    assert_string_equal(text_at(reserve, "allOf.0.else.allOf.0.anyOf.1.required.0"), "range");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_earlier_name_is_read_at_any_depth_and_shown_as_the_present_one),
        cmocka_unit_test(what_extends_wins_whichever_name_each_side_uses),
        cmocka_unit_test(both_names_in_one_object_are_an_error),
        cmocka_unit_test(errors_and_origins_give_the_line_of_the_earlier_name),
        cmocka_unit_test(a_path_may_use_earlier_names),
        cmocka_unit_test(the_json_schema_takes_either_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
