/* `simulate` and `tune` on stories, other games and supplies, as a designer runs them. */
#include "ctl/simulate/knobs.h"
#include "tests/support/process.h"
#include "tests/support/scenario.h"

#define QUICK "--skill", "average", "--style", "explorer", "--seeds", "2", "--fps", "2"
#define SIMULATE(...) json_of(RUN_CTL("--json", "simulate", QUICK, __VA_ARGS__))
#define TUNE(config, output, ...) \
    json_of(RUN_CTL("--json", "tune", config, output, QUICK, "--minutes", "15", __VA_ARGS__))

static const char *gang_with(const char *keys)
{
    return temp_file(
        "gang.json",
        quoted("{'resources': {'health': {'kind': 'defensive', 'max': 100},"
               "               'ammo': {'kind': 'offensive', 'max': 200}},"
               " 'factions': {'gang': {'stance': 'hostile'}},"
               " 'archetypes': {'thug': {'faction': 'gang', 'threat': 1}},"
               " 'spawners': {'ambient': {'encounters': {'ambush': {'roster': ['thug']}}}}, %s}",
               keys));
}

static const char *const BY_PROGRESS =
    "'story': {'follows': 'progress', 'peaks': [[0, 0.3], [2, 0.7]]}";

TEST(the_listed_fights_add_up_to_the_figures)
{
    json_t *row = json_at(SIMULATE(gang_with("'version': 1"), "--fights"), "results.0");
    json_t *fights = json_at(row, "fights");
    double count = (double)json_array_size(fights);
    double on_target = 0;
    double thugs = 0;
    for (size_t i = 0; i < json_array_size(fights); i++) {
        json_t *fight = json_array_get(fights, i);
        on_target += fabs(number_at(fight, "peak") - number_at(fight, "wanted")) <= 0.1 &&
                     !text_equal(text_at(fight, "outcome"), "fatal");
        assert_string_equal(text_at(fight, "batches.0.spawner"), "ambient");
        assert_at_most(number_at(fight, "batches.0.sent_s"), number_at(fight, "begin_s"));
        for (size_t batch = 0; batch < json_array_size(json_at(fight, "batches")); batch++)
            thugs += number_at(fight, quoted("batches.%zu.archetypes.thug", batch));
    }
    assert_at_least(count, 15);
    assert_near(number_at(row, "fidelity"), on_target / (count + number_at(row, "missing")), 1e-5);
    assert_near(number_at(row, "encounters.ambush"), count, 0);
    assert_near(number_at(row, "archetypes.thug"), thugs, 0);
    assert_contains(out_of(RUN_CTL("simulate", gang_with("'version': 1"), QUICK, "--fights")),
                    " s  ambient (ambush): ");
}

TEST(the_wanted_curve_follows_values_and_difficulty)
{
    json_t *report = SIMULATE(gang_with(BY_PROGRESS), "--fights", "--value", "x=1,progress=0:2:1");
    assert_near(number_at(report, "wanted.0.1"), 0.3, 1e-6);
    assert_near(number_at(report, "wanted.180.1"), 0.7, 1e-6);
    assert_near(number_at(report, "wanted.360.1"), 0.5, 1e-6);
    report =
        SIMULATE(gang_with(BY_PROGRESS), "--fights", "--value", "progress=1", "--difficulty", "2");
    assert_near(number_at(report, "results.0.fights.0.wanted"), 0.75, 1e-6);
}

TEST(a_story_that_follows_a_value_that_nobody_gives_says_so)
{
    assert_contains(RUN_CTL("simulate", gang_with(BY_PROGRESS), QUICK).err,
                    "which the game does not give; playing with --value progress=0:2");
    assert_string_equal(
        RUN_CTL("simulate", gang_with(BY_PROGRESS), QUICK, "--value", "progress=0:1").err, "");
}

TEST(wrong_games_and_values_are_refused_by_name)
{
    static const char *const values[] = {"a", "=1", "a=", "a=1:", "a=1x", "a=nan", "a=1,"};
    for (size_t i = 0; i < COUNT_OF(values); i++)
        assert_int_equal(RUN_CTL("simulate", "--value", values[i]).status, 2);
    assert_contains(RUN_CTL("simulate", "--game", "no-regen,hard").err,
                    "hard: there is no such file; the built-in games are standard, ");
    const char *backward = temp_file("game.json", quoted("{'values': {'a': [[9, 0], [1, 1]]}}"));
    assert_contains(RUN_CTL("simulate", "--game", backward).err, "earlier than the point before");
    assert_int_equal(RUN_CTL("simulate", "--aim", "fidelity").status, 2);
}

TEST(a_config_with_items_is_played_in_the_game_that_they_are_for)
{
    const char *config = gang_with("'items': {'clip': {'restores': {'ammo': 30}}}");
    json_t *report = SIMULATE(config, "--game", "hard-hits");
    assert_string_equal(text_at(report, "games.0"), "finite-ammo");
    assert_string_equal(text_at(report, "games.1"), "hard-hits");
    assert_at_least(number_at(report, "results.0.out_of_ammo_share"), 0.05);
    assert_near(number_at(SIMULATE(config, "--game", "standard"), "results.0.out_of_ammo_share"), 0,
                0);
}

TEST(min_fidelity_sets_the_exit_status)
{
    const char *config = gang_with("'version': 1");
    double fidelity = number_at(SIMULATE(config, "--game", "hard-hits"), "worst_fidelity");
    for (int more = 0; more <= 1; more++)
        assert_int_equal(RUN_CTL("simulate", config, QUICK, "--game", "hard-hits", "--min-fidelity",
                                 quoted("%f", fidelity + (more ? 0.01 : -0.01)))
                             .status,
                         more);
}

static double mean_peak(const json_t *fights, bool late)
{
    double sum = 0;
    int count = 0;
    for (size_t i = 0; i < json_array_size(fights); i++) {
        const json_t *fight = json_array_get(fights, i);
        if ((number_at(fight, "begin_s") > 900) == late) {
            sum += number_at(fight, "peak");
            count++;
        }
    }
    return sum / count;
}

TEST(a_baseline_that_is_given_the_story_rises_with_it)
{
    json_t *report = SIMULATE(gang_with("'story': {'peaks': [[880, 0.2], [900, 0.6]]}"), "--fights",
                              "--baselines", "--rounds", "1");
    json_t *blind = json_at(report, "baselines.0.results.0.fights");
    json_t *told = json_at(report, "story_baselines.0.results.0.fights");
    assert_near(mean_peak(blind, true), mean_peak(blind, false), 0.1);
    assert_at_least(mean_peak(told, true), mean_peak(told, false) + 0.25);
}

TEST(a_rest_that_the_story_asks_for_is_neither_a_trickle_nor_a_missing_fight)
{
    const char *config = gang_with("'story': {'peaks': [[0, 0.55]], 'rests_s': [[0, 400]]}");
    json_t *row = json_at(SIMULATE(config), "results.0");
    assert_at_least(number_at(row, "quiet_windows"), 8);
    assert_at_most(number_at(row, "trickle"), 0.25);
    assert_near(number_at(row, "missing"), 0, 0);
}

static size_t count_keys(json_t *json)
{
    size_t count = !json_is_object(json);
    const char *name;
    json_t *member;
    json_object_foreach (json, name, member)
        count += count_keys(member);
    return count;
}

TEST(tune_raises_fidelity_leaves_the_story_alone_and_lists_what_it_changed)
{
    const char *config = gang_with("'story': {'peaks': [[0, 0.6]]}, 'learning': {'enabled': false},"
                                   " 'pacing': {'threat': 1.5}");
    const char *output = temp_path("faithful.json");
    json_t *report = TUNE(config, output, "--fidelity", "1", "--rounds", "20");
    assert_at_least(number_at(report, "after.fidelity"),
                    number_at(report, "before.fidelity") + 0.2);
    assert_int_equal(json_object_size(json_at(report, "keys")), 1);
    assert_int_equal(json_array_size(json_at(report, "changes")),
                     count_keys(json_at(report, "keys.pacing")));
    assert_string_equal(text_at(report, "changes.0.key"), "pacing.threat");
    assert_near(number_at(report, "changes.0.from"), 1.5, 0);
    assert_near(number_at(SIMULATE(output, "--minutes", "15"), "worst_fidelity"),
                number_at(report, "after.fidelity"), 1e-6);
}

static json_t *keys_at(const char *config, enum knob_kind kind, double factor)
{
    bool allowed[KNOB_KINDS] = {0};
    allowed[kind] = true;
    struct knobs knobs = knobs_choose(config_of(read_text(gang_with(config))), allowed);
    return kept(knobs_keys(&knobs, (double[SETTINGS_MAX]){factor, 1}));
}

TEST(tune_changes_heights_and_rests_where_the_config_has_them)
{
    json_t *keys = keys_at("'story': {'peaks': [[0, 0.5], [60, 0.2]]}", KNOB_HEIGHT, 2);
    assert_int_equal(count_keys(keys), 1);
    assert_near(number_at(keys, "story.peaks.0.1"), 0.75, 0);
    assert_near(number_at(keys, "story.peaks.1.1"), 0.36, 0);

    keys = keys_at("'version': 1", KNOB_HEIGHT, 2);
    assert_true(json_is_true(json_at(keys, "story.repeats")));
    assert_null(json_at(keys, "learning"));

    keys = keys_at("'learning': {'target_load': 0.3}", KNOB_HEIGHT, 2);
    assert_int_equal(count_keys(keys), 1);
    assert_near(number_at(keys, "learning.target_load"), 0.6, 0);

    keys = keys_at("'arc': {'phases': {'build': {'target_intensity': 0.5}}}", KNOB_HEIGHT, 2);
    assert_int_equal(count_keys(keys), 1);
    assert_near(number_at(keys, "arc.phases.build.target_intensity"), 0.75, 0);

    keys = keys_at("'story': {'peaks': [[0, 0.5]], 'rests_s': [[0, 40]]}", KNOB_QUIET, 2);
    assert_near(number_at(keys, "story.rests_s.0.1"), 80, 0);
    assert_null(json_at(keys, "story.peaks"));
}

/* A corridor 200 m long and 6 m wide, in metres with y up. */
static const char CORRIDOR_OBJ[] = "v -100 0 -3\nv 100 0 -3\nv 100 0 3\nv -100 0 3\nf 1 2 3 4\n";
static const char CORRIDOR_JSON[] = "{'vertices': [[-100, 0, -3], [100, 0, -3], [100, 0, 3], "
                                    "[-100, 0, 3]], 'polygons': [[0, 1, 2, 3]]}";

#define BRIEFLY(config, ...) json_at(SIMULATE(config, "--minutes", "8", __VA_ARGS__), "results.0")

TEST(a_level_plays_alike_from_any_kind_of_file_and_from_the_config)
{
    const char *plain = gang_with("'version': 1");
    const char *meshed = gang_with(quoted("'map': {'mesh': %s}", CORRIDOR_JSON));
    const char *obj = temp_file("level.obj", CORRIDOR_OBJ);
    const char *files[] = {temp_file("mesh.json", quoted("%s", CORRIDOR_JSON)),
                           temp_file("map.json", quoted("{'mesh': %s}", CORRIDOR_JSON)), meshed};
    json_t *row = BRIEFLY(plain, "--level", obj);
    assert_at_least(number_at(row, "spawns"), 5);
    for (size_t i = 0; i < COUNT_OF(files); i++)
        assert_true(json_equal(row, BRIEFLY(plain, "--level", files[i])));
    assert_true(json_equal(row, BRIEFLY(meshed, "--tell", "mesh")));
    assert_true(json_equal(BRIEFLY(plain, "--level", obj, "--tell", "nothing"),
                           BRIEFLY(meshed, "--tell", "nothing")));
    assert_contains(out_of(RUN_CTL("simulate", meshed, QUICK, "--minutes", "3")), "MEDIAN WALK");

    const char *in_centimetres = temp_file(
        "level.obj", "v -10000 -300 0\nv 10000 -300 0\nv 10000 300 0\nv -10000 300 0\nf 1 2 3 4\n");
    assert_true(
        json_equal(row, BRIEFLY(gang_with("'space': {'up_axis': 'z', 'units_per_meter': 100}"),
                                "--level", in_centimetres)));
}

TEST(a_levels_doors_are_opened_since_they_stop_no_simulated_player)
{
    const char *gated = quoted(
        "'map': {'mesh': %s, 'areas': {'in': {'pos': [-10, 0, 0]}, 'out': {'pos': [10, 0, 0]}},"
        " 'links': [{'from': 'in', 'to': 'out', 'door': 'gate'}]",
        CORRIDOR_JSON);
    const char *closed = gang_with(quoted("%s, 'closed_doors': ['gate']}", gated));
    const char *open = gang_with(quoted("%s}", gated));
    assert_true(json_equal(BRIEFLY(closed, "--tell", "mesh"), BRIEFLY(open, "--tell", "mesh")));
}

TEST(help_from_the_game_spares_spawns_from_rejection)
{
    const char *config = gang_with("'version': 1");
    const char *level = temp_file("level.obj", CORRIDOR_OBJ);
    json_t *unhelped = BRIEFLY(config, "--level", level, "--tell", "nothing");
    assert_at_least(number_at(unhelped, "rejected_share"), 0.05);
    json_t *helped = BRIEFLY(config, "--level", level, "--tell", "points");
    assert_at_most(number_at(helped, "rejected_share"), number_at(unhelped, "rejected_share") / 2);
    assert_between(number_at(helped, "reached_share"), 0.5, 1);
    assert_between(number_at(helped, "median_walk_m"), 20, 150);
}

TEST(the_town_plays_the_same_each_time_and_names_the_places_that_it_lacks)
{
    assert_true(json_equal(BRIEFLY("city", "--level", "town"), BRIEFLY("city", "--level", "town")));
    assert_contains(RUN_CTL("simulate", "city", QUICK, "--minutes", "3", "--level", "town").err,
                    "leave them out: docks, safehouse");
}

TEST(a_level_that_cannot_be_played_is_refused_with_the_cause)
{
    const char *const cases[][3] = {
        {"--level", "twon", "twon: there is no such file; the built-in level is town"},
        {"--level", temp_file("bad.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 7\n"), "bad.obj:4"},
        {"--level", temp_file("empty.obj", ""), "empty.obj"},
        {"--level", gang_with("'version': 1"), "gang.json"},
        {"--tell", "all", "--tell takes nothing, points or mesh"},
        {"--tell", "mesh", "--tell needs --level"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct finished run = RUN_CTL("simulate", QUICK, cases[i][0], cases[i][1]);
        assert_int_not_equal(run.status, 0);
        assert_contains(run.err, cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_listed_fights_add_up_to_the_figures),
        cmocka_unit_test(the_wanted_curve_follows_values_and_difficulty),
        cmocka_unit_test(a_story_that_follows_a_value_that_nobody_gives_says_so),
        cmocka_unit_test(wrong_games_and_values_are_refused_by_name),
        cmocka_unit_test(a_config_with_items_is_played_in_the_game_that_they_are_for),
        cmocka_unit_test(a_level_plays_alike_from_any_kind_of_file_and_from_the_config),
        cmocka_unit_test(a_levels_doors_are_opened_since_they_stop_no_simulated_player),
        cmocka_unit_test(help_from_the_game_spares_spawns_from_rejection),
        cmocka_unit_test(the_town_plays_the_same_each_time_and_names_the_places_that_it_lacks),
        cmocka_unit_test(a_level_that_cannot_be_played_is_refused_with_the_cause),
        cmocka_unit_test(min_fidelity_sets_the_exit_status),
        cmocka_unit_test(a_baseline_that_is_given_the_story_rises_with_it),
        cmocka_unit_test(a_rest_that_the_story_asks_for_is_neither_a_trickle_nor_a_missing_fight),
        cmocka_unit_test(tune_raises_fidelity_leaves_the_story_alone_and_lists_what_it_changed),
        cmocka_unit_test(tune_changes_heights_and_rests_where_the_config_has_them),
    };
    return cmocka_run_group_tests_name("simulate", tests, NULL, NULL);
}
