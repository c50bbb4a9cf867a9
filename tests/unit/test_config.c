/* Reading a config: defaults, extends, files as people save them, and errors that name the cause.
 */
#include "codec/embedded.h"
#include "tests/support/process.h"
#include "tests/support/stage.h"

static const char *problems_in(const char *data, size_t size, bool valid)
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
        FAIL("%s is %s: %s", data, valid ? "refused" : "taken", lines);
    config_free(config);
    problems_free(&problems);
    return lines;
}

static const char *over_city(const char *keys, bool valid)
{
    const char *text = quoted("{'extends': 'city',\n%s}", keys);
    return problems_in(text, strlen(text), valid);
}

static json_t *effective_of(const char *name)
{
    struct problems problems = {0};
    struct config *config = config_load(name, &problems);
    problems_print(&problems, stderr);
    assert_int_equal(problems.list.count, 0);
    problems_free(&problems);
    if (!config)
        FAIL("%s is refused", name);
    json_t *effective = kept(json_incref(config->effective));
    config_free(config);
    return effective;
}

TEST(every_preset_loads_with_no_warning_and_its_effective_config_means_the_same)
{
    for (const struct embedded *preset = embedded_presets; preset->name; preset++) {
        json_t *effective =
            effective_of(quoted("%.*s", (int)strcspn(preset->name, "."), preset->name));
        const char *path = temp_path("effective.json");
        json_dump_file(effective, path, JSON_OUT_FLAGS);
        assert_true(json_equal(effective_of(path), effective));
    }
}

TEST(the_shared_city_loads_unchanged)
{
    assert_int_equal(number_at(effective_of(shared_path("city.json")), "limits.types_in_combat"),
                     3);
}

TEST(a_config_with_no_spawners_has_none_of_the_citys_content)
{
    struct stage *stage = stage_new("{}");
    stage_run(stage, 200);
    assert_int_equal(stage->config->rules.archetypes.count, 0);
    assert_int_equal(stage_count(stage, "type=spawn"), 0);
    assert_string_equal(text_at(stage_verdict(stage, "flashpoint", "off"), "key"),
                        "spawners.flashpoint");
}

TEST(an_archetype_inherits_through_a_chain_in_any_order)
{
    json_t *effective =
        config_of("{'extends': 'city', 'archetypes': {'a': {'extends': 'z', 'threat': 9},"
                  "'z': {'extends': 'marksman'}}}")
            ->effective;
    assert_int_equal(number_at(effective, "archetypes.a.threat"), 9);
    assert_int_equal(number_at(effective, "archetypes.a.max_alive"), 2);
    assert_string_equal(text_at(effective, "archetypes.a.faction"), "police");
}

TEST(a_config_extends_a_file_beside_it_and_errors_name_the_file_at_fault)
{
    const char *base =
        temp_file("base.json", quoted("{'extends': 'city',\n'limits': {'npcs': 90}}"));
    const char *top =
        temp_file("top.json", quoted("{'extends': '%s', 'limits': {'types_in_combat': null}}",
                                     strrchr(base, '/') + 1));
    assert_int_equal(number_at(effective_of(top), "limits.npcs"), 90);
    assert_int_equal(number_at(effective_of(top), "limits.types_in_combat"), 4);
    write_text(base, quoted("{'extends': 'city',\n'limits': {'npcs': 'many'}}"));
    assert_contains(RUN_CTL("check", top).err, "base.json:2: limits.npcs: must be a number");
    write_text(base, quoted("{'extends': '%s'}", top));
    assert_contains(RUN_CTL("check", top).err, "cycle");
}

TEST(comments_trailing_commas_and_what_editors_add_change_nothing)
{
    const char *text =
        "\xef\xbb\xbf{ // \"a\" comment\r\n/* another,\r\n */ \"limits\": {\"npcs\": 5.0,},\r\n"
        "\"regions\": {\"a//b\": {\"polygon\": [[0,0,0], [1,0,0], [1,0,1],],},},}\r\n";
    char wide[2][512] = {"\xff\xfe", "\xfe\xff"};
    size_t length = strlen(text + 3);
    for (size_t i = 0; i < length; i++)
        wide[0][2 + 2 * i] = wide[1][3 + 2 * i] = text[3 + i];
    assert_string_equal(problems_in(text, strlen(text), true), "");
    assert_string_equal(problems_in(wide[0], 2 + 2 * length, true), "");
    assert_string_equal(problems_in(wide[1], 2 + 2 * length, true), "");
}

TEST(each_error_names_its_line_its_key_and_its_cause)
{
    const char *const cases[][2] = {
        {"'limit': {}", "my.json:2: limit: unknown key; did you mean \"limits\"?"},
        {"'limits': {\n'npcs': 2.5}", "my.json:3: limits.npcs: 2.5 is not a whole number"},
        {"'limits': {'npcs': '5'}", "no quotes"},
        {"'limits': {'npcs': 1, 'npcs': 2}", "my.json:2: a duplicate key"},
        {"'pacing': {'threat': 1,5}", "my.json:2: a decimal comma"},
        {"\xe2\x80\x9climits\xe2\x80\x9d: {}", "curly quotes"},
        {"'limits': {} 'arc': {}", "a comma is missing"},
        {"/* open", "never closed"},
        {"'version': 2", "version: 2 is out of range"},
        {"'factions': {'gang': {'stance': 'hostil'}}", "did you mean \"hostile\"?"},
        {"'archetypes': {'x': {'threat': 1}}", "archetypes.x.faction: is required"},
        {"'archetypes': {'x': {'extends': 'y'}, 'y': {'extends': 'x'}}", "cycle"},
        {"'archetypes': {'x': {'extends': 'thog'}}", "did you mean \"thug\"?"},
        {"'spawners': {'ambiant': {}}", "did you mean \"ambient\"?"},
        {"'spawners': {'ambient': {'encounters': {'ambush': {'roster': ['thug',\n'brut']}}}}",
         "my.json:3: spawners.ambient.encounters.ambush.roster[1]: \"brut\" is not in archetypes; "
         "did you"},
        {"'spawners': {'ambient': {'encounters': {'ambush': {'roster': [{'weight': 2}]}}}}",
         "needs a pick"},
        {"'spawners': {'flashpoint': {'sites': {'docks': {'garrison': {'ogre': 1}}}}}",
         "\"ogre\" is not in archetypes"},
        {"'spawners': {'notoriety': {'levels': []}}", "must not be empty"},
        {"'spawners': {'notoriety': {'lull_s': [9, 3]}}", "inverted"},
        {"'placement': {'min_distance_m': 90}",
         "placement.min_distance_m: 90 is above max_distance_m"},
        {"'considerations': {'a': 'b', 'b': {'all': ['a']}}", "uses itself"},
        {"'considerations': {'a': {'input': 'resource', 'name': 'mana'}}",
         "\"mana\" is not in resources"},
        {"'arc': {'order': ['calm', 'storm']}", "\"storm\" is not in arc.phases"},
        {"'regions': {'r': {'circle': {'center': [1, 5, 2, 5], 'radius_m': 1}}}", "decimal comma"},
        {"'x\\u001b[2J': 1", "x\\x1b[2J"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(over_city(cases[i][0], false), cases[i][1]);
}

TEST(all_errors_come_at_once_in_the_order_of_their_lines)
{
    assert_string_equal(over_city("'zzz': 1,\n'limits': {'npcs': true}", false),
                        "my.json:2: zzz: unknown key\n"
                        "my.json:3: limits.npcs: must be a number, not true\n");
}

TEST(a_rule_that_can_never_fire_draws_a_warning)
{
    assert_contains(
        over_city("'considerations': {'a': {'input': 'threat', 'min': 5, 'max': 1}}", true),
        "never holds");
    assert_contains(over_city("'archetypes': {'brute': {'threat': 99}}", true), "never sent");
    assert_contains(
        over_city(
            "'placement': {'delivery': {'reasoner': 'priority', 'options': ['drop', 'drop']}}",
            true),
        "shadowed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            every_preset_loads_with_no_warning_and_its_effective_config_means_the_same),
        cmocka_unit_test(the_shared_city_loads_unchanged),
        cmocka_unit_test(a_config_with_no_spawners_has_none_of_the_citys_content),
        cmocka_unit_test(an_archetype_inherits_through_a_chain_in_any_order),
        cmocka_unit_test(a_config_extends_a_file_beside_it_and_errors_name_the_file_at_fault),
        cmocka_unit_test(comments_trailing_commas_and_what_editors_add_change_nothing),
        cmocka_unit_test(each_error_names_its_line_its_key_and_its_cause),
        cmocka_unit_test(all_errors_come_at_once_in_the_order_of_their_lines),
        cmocka_unit_test(a_rule_that_can_never_fire_draws_a_warning),
    };
    return cmocka_run_group_tests_name("config", tests, NULL, NULL);
}
