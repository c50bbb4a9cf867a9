/* docs/cookbook.md: each recipe, taken from the page, does what the page says. */
#include "tests/support/process.h"
#include "tests/support/scenario.h"

/* The `nth` block of JSON under this heading, from 0. */
static const char *block_of(const char *heading, int nth)
{
    static const char fence[] = "```json\n";
    const char *at = strstr(read_text(source_path("docs/cookbook.md")), quoted("## %s\n", heading));
    assert_non_null(at);
    for (int i = 0; i <= nth; i++) {
        at = strstr(at, fence);
        assert_non_null(at);
        at += strlen(fence);
    }
    return arena_format(test_arena(), "%.*s", (int)strcspn(at, "`"), at);
}

static struct scenario *cook(const char *heading, int nth)
{
    const char *config = block_of(heading, nth);
    struct finished checked = RUN_CTL("check", temp_file("director.json", config));
    assert_int_equal(checked.status, 0);
    assert_string_equal(checked.err, "");
    struct scenario *scenario = scenario_new(config);
    scenario->fps = 2;
    scenario->each_frame = scenario_win_fights;
    return scenario;
}

static double time_of(const struct scenario *scenario, const char *pattern)
{
    return scenario_last(scenario, pattern)->time_s;
}

TEST(a_one_time_encounter)
{
    struct scenario *scenario = cook("A one-time encounter", 0);
    scenario_run(scenario, 900);
    assert_int_equal(scenario_count(scenario, "type=spawn label=hideout"), 3);
    assert_int_equal(scenario_count(scenario, "archetype=informer player="), 1);
    assert_at_least(time_of(scenario, "archetype=informer"),
                    time_of(scenario, "label=hideout outcome=won"));
}

TEST(a_boss)
{
    struct scenario *scenario = cook("A boss", 0);
    RUN_UNTIL(scenario, 1300, scenario_count(scenario, "archetype=kingpin"));
    assert_at_least(scenario->time_s, 480);
    assert_near(scenario->time_s - time_of(scenario, "name=encounter_incoming"), 10, 1);
    assert_between(scenario_last(scenario, "archetype=kingpin")->command.strength, 0.2, 2);
    scenario_event(scenario, "{'type': 'player_died', 'player': 'p0'}");
    scenario_run(scenario, 2600);
    assert_int_equal(scenario_count(scenario, "label=boss outcome=lost"), 1);
    assert_int_equal(scenario_count(scenario, "label=boss outcome=won"), 1);
    assert_int_equal(scenario_count(scenario, "archetype=kingpin"), 2);
}

TEST(a_finale)
{
    struct scenario *scenario = cook("A finale", 0);
    scenario->frame_extra = "{'values': {'progress': 0.5}}";
    scenario_run(scenario, 300);
    assert_at_least(scenario_count(scenario, "label=ambush"), 1);
    assert_int_equal(scenario_count(scenario, "label=finale"), 0);
    scenario->frame_extra = "{'values': {'progress': 0.95}}";
    RUN_UNTIL(scenario, 300, scenario_count(scenario, "label=finale archetype=brute"));
    RUN_UNTIL(scenario, 300, scenario_count(scenario, "label=finale outcome=won"));
    double won_s = scenario->time_s;
    scenario_run(scenario, 600);
    assert_int_equal(scenario_count_since(scenario, won_s, "type=spawn player=p0"), 0);
}

TEST(a_raid)
{
    struct scenario *scenario = cook("A raid", 0);
    RUN_UNTIL(scenario, 800, scenario_count(scenario, "type=spawn label=raid"));
    assert_at_least(scenario->time_s, 600);
    assert_near(scenario->time_s - time_of(scenario, "name=encounter_incoming"), 60, 1);
    assert_int_equal(scenario_count(scenario, "type=spawn label=raid"), 3);
    scenario_event(scenario, block_of("A raid", 1));
    RUN_UNTIL(scenario, 1, scenario_count(scenario, "label=raid outcome=lost"));
    scenario->frame_extra = "{'values': {'wealth': 30000}}";
    RUN_UNTIL(scenario, 800, scenario_count(scenario, "type=spawn label=raid") == 3 + 12);
}

TEST(a_mission_that_takes_over)
{
    const char *heading = "A mission that takes over";
    struct scenario *scenario = cook(heading, 0);
    assert_null(scenario_override(scenario, block_of(heading, 1)));
    scenario_run(scenario, 300);
    assert_at_least(scenario_alive(scenario, "civilian"), 12);
    assert_int_equal(scenario_count(scenario, "type=spawn player=p0"), 0);
    assert_null(scenario_override(scenario, block_of(heading, 2)));
    RUN_UNTIL(scenario, 60, scenario_count(scenario, "label=vault_guards outcome=won"));
    assert_int_equal(scenario_count(scenario, "type=spawn player=p0"), 5);
    assert_null(scenario_override(scenario, block_of(heading, 3)));
    RUN_UNTIL(scenario, 200, scenario_count(scenario, "label=ambush"));
}

static struct scenario *play_mode(const char *opened, const char *mode)
{
    struct scenario *scenario = cook("Easy and hard", 1);
    scenario_open(scenario, opened);
    scenario->frame_extra = quoted("{'values': {'mode': '%s'}}", mode);
    scenario_run(scenario, 1);
    return scenario;
}

TEST(easy_and_hard)
{
    double usual = scenario_meter(play_mode("{}", "usual"), "target_intensity");
    struct scenario *gentle = play_mode(block_of("Easy and hard", 0), "usual");
    struct scenario *easy = play_mode("{}", "easy");
    struct scenario *hard = play_mode("{}", "hard");
    assert_at_most(scenario_meter(gentle, "target_intensity"), usual - 0.05);
    assert_at_most(scenario_meter(easy, "target_intensity"), usual - 0.05);
    assert_at_least(scenario_meter(hard, "target_intensity"), usual + 0.05);
    scenario_run(easy, 900);
    scenario_run(hard, 900);
    assert_int_equal(scenario_count(easy, "archetype=brute"), 0);
    assert_at_least(scenario_count(hard, "archetype=brute"), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_one_time_encounter),
        cmocka_unit_test(a_boss),
        cmocka_unit_test(a_finale),
        cmocka_unit_test(a_raid),
        cmocka_unit_test(a_mission_that_takes_over),
        cmocka_unit_test(easy_and_hard),
    };
    return cmocka_run_group_tests_name("cookbook", tests, NULL, NULL);
}
