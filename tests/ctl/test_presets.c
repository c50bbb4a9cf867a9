/* The presets of the living world, each played for two hours at each skill. */
#include "tests/support/process.h"
#include "tests/support/scenario.h"

static double runs_in_all(const json_t *rows, const char *label)
{
    double runs = 0;
    size_t row_index;
    json_t *row;
    json_array_foreach (rows, row_index, row)
        runs += number_at(row, quoted("run_counts.%s.runs", label));
    return runs;
}

/* One row for each skill. Fails unless all went as a preset must. */
static json_t *play_two_hours(const char *preset)
{
    /* These answer what the players happen to do, and come to a place that they may have left. */
    const char *const responses[] = {"fire", "casualty", "phone_call", NULL};
    assert_string_equal(RUN_CTL("check", preset).err, "");
    struct finished finished = RUN_CTL("--json", "simulate", preset, "--minutes", "120", "--seeds",
                                       "1", "--style", "explorer", "--fights");
    assert_string_equal(finished.err, "");
    json_t *rows = json_at(json_of(finished), "results");
    assert_int_equal(json_array_size(rows), 3);
    size_t row_index;
    json_t *row;
    json_array_foreach (rows, row_index, row) {
        assert_at_least(number_at(row, "fidelity"), 0.8);
        assert_at_least((double)json_object_size(json_at(row, "run_counts")), 4);
        const char *label;
        json_t *count;
        json_object_foreach (json_at(row, "run_counts"), label, count)
            if (text_index(responses, label) < 0 ? number_at(count, "met") < 1
                                                 : runs_in_all(rows, label) < 1)
                FAIL("in %s, the %s never had %s", preset, text_at(row, "party"), label);
    }
    return rows;
}

/* The run of this encounter that comes `nth` from the first, or NULL. */
static const json_t *run_of(const json_t *row, const char *label, int nth)
{
    size_t run_index;
    json_t *run;
    json_array_foreach (json_at(row, "runs"), run_index, run)
        if (text_equal(text_at(run, "label"), label) && nth-- == 0)
            return run;
    return NULL;
}

static double first_won_s(const json_t *row, const char *label)
{
    const json_t *run;
    for (int nth = 0; (run = run_of(row, label, nth)); nth++)
        if (text_equal(text_at(run, "outcome"), "won"))
            return number_at(run, "begin_s") + number_at(run, "length_s");
    FAIL("%s was never won", label);
}

TEST(gangland_sets_the_police_and_both_gangs_on_the_player)
{
    json_t *rows = play_two_hours("gangland");
    size_t row_index;
    json_t *row;
    json_array_foreach (rows, row_index, row) {
        assert_at_least(number_at(row, "archetypes.cop"), 1);
        assert_at_least(number_at(row, "archetypes.king"), 1);
        assert_at_least(number_at(row, "archetypes.viper"), 1);
    }
}

TEST(in_gangland_the_harbour_goes_to_the_kings_when_the_docks_fall)
{
    struct scenario *scenario = scenario_new(quoted("{'extends': 'gangland'}"));
    scenario->frame_extra = "{'values': {'hour': 12}}";
    scenario->players[0].pos.x = 450;
    scenario_override(scenario, "{'action': 'suspend_attacks', 'spawner': 'ambient'}");
    RUN_UNTIL(scenario, 30, scenario_count(scenario, "archetype=viper label="));
    assert_int_equal(scenario_count(scenario, "archetype=king label="), 0);
    scenario->players[0].pos.x = 590;
    RUN_UNTIL(scenario, 60,
              (scenario_kill_some(scenario, "thug", 99), scenario_kill_some(scenario, "brute", 99),
               scenario_count(scenario, "label=harbour faction=kings")));
    RUN_UNTIL(scenario, 60, scenario_count(scenario, "archetype=king label="));
}

TEST(outbreak_sends_its_specials_all_through_the_game)
{
    json_t *rows = play_two_hours("outbreak");
    size_t row_index;
    json_t *row;
    json_array_foreach (rows, row_index, row) {
        assert_at_least(number_at(row, "run_counts.pounce.runs"), 30);
        assert_at_least(number_at(row, "run_counts.snatch.runs"), 15);
    }
}

TEST(in_outbreak_the_specials_go_for_the_straggler)
{
    struct scenario *scenario = scenario_new(quoted("{'extends': 'outbreak'}"));
    scenario->fps = 2;
    scenario->each_frame = scenario_win_fights;
    scenario_add_player(scenario, 3, 0);
    scenario_add_player(scenario, -45, 0);
    scenario_run(scenario, 900);
    const char *const specials[] = {"stalker", "snatcher"};
    for (size_t i = 0; i < COUNT_OF(specials); i++) {
        int sent = scenario_count(scenario, quoted("archetype=%s", specials[i]));
        assert_at_least(sent, 2);
        assert_int_equal(scenario_count(scenario, quoted("archetype=%s player=p2", specials[i])),
                         sent);
    }
}

TEST(frontier_tells_its_chain_in_order_and_repeats_no_scene_within_twenty_minutes)
{
    const char *const fights[] = {"pack", "prowl", "ambush", NULL};
    json_t *rows = play_two_hours("frontier");
    size_t row_index;
    json_t *row;
    json_array_foreach (rows, row_index, row) {
        assert_at_least(number_at(run_of(row, "revenge", 0), "begin_s"),
                        first_won_s(row, "holdup"));
        assert_at_least(number_at(run_of(row, "thanks", 0), "begin_s"),
                        first_won_s(row, "revenge") - 0.01);
        json_t *last_s = kept(json_object());
        size_t run_index;
        json_t *run;
        json_array_foreach (json_at(row, "runs"), run_index, run) {
            const char *label = text_at(run, "label");
            if (text_index(fights, label) < 0 && json_object_get(last_s, label))
                assert_at_least(number_at(run, "begin_s") - number_at(last_s, label), 1200);
            json_put_number(last_s, label, number_at(run, "begin_s"));
        }
    }
}

TEST(siege_is_raided_at_every_climax)
{
    json_t *rows = play_two_hours("siege");
    size_t row_index;
    json_t *row;
    json_array_foreach (rows, row_index, row)
        assert_between(number_at(row, "run_counts.raid.runs"), 9, 10);
}

static double raid_threat(double wealth, int day, double player_x)
{
    struct scenario *scenario = scenario_new(quoted("{'extends': 'siege'}"));
    scenario->fps = 2;
    scenario->each_frame = scenario_win_fights;
    scenario->players[0].pos.x = player_x;
    scenario->frame_extra = quoted("{'values': {'wealth': %g, 'day': %d}}", wealth, day);
    RUN_UNTIL(scenario, 800, scenario_count(scenario, "type=spawn label=raid"));
    assert_at_least(scenario->time_s - scenario_last(scenario, "name=encounter_incoming")->time_s,
                    60);
    double threat = 0;
    FOR_EACH (const struct archetype, archetype, &scenario->config->rules.archetypes)
        threat += archetype->threat * scenario_count(scenario, quoted("label=raid archetype=%s",
                                                                      archetype->entry.name));
    return threat;
}

TEST(in_siege_a_raid_grows_with_wealth_and_days_whether_or_not_the_player_is_at_home)
{
    assert_near(raid_threat(0, 0, 2000), 3, 0.5);
    assert_near(raid_threat(100000, 0, 2000), 12, 0.5);
    assert_near(raid_threat(100000, 10, 2000), 24, 0.5);
    assert_at_most(raid_threat(0, 0, 0), 5);
    assert_at_least(raid_threat(100000, 10, 0), 14);
}

TEST(simulate_tells_of_an_unsent_value_and_of_an_encounter_that_never_came_up)
{
    const char *path = temp_file(
        "typo.json", quoted("{'extends': 'siege', 'spawners': {'ambient': {'encounters': {'scouts':"
                            "{'when': [{'input': 'value', 'name': 'welth', 'min': 1}]}}}}}"));
    struct finished finished = RUN_CTL("simulate", path, "--minutes", "3", "--seeds", "1");
    assert_contains(finished.err, "\"welth\", though it sends \"wealth\"");
    assert_contains(strstr(out_of(finished), "\nscouts "), "never came up");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gangland_sets_the_police_and_both_gangs_on_the_player),
        cmocka_unit_test(in_gangland_the_harbour_goes_to_the_kings_when_the_docks_fall),
        cmocka_unit_test(outbreak_sends_its_specials_all_through_the_game),
        cmocka_unit_test(in_outbreak_the_specials_go_for_the_straggler),
        cmocka_unit_test(
            frontier_tells_its_chain_in_order_and_repeats_no_scene_within_twenty_minutes),
        cmocka_unit_test(siege_is_raided_at_every_climax),
        cmocka_unit_test(
            in_siege_a_raid_grows_with_wealth_and_days_whether_or_not_the_player_is_at_home),
        cmocka_unit_test(simulate_tells_of_an_unsent_value_and_of_an_encounter_that_never_came_up),
    };
    return cmocka_run_group_tests_name("presets", tests, NULL, NULL);
}
