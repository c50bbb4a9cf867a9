/* Reading a config: defaults, extends, files as people save them, and errors that name the cause.
 */
#include "config/key_path.h"
#include "tests/support/edit.h"
#include "tests/support/process.h"
#include "tests/support/scenario.h"
#include "util/embedded.h"

static const char *over_city(const char *keys, bool valid)
{
    const char *text = quoted("{'extends': 'city',\n%s}", keys);
    return problems_in(text, strlen(text), valid);
}

TEST(every_preset_loads_with_no_warning_and_its_effective_config_means_the_same)
{
    for (const struct embedded *preset = embedded_presets; preset->name; preset++) {
        json_t *effective =
            edit_preset(quoted("%.*s", (int)strcspn(preset->name, "."), preset->name));
        const char *path = temp_path("effective.json");
        json_dump_file(effective, path, JSON_OUT_FLAGS);
        assert_true(json_equal(edit_preset(path), effective));
    }
}

TEST(the_shared_city_loads_unchanged)
{
    assert_int_equal(number_at(edit_preset(shared_path("city.json")), "limits.types_in_combat"), 3);
}

TEST(a_config_with_no_spawners_has_none_of_the_citys_content)
{
    struct scenario *scenario = scenario_new("{}");
    scenario_run(scenario, 200);
    assert_int_equal(scenario->config->rules.archetypes.count, 0);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
    assert_string_equal(text_at(scenario_verdict(scenario, "flashpoint", "off"), "key"),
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
    assert_int_equal(number_at(edit_preset(top), "limits.npcs"), 90);
    assert_int_equal(number_at(edit_preset(top), "limits.types_in_combat"), 4);
    write_text(base, quoted("{'extends': 'city',\n'limits': {'npcs': 'many'}}"));
    assert_contains(RUN_CTL("check", top).err, "base.json:2: limits.npcs: must be a plain number");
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
        {"'pacing': {'threat': '1,5'}", "must be a plain number, such as 1.5, not \"1,5\""},
        {"```json", "backticks"},
        {"# a note", "a comment begins with //"},
        {"‘limits’: {}", "single quotes"},
        {"limits: {}", "keys and names go in double quotes"},
        {"'limits': {}}, 'arc': {}", "a closing bracket too many"},
        {"'extend': 'horde'", "did you mean \"extends\"?"},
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

TEST(slips_of_syntax_bad_values_and_clashes_between_keys_all_come_at_once)
{
    const char *lines = over_city("'pacing': {'threat': 1,5, 'grace_s': 2,5},\n"
                                  "“groups”: {}\n"
                                  "'limits': {'npcs': 1, 'npcs': {'a': [1, 2]}, 'nps': 3},\n"
                                  "'placement': {'radius_m': 'far', 'min_distance_m': 90},\n"
                                  "'archetypes': {'cop': {'threat': 'high'}},\n"
                                  "'considerations': {'a': {'input': 'resource', 'name': 'amo'},\n"
                                  "'b': {'input': 'threat', 'min': 5, 'max': 1}}",
                                  false);
    const char *const expected[] = {
        "my.json:2: a decimal comma",
        "my.json:2: a decimal comma",
        "my.json:3: curly quotes",
        "my.json:4: a comma is missing",
        "my.json:4: a duplicate key",
        "my.json:4: limits.nps: unknown key; did you mean \"npcs\"?",
        "my.json:5: placement.min_distance_m: 90 is above max_distance_m",
        "my.json:5: placement.radius_m: must be a plain number",
        "my.json:6: archetypes.cop.threat: must be a plain number", /* and not again for its heirs
                                                                     */
        "my.json:7: considerations.a.name: \"amo\" is not in resources; did you mean \"ammo\"?",
        "my.json:8: considerations.b.min: warning: is above max",
    };
    for (size_t i = 0; i < COUNT_OF(expected); i++, lines = strchr(lines, '\n') + 1)
        if (strncmp(lines, expected[i], strlen(expected[i])) != 0)
            FAIL("expected %s, and found %s", expected[i], lines);
    assert_string_equal(lines, "");
}

TEST(the_daemon_with_n_reports_just_what_check_does)
{
    const char *path = temp_file("bad.json", quoted("{'extends': 'city', 'a': 1,5,\n'arc': 2}"));
    struct finished daemon = RUN_DAEMON("-n", "-c", path);
    assert_int_equal(daemon.status, 1);
    assert_contains(daemon.err, "bad.json:2: arc: must be an object");
    assert_string_equal(daemon.err, RUN_CTL("check", path).err);
    assert_contains(RUN_CTL("check", temp_file("a.json", quoted("{'extends': 'sity'}"))).err,
                    "did you mean \"city\"?");
}

/* Every error must be at the spoilt key, or be a name that is missing from it. */
static void assert_blames_only(const json_t *config, const char *path)
{
    struct problems problems = {0};
    char *text = json_dumps(config, JSON_OUT_FLAGS);
    assert_null(config_parse("my.json", text, strlen(text), &problems));
    free(text);
    FOR_EACH (const struct problem, problem, &problems.list)
        if (problem->is_error && !key_lies_in(path, problem->path) &&
            !strstr(problem->text, "is not in"))
            FAIL("a fault in %s brings \"%s: %s\"", path, problem->path, problem->text);
    problems_free(&problems);
}

static void spoil_each_value(json_t *config, json_t *json, const char *path)
{
    json_t *spoilt = edit_parse("[[true]]");
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        const char *inner = quoted("%s%s%s", path, path[0] ? "." : "", key);
        if (text_equal(key, "rank") || text_equal(key, "cooldown_s") ||
            text_equal(key, "otherwise"))
            continue; /* there are hundreds, all alike */
        spoil_each_value(config, kept(json_incref(value)), inner);
        json_object_set(json, key, json_is_boolean(value) ? spoilt : json_true());
        assert_blames_only(config, inner);
        json_object_set(json, key, value);
    }
    for (size_t i = 0; i < json_array_size(json); i++) {
        value = kept(json_incref(json_array_get(json, i)));
        spoil_each_value(config, value, quoted("%s[%zu]", path, i));
        json_array_set(json, i, json_true());
        assert_blames_only(config, quoted("%s[%zu]", path, i));
        json_array_set(json, i, value);
    }
}

TEST(one_bad_value_anywhere_in_a_preset_brings_no_false_errors_after_it)
{
    const char *const presets[] = {"metropolis", "horde",    "outposts", "outbreak",
                                   "gangland",   "frontier", "siege"};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        json_t *config = edit_preset(presets[i]);
        spoil_each_value(config, config, "");
    }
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
        cmocka_unit_test(slips_of_syntax_bad_values_and_clashes_between_keys_all_come_at_once),
        cmocka_unit_test(the_daemon_with_n_reports_just_what_check_does),
        cmocka_unit_test(one_bad_value_anywhere_in_a_preset_brings_no_false_errors_after_it),
    };
    return cmocka_run_group_tests_name("config", tests, NULL, NULL);
}
