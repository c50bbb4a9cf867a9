/* config, init and schema, as a designer runs them. */
#include <sys/stat.h>

#include "tests/support/edit.h"
#include "tests/support/http.h"

static const char *new_folder(void)
{
    const char *folder = temp_path("game");
    assert_int_equal(mkdir(folder, 0700), 0);
    return folder;
}

static const char *layered_config(void)
{
    const char *folder = new_folder();
    write_text(quoted("%s/base.json", folder),
               quoted("{'extends': 'city', /* a comment\r\n over two lines */\r\n"
                      "'limits': {'npcs': 90, 'threat_per_player': 25},\r\n"
                      "'archetypes': {'thug': {'order_style': 'rush', 'provokes': 'kite'}},\r\n"
                      "'spawners': {'flashpoint': {'sites': {'pier.9': {'extends': 'docks',\r\n"
                      "  'garrison': {'brute': 2}}}}}}"));
    write_text(quoted("%s/mine.json", folder),
               quoted("{'extends': 'base.json',\n"
                      "'limits': {'np\\u0063s': 40, 'types_in_combat': null},\n"
                      "'archetypes': {'ogre': {'extends': 'brute', 'order_style': null}},\n"
                      "'placement': {'prefer': [{'input': 'ahead'},\n"
                      "  {'input': 'proven',\n"
                      "   'otherwise': 0.5}]}}"));
    return quoted("%s/mine.json", folder);
}

TEST(each_value_is_traced_to_its_file_and_line_its_preset_its_parent_or_the_default)
{
    const char *const cases[][3] = {
        {"limits.npcs", "= 40 ", "/mine.json:2\n"},
        {"limits.threat_per_player", "= 25 ", "/base.json:3\n"},
        {"limits.types_in_combat", "= 4 ", "// default\n"},
        {"archetypes.swat.threat", "= 2.5 ", "// preset city:25\n"},
        {"archetypes.ogre.threat", "= 4 ", "// preset city:30, inherited from archetypes.brute\n"},
        {"archetypes.ogre.faction", "= \"gang\" ",
         "// preset city:29, inherited from archetypes.thug\n"},
        {"archetypes.brute.order_style", "= \"rush\" ",
         "/base.json:4, inherited from archetypes.thug\n"},
        {"archetypes.brute.provokes", "= \"dodge\" ", "// preset city:30\n"},
        {"archetypes.ogre.order_style", "order_style is not set", "style of each order"},
        {"spawners.flashpoint.sites.pier.9.garrison.brute", "= 2 ", "/base.json:6\n"},
        {"spawners.flashpoint.sites.pier.9.garrison.thug", "= 10 ",
         "inherited from spawners.flashpoint.sites.docks\n"},
        {"placement.prefer[1].otherwise", "= 0.5 ", "/mine.json:6\n"},
        {"placement.prefer[1].weight", "// default\n", "A list is replaced whole"},
        {"spawners.ambient.encounters.ambush.roster[1]", "= [\"thug\", \"brute\"]",
         "// preset city:"},
        {"arc.phases.fade.max_s", "= 45 ", "{\"arc\": {\"phases\": {\"fade\": {\"max_s\": 45}}}}"},
        {"docks", "sites.docks.activate_m = 100 ", "sites.docks.garrison.thug = 10 "},
    };
    const char *path = layered_config();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *out = out_of(RUN_CTL("config", path, cases[i][0]));
        assert_contains(out, cases[i][1]);
        assert_contains(out, cases[i][2]);
    }
    assert_null(strstr(out_of(RUN_CTL("config", path, "limits.npcs")), "threat"));
    struct finished misspelt = RUN_CTL("config", path, "spawners.flashpoint.sites.dock.pos");
    assert_int_equal(misspelt.status, 1);
    assert_contains(misspelt.err, "did you mean spawners.flashpoint.sites.docks?");
}

TEST(the_daemon_shows_the_config_in_force_and_not_the_file_as_it_is_now)
{
    struct running_daemon daemon = {.state_dir = temp_path("state"),
                                    .config_path = layered_config()};
    daemon_start_again(&daemon);
    const char *offline = out_of(RUN_CTL("config", daemon.config_path));
    json_t *effective = json_of(RUN_CTL("--json", "config", daemon.config_path));
    write_text(daemon.config_path, "{}");
    assert_string_equal(out_of(RUN_CTL("--url", daemon.url, "config")), offline);
    assert_true(json_equal(json_of(RUN_CTL("--url", daemon.url, "--json", "config")), effective));
    assert_true(json_equal(ok(http_get(&daemon, "/v1/config")), effective));
    assert_true(json_equal(json_of(RUN_CTL("--url", daemon.url, "--json", "config", "--origins")),
                           ok(http_get(&daemon, "/v1/config/origins"))));
    json_t *one = json_of(RUN_CTL("--url", daemon.url, "--json", "config", "limits.npcs"));
    assert_int_equal(json_array_size(json_at(one, "values")), 1);
    assert_int_equal(number_at(one, "values.0.line"), 2);
    assert_string_equal(text_at(one, "values.0.origin"), "file");
    daemon_stop(&daemon);
}

static void uncomment_the_example(const char *path)
{
    char *text = arena_text(test_arena(), read_text(path));
    for (char *at = strstr(text, "remove the //"); (at = strstr(at, "\n  //"));)
        at[3] = at[4] = ' ';
    write_text(path, text);
}

TEST(a_starter_plays_as_its_preset_does_and_its_example_loads)
{
    const char *const presets[] = {"city",     "horde",    "metropolis", "outposts",
                                   "outbreak", "gangland", "frontier",   "siege"};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        const char *folder = new_folder();
        const char *path = quoted("%s/mine.json", folder);
        out_of(RUN_CTL("init", path, "--preset", presets[i]));
        assert_true(json_equal(edit_preset(path), edit_preset(presets[i])));
        assert_contains(read_text(path), "\"$schema\": \"./directord.schema.json\"");
        assert_string_equal(read_text(quoted("%s/directord.schema.json", folder)),
                            out_of(RUN_CTL("schema")));
        uncomment_the_example(path);
        assert_int_equal(
            number_at(edit_preset(path), "spawners.flashpoint.sites.camp.garrison.raider"), 4);
    }
}

TEST(init_never_overwrites_a_file)
{
    const char *folder = new_folder();
    const char *path = quoted("%s/mine.json", folder);
    const char *schema = quoted("%s/directord.schema.json", folder);
    write_text(schema, "my schema");
    assert_contains(out_of(RUN_CTL("init", path)), "Kept");
    assert_string_equal(read_text(schema), "my schema");
    write_text(path, "my work");
    struct finished again = RUN_CTL("init", path);
    assert_int_equal(again.status, 1);
    assert_contains(again.err, "exists already");
    assert_string_equal(read_text(path), "my work");
    assert_contains(RUN_CTL("init", quoted("%s/no/such.json", folder)).err, "cannot write");
    assert_contains(RUN_CTL("init", "horde").err, "give --preset horde");
    assert_contains(RUN_CTL("init", "--preset", "town").err, "there are city, frontier");
}

TEST(the_schema_in_the_source_is_current)
{
    if (!text_equal(read_text(source_path("config/directord.schema.json")),
                    out_of(RUN_CTL("schema"))))
        FAIL("a key has changed; run: directorctl schema >config/directord.schema.json");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            each_value_is_traced_to_its_file_and_line_its_preset_its_parent_or_the_default),
        cmocka_unit_test(the_daemon_shows_the_config_in_force_and_not_the_file_as_it_is_now),
        cmocka_unit_test(a_starter_plays_as_its_preset_does_and_its_example_loads),
        cmocka_unit_test(init_never_overwrites_a_file),
        cmocka_unit_test(the_schema_in_the_source_is_current),
    };
    return cmocka_run_group_tests_name("authoring", tests, NULL, NULL);
}
