/* directorctl and the demo, as a user runs them. */
#include <signal.h>

#include "ctl/commands/commands.h"
#include "tests/support/http.h"
#include "tests/support/listener.h"

#define CTL(daemon, ...) RUN_CTL("--url", (daemon).url, __VA_ARGS__)

TEST(every_command_has_help_and_wrong_usage_exits_with_2)
{
    for (const struct ctl_command *const *command = ctl_commands; *command; command++) {
        assert_contains(out_of(RUN_CTL((*command)->name, "--help")),
                        quoted("usage: directorctl %s", (*command)->name));
        assert_int_equal(RUN_CTL((*command)->name, "--nonsense").status, 2);
    }
    assert_contains(RUN_CTL("stats").err, "did you mean status");
    assert_int_equal(RUN_CTL("feed", "w").status, 2);
    assert_int_equal(RUN_CTL("simulate", "--seeds", "many").status, 2);
    assert_int_equal(RUN_CTL("override", "w", "set_phase").status, 2);
}

TEST(when_the_daemon_is_down_it_says_so_and_how_to_start_it)
{
    struct listener nobody = listener_bind();
    struct finished finished = RUN_CTL("--url", nobody.url, "status");
    listener_close(&nobody);
    assert_int_equal(finished.status, 1);
    assert_contains(finished.err, "not running");
    assert_contains(finished.err, "Start it with `directord`");
}

TEST(a_world_is_fed_inspected_and_overridden_and_a_games_text_stays_text)
{
    struct running_daemon daemon = daemon_start(NULL);
    assert_contains(CTL(daemon, "intensity").err, "no world is open");
    const char *frame =
        quoted("{'time': 1, 'players': [{'id': 'p\\u001b[2J', 'pos': [0, 0, 0], 'helth': 1}]}\n");
    struct finished fed =
        CTL(daemon, "feed", "w", temp_file("frames", quoted("%s\n{oops\n%s", frame, frame)));
    assert_int_equal(fed.status, 1);
    assert_contains(fed.err, "frames:3: not JSON");
    assert_contains(strstr(fed.out, "bad_json"), "\"phase\":\"calm\"");

    assert_contains(out_of(CTL(daemon, "status")), "unknown key \"helth\"");
    assert_contains(out_of(CTL(daemon, "intensity")), "p\\x1b[2J");
    assert_contains(out_of(CTL(daemon, "watch", "--count", "1")), "calm intensity 0.00");
    assert_contains(out_of(CTL(daemon, "why")), "[spawners.flashpoint.sites.docks.activate_m]");
    assert_contains(out_of(CTL(daemon, "why", "--places")), "place: proven is 0");
    assert_int_equal(number_at(json_of(CTL(daemon, "--json", "config")), "limits.npcs"), 75);
    assert_contains(out_of(CTL(daemon, "reload")), "nothing changed");

    out_of(CTL(daemon, "override", "suspend_attacks"));
    out_of(CTL(daemon, "override", "w", "set_notoriety", "2"));
    assert_contains(CTL(daemon, "override", "set_phase", "panic").err, "no phase");
    out_of(CTL(daemon, "feed", "w", temp_file("frames", frame)));
    assert_int_equal(
        number_at(json_of(CTL(daemon, "--json", "intensity", "w")), "players.0.notoriety"), 2);
    out_of(CTL(daemon, "feed", "other", temp_file("frames", frame)));
    assert_contains(CTL(daemon, "why").err, "name one: other, w");
    for (int i = 0; i < 5; i++)
        ok(http_post(&daemon, quoted("/v1/worlds/x%060d/open", i), "{}"));
    assert_contains(CTL(daemon, "why").err, "00002, ...\n");
    daemon_stop(&daemon);
}

static int lines_in(const char *text)
{
    int lines = 0;
    for (; *text; text++)
        lines += *text == '\n';
    return lines;
}

TEST(why_puts_what_matters_first_and_folds_the_routine)
{
    struct running_daemon daemon = daemon_start(quoted(
        "{'extends': 'metropolis', 'spawners': {'ambient': {'populations': {'beggars': {'roster': "
        "['civilian'], 'count': 2, 'when': [{'input': 'value', 'name': 'welth', 'min': 5}]}}}}}"));
    out_of(CTL(daemon, "play", "--speed", "0", "--duration", "200", "--style", "rampager"));
    const char *why = out_of(CTL(daemon, "why"));
    assert_at_most(lines_in(why), 30);
    assert_ptr_equal(strstr(why, "warning: play: the game has not sent the value \"welth\""), why);
    assert_contains(strstr(why, "Held back now:"), "beggars: value welth is 0: veto");
    assert_contains(why, "left out; --all");
    assert_at_least(lines_in(out_of(CTL(daemon, "why", "--all"))), 2 * lines_in(why));
    assert_null(strstr(out_of(CTL(daemon, "config")), "1000000000000"));
    daemon_stop(&daemon);
}

TEST(feed_names_a_file_of_the_wrong_kind_once)
{
    const char *const cases[][2] = {
        {"[\n{\"time\": 1},\n{\"time\": 2}\n]\n", "is a JSON list"},
        {"{\r\n  \"time\": 1\r\n}\r\n", "or is indented"},
        {"\n", "holds no frames"},
    };
    struct running_daemon daemon = daemon_start(NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct finished fed = CTL(daemon, "feed", "w", temp_file("frames", cases[i][0]));
        assert_contains(fed.err, cases[i][1]);
        assert_string_equal(strchr(fed.err, '\n'), "\n");
        assert_string_equal(fed.out, "");
    }
    daemon_stop(&daemon);
}

static const char *play_preset(const char *preset, const char *style)
{
    struct running_daemon daemon = daemon_start(quoted("{'extends': '%s'}", preset));
    const char *game = temp_file(
        "game.json", quoted("{'styles': {'getaway': {'crime_every_s': 15, 'drive_share': 0.8}}}"));
    const char *out =
        out_of(CTL(daemon, "play", "--game", game, "--style", style, "--skill", "expert+average",
                   "--speed", "0", "--fps", "2", "--duration", "1800"));
    daemon_stop(&daemon);
    assert_null(strstr(out, " warning "));
    return out;
}

TEST(the_simulated_game_acts_out_what_each_preset_uses)
{
    const char *const cases[][6] = {
        {"metropolis", "getaway", "cruiser (notoriety, drive_in)", "to hold", "to use",
         "to withdraw"},
        {"horde", "explorer", "nest (ambient, burrow)", "transform", "== dread ==", "spitter"},
        {"outposts", "sneaker", "flashpoint_alarm", "flashpoint_cleared fort", "to hold",
         "(ambient, offscreen) at p"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *out = play_preset(cases[i][0], cases[i][1]);
        for (size_t part = 2; part < COUNT_OF(cases[i]); part++)
            assert_contains(out, cases[i][part]);
    }
}

static int mesh_polygons_after_play(const struct running_daemon *daemon, const char *tell,
                                    const char *level)
{
    const char *out = out_of(RUN_CTL("--url", daemon->url, "play", "--speed", "0", "--fps", "2",
                                     "--duration", "120", "--tell", tell, level));
    assert_contains(out, " reached one, and the median walk was ");
    return (int)json_number_value(
        json_at(http_get(daemon, "/v1/worlds/play").json, "mesh.polygons"));
}

TEST(play_gives_its_world_the_mesh_only_if_it_is_to_tell_of_it)
{
    const char *hall =
        temp_file("hall.obj", "v -90 0 -9\nv 90 0 -9\nv 90 0 9\nv -90 0 9\nf 1 2 3 4\n");
    struct running_daemon daemon =
        daemon_start(quoted("{'extends': 'horde', 'map': {'mesh': {'file': '%s'}}}", hall));
    assert_int_equal(mesh_polygons_after_play(&daemon, "points", NULL), 0);
    assert_int_equal(mesh_polygons_after_play(&daemon, "mesh", NULL), 1);
    assert_int_equal(mesh_polygons_after_play(&daemon, "nothing", "--level=town"), 0);
    assert_at_least(mesh_polygons_after_play(&daemon, "mesh", "--level=town"), 300);
    daemon_stop(&daemon);
}

TEST(items_are_placed_and_picked_up_over_the_wire_and_counted_offline)
{
    const char *config =
        quoted("{'extends': 'horde', 'items': {'medkit': {'restores': {'health': 40}}},"
               " 'spawners': {'supply': {'roster': ['medkit']}}}");
    struct running_daemon daemon = daemon_start(config);
    const char *out =
        out_of(CTL(daemon, "play", "--speed", "0", "--fps", "2", "--duration", "400"));
    daemon_stop(&daemon);
    assert_null(strstr(out, " warning "));
    assert_contains(out, " medkit for p1");
    assert_contains(out, "p1 picks up medkit");

    json_t *row = json_at(json_of(RUN_CTL("--json", "simulate", temp_file("items.json", config),
                                          "--skill", "average", "--seeds", "1", "--fps", "2")),
                          "results.0");
    assert_at_least(number_at(row, "items_placed"), 5);
    assert_between(number_at(row, "of_use_share"), 0.3, number_at(row, "picked_up_share"));
}

static json_t *simulated(const char *config)
{
    return json_at(json_of(RUN_CTL("--json", "simulate", config, "--skill", "average", "--style",
                                   "explorer", "--seeds", "3", "--fps", "2")),
                   "results.0");
}

TEST(the_presets_play_differently)
{
    json_t *city = simulated("city");
    json_t *horde = simulated("horde");
    json_t *outposts = simulated("outposts");
    assert_at_least(number_at(city, "spawners.0.share"), 0.05);
    assert_true(number_at(horde, "spawners.1.share") == 1);
    assert_true(number_at(horde, "peaks_per_hour") > 1.25 * number_at(city, "peaks_per_hour"));
    assert_true(number_at(outposts, "peaks_per_hour") * 1.5 < number_at(city, "peaks_per_hour"));
}

TEST(learning_is_what_lets_one_config_suit_both_a_novice_and_an_expert)
{
    const char *fixed =
        temp_file("fixed.json", quoted("{'extends': 'city', 'learning': {'enabled': false}}"));
    for (int learns = 0; learns <= 1; learns++)
        assert_int_equal(RUN_CTL("simulate", learns ? "city" : fixed, "--style", "explorer",
                                 "--seeds", "4", "--fps", "2", "--min-score", "0.75")
                             .status,
                         !learns);
}

TEST(a_studios_own_figures_are_used_and_checked)
{
    const char *harmless =
        temp_file("game.json", quoted("{'skills': {'ghost': {'hit_share': 0}}}"));
    json_t *report = json_of(RUN_CTL("--json", "simulate", "--game", harmless, "--skill", "ghost",
                                     "--seeds", "1", "--fps", "1"));
    assert_true(number_at(report, "results.0.trickle") == 1);
    assert_contains(
        RUN_CTL("simulate", "--game", temp_file("game.json", quoted("{'enemy': {'helth': 1}}")))
            .err,
        "game.json:1: enemy.helth: unknown key");
}

TEST(each_baseline_is_searched_and_really_sends_fights)
{
    json_t *report =
        json_of(RUN_CTL("--json", "simulate", "--baselines", "--rounds", "2", "--skill", "novice",
                        "--style", "runner", "--seeds", "1", "--minutes", "15", "--fps", "2"));
    assert_int_equal(json_array_size(json_at(report, "baselines")), 4);
    for (int i = 0; i < 4; i++)
        assert_at_least(number_at(report, quoted("baselines.%d.results.0.peaks_per_hour", i)), 8);
}

TEST(tune_nears_its_target_and_writes_a_config_that_extends_the_original)
{
    const char *original = temp_file("mine.json", quoted("{'extends': 'city'}"));
    const char *output = temp_path("tuned.json");
    json_t *report =
        json_of(RUN_CTL("--json", "tune", original, output, "--peaks", "18", "--skill", "average",
                        "--style", "explorer", "--seeds", "2", "--fps", "1", "--rounds", "16"));
    assert_at_least(number_at(report, "before.peaks_per_hour"), 30);
    assert_near(number_at(report, "after.peaks_per_hour"), 18, 6);
    assert_contains(read_text(output), quoted("'extends': '%s'", strrchr(original, '/') + 1));
    out_of(RUN_CTL("check", output));
    assert_contains(RUN_CTL("tune", original, original, "--peaks", "9").err, "exists already");
}

static struct process start_demo(const char *speed)
{
    return process_start(
        (const char *[]){"env", speed, source_path("src/sim/demo.sh"), build_path(""), NULL});
}

static void assert_ends_cleanly(struct process *demo)
{
    assert_int_equal(process_wait(demo), 0);
    assert_string_equal(read_text(demo->err_path), "");
    assert_int_equal(kill(-demo->pid, 0), -1); /* nothing is left in its process group */
}

TEST(the_demo_shows_a_whole_arc_and_all_three_spawners_and_ends_by_itself)
{
    static const char *const parts[] = {
        "== calm ==", "== build ==", "== peak ==", "== fade ==", "== relax ==", "== calm =="};
    struct process demo = start_demo("DEMO_SPEED=0");
    assert_ends_cleanly(&demo);
    const char *out = read_text(demo.out_path);
    assert_null(strchr(out, '\033'));
    assert_contains(out, "pushed   spawn");
    assert_contains(out, "(notoriety, ");
    assert_contains(out, "(ambient, ");
    assert_contains(out, "(flashpoint, ");
    assert_contains(out, "intensity ###");
    for (size_t i = 0; i < COUNT_OF(parts); out = strstr(out, parts[i++]))
        assert_contains(out, parts[i]);
}

TEST(the_demo_ends_cleanly_on_ctrl_c)
{
    struct process demo = start_demo("DEMO_SPEED=1");
    WAIT_UNTIL(strstr(read_text(demo.out_path), "meters"));
    kill(-demo.pid, SIGINT);
    assert_ends_cleanly(&demo);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_command_has_help_and_wrong_usage_exits_with_2),
        cmocka_unit_test(when_the_daemon_is_down_it_says_so_and_how_to_start_it),
        cmocka_unit_test(a_world_is_fed_inspected_and_overridden_and_a_games_text_stays_text),
        cmocka_unit_test(why_puts_what_matters_first_and_folds_the_routine),
        cmocka_unit_test(feed_names_a_file_of_the_wrong_kind_once),
        cmocka_unit_test(the_simulated_game_acts_out_what_each_preset_uses),
        cmocka_unit_test(play_gives_its_world_the_mesh_only_if_it_is_to_tell_of_it),
        cmocka_unit_test(items_are_placed_and_picked_up_over_the_wire_and_counted_offline),
        cmocka_unit_test(the_presets_play_differently),
        cmocka_unit_test(learning_is_what_lets_one_config_suit_both_a_novice_and_an_expert),
        cmocka_unit_test(a_studios_own_figures_are_used_and_checked),
        cmocka_unit_test(each_baseline_is_searched_and_really_sends_fights),
        cmocka_unit_test(tune_nears_its_target_and_writes_a_config_that_extends_the_original),
        cmocka_unit_test(the_demo_shows_a_whole_arc_and_all_three_spawners_and_ends_by_itself),
        cmocka_unit_test(the_demo_ends_cleanly_on_ctrl_c),
    };
    return cmocka_run_group_tests_name("commands", tests, NULL, NULL);
}
