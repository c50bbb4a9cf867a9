/* Crimes, levels, waves, and the ways in which a pursuit ends. */
#include "tests/support/scenario.h"

#define WAVE "type=spawn spawner=notoriety player=p0"

static struct scenario *lawful(const char *keys)
{
    return scenario_only("notoriety", quoted("'spawners': {'notoriety': {%s}}", keys));
}

static struct scenario *pursued(const char *keys, int level)
{
    struct scenario *scenario = lawful(keys);
    assert_null(
        scenario_override(scenario, quoted("{'action': 'set_notoriety', 'value': %d}", level)));
    RUN_UNTIL(scenario, 30, scenario_count(scenario, WAVE) > 0);
    return scenario;
}

static int level(const struct scenario *scenario)
{
    return (int)scenario_meter(scenario, "notoriety");
}

TEST(crimes_earn_points_and_points_make_levels_with_one_cue_each)
{
    struct scenario *scenario = lawful("");
    const char *const crimes[] = {"theft",  "theft",  "murder", "assault",
                                  "murder", "murder", "murder"};
    const int levels[] = {0, 1, 1, 2, 2, 2, 3};
    for (size_t i = 0; i < COUNT_OF(crimes); i++) {
        scenario_crime(scenario, crimes[i]);
        scenario_run(scenario, 0);
        assert_int_equal(level(scenario), levels[i]);
    }
    assert_int_equal(scenario_count(scenario, "type=cue name=notoriety"), 3);
}

TEST(self_defence_earns_nothing_nor_does_an_unwitnessed_crime_unless_the_config_says_so)
{
    for (int counts = 0; counts <= 1; counts++) {
        struct scenario *scenario = lawful(quoted("'unwitnessed_share': %g", 0.5 * counts));
        scenario_event(scenario,
                       "{'type': 'crime', 'player': 'p0', 'name': 'murder', 'self_defense': true}");
        scenario_run(scenario, 5);
        assert_int_equal(level(scenario), 0);
        scenario_event(scenario,
                       "{'type': 'crime', 'player': 'p0', 'name': 'murder', 'unwitnessed': true}");
        scenario_run(scenario, 1);
        assert_int_equal(level(scenario), counts);
    }
}

TEST(an_event_that_is_sent_again_counts_once)
{
    struct scenario *scenario = lawful("");
    for (int i = 0; i < 5; i++) {
        scenario_event(scenario, "{'id': 1, 'type': 'crime', 'player': 'p0', 'name': 'murder'}");
        scenario_run(scenario, 0);
    }
    assert_int_equal(level(scenario), 1);
}

TEST(a_witness_takes_time_to_report_and_may_not_live_to)
{
    for (int silenced = 0; silenced <= 1; silenced++) {
        struct scenario *scenario = lawful("'witness_delay_s': 4");
        struct test_npc *witness = scenario_add_npc(scenario, "civilian", 5, 0);
        scenario_event(scenario,
                       quoted("{'type': 'crime', 'player': 'p0', 'name': 'murder', 'npc': '%s'}",
                              witness->id));
        scenario_run(scenario, 3);
        assert_int_equal(level(scenario), 0);
        scenario_kill_some(scenario, "civilian", silenced);
        scenario_run(scenario, 2);
        assert_int_equal(level(scenario), !silenced);
    }
}

TEST(the_response_comes_in_waves_each_after_a_lull_and_a_warning)
{
    struct scenario *scenario = pursued("", 1);
    scenario->each_frame = scenario_win_fights;
    scenario_run(scenario, 200);
    double warned_s = -INFINITY;
    double landed_s = -INFINITY;
    int waves = 0;
    FOR_EACH (const struct timed_command, timed, &scenario->commands) {
        if (command_matches(&timed->command, "name=wave_incoming"))
            warned_s = timed->time_s;
        if (!command_matches(&timed->command, WAVE) || timed->time_s == landed_s)
            continue;
        assert_between(timed->time_s - warned_s, 2.9, 4);
        assert_at_least(timed->time_s - landed_s, 10);
        landed_s = timed->time_s;
        waves++;
    }
    assert_int_equal(waves, 3);
}

TEST(one_unreachable_survivor_cannot_hold_up_a_wave)
{
    struct scenario *scenario = pursued("'beaten_share': 1", 1);
    struct test_npc *stuck = scenario->npcs.items[0];
    stuck->state = "combat";
    stuck->target = "p0";
    scenario_kill_some(scenario, "cop", (int)scenario->npcs.count - 1);
    double since_s = scenario->time_s;
    RUN_UNTIL(scenario, 240, scenario_count_since(scenario, since_s, WAVE) > 0);
}

TEST(pursuers_who_lose_the_player_search_the_last_seen_position_and_notoriety_decays)
{
    struct scenario *scenario = pursued("", 2);
    scenario->players[0].pos = (struct vec){130, 0, 0};
    RUN_UNTIL(scenario, 30, scenario_count(scenario, "type=order name=search") > 0);
    assert_true(
        vec_within(scenario_last(scenario, "name=search")->command.pos, (struct vec){0}, 1));
    assert_int_equal(level(scenario), 2);
    double lost_s = scenario->time_s;
    RUN_UNTIL(scenario, 90, level(scenario) == 0);
    assert_int_equal(scenario_count_since(scenario, lost_s, WAVE), 0);
}

TEST(a_player_who_is_found_again_is_pursued_again)
{
    struct scenario *scenario = pursued("", 1);
    RUN_UNTIL(scenario, 30, scenario_count(scenario, "type=order name=search") > 0);
    struct test_npc *finder = scenario->npcs.items[0];
    finder->pos = (struct vec){5, 0, 0};
    finder->state = "alert";
    scenario_run(scenario, 25);
    assert_at_least(scenario_count(scenario, "type=order name=engage"), 1);
    assert_int_equal(level(scenario), 1);
}

TEST(a_safehouse_ends_the_pursuit)
{
    struct scenario *scenario = pursued("", 3);
    scenario->players[0].pos.x = -400;
    scenario_run(scenario, 2);
    assert_int_equal(level(scenario), 3);
    scenario_run(scenario, 2);
    assert_int_equal(level(scenario), 0);
    assert_int_equal(scenario_count(scenario, "name=notoriety_beaten"), 0);
}

static void assert_beaten_by_killing(struct scenario *scenario, const char *archetype)
{
    double since_s = scenario->time_s;
    scenario->each_frame = NULL;
    scenario_kill_some(scenario, archetype, 1);
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 25);
    assert_int_equal(
        scenario_count_since(scenario, since_s, "type=cue name=notoriety_beaten player=p0"), 1);
    assert_int_equal(level(scenario), 0);
    assert_true(scenario_in_phase(scenario, "relax"));
    assert_int_equal(scenario_count_since(scenario, since_s, WAVE), 0);
}

TEST(the_capstone_follows_the_last_wave_and_a_moment_of_suspense_and_beating_it_ends_all)
{
    struct scenario *scenario = pursued("'chase': null", 3);
    scenario->each_frame = scenario_win_fights;
    RUN_UNTIL(scenario, 400, scenario_alive(scenario, "warden") == 1);
    assert_int_equal(scenario_count(scenario, "name=wave_incoming"), 3);
    assert_near(scenario->time_s - scenario_last(scenario, "name=capstone_incoming")->time_s, 6,
                0.6);
    assert_beaten_by_killing(scenario, "warden");
}

TEST(killing_the_fleeing_chase_target_is_an_early_way_out_and_pursuers_withdraw)
{
    struct scenario *scenario = pursued("", 2);
    RUN_UNTIL(scenario, 30, scenario_count(scenario, "type=order name=flee player=p0") == 1);
    assert_int_equal(scenario_count(scenario, "archetype=courier player="), 1);
    int pursuers = scenario_alive(scenario, NULL) - 1;
    assert_beaten_by_killing(scenario, "courier");
    assert_int_equal(scenario_count(scenario, "type=order name=withdraw"), pursuers);
}

TEST(death_ends_the_pursuit_with_one_cue_and_a_grace_period)
{
    struct scenario *scenario = pursued("", 3);
    struct test_player *player = &scenario->players[0];
    double died_s = scenario->time_s;
    scenario_event(scenario, "{'type': 'player_died', 'player': 'p0'}");
    scenario_run(scenario, 0);
    player->health = 0;
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 1);
    player->extra = "{'state': 'dead'}";
    scenario_run(scenario, 3);
    assert_int_equal(level(scenario), 0);
    assert_int_equal(scenario_count_since(scenario, died_s, "type=cue name=notoriety"), 1);
    assert_int_equal(scenario_count_since(scenario, died_s, "type=cue label=fade"), 1);

    player->health = 100;
    player->extra = NULL;
    scenario_run(scenario, 0);
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 20);
    assert_int_equal(scenario_count_since(scenario, died_s, WAVE), 0);
    RUN_UNTIL(scenario, 90, scenario_count_since(scenario, died_s, WAVE) > 0);
}

TEST(leaving_and_rejoining_neither_clears_notoriety_nor_starts_a_fresh_wave)
{
    struct scenario *scenario = pursued("'chase': null", 2);
    scenario_add_player(scenario, 5000, 0);
    double left_s = scenario->time_s;
    for (int i = 0; i < 4; i++) {
        scenario->players[0].absent = true;
        scenario_run(scenario, 40);
        scenario->players[0].absent = false;
        scenario_run(scenario, 2);
    }
    assert_int_equal(level(scenario), 2);
    assert_int_equal(scenario_count_since(scenario, left_s, WAVE), 0);
    assert_int_equal(scenario_count(scenario, "type=despawn"), 0);
}

TEST(what_a_wave_provokes_changes_from_one_to_the_next)
{
    struct scenario *scenario =
        scenario_only("notoriety", "'pacing': {'threat': 12}, 'learning': {'enabled': false},"
                                   "'spawners': {'notoriety': {'chase': null, 'capstone': null}}");
    scenario->each_frame = scenario_win_fights;
    int last_theme = -1;
    for (int wave = 0; wave < 12; wave++) {
        double since_s = scenario->time_s;
        scenario_override(scenario, "{'action': 'set_notoriety', 'value': 3}");
        scenario_crime(scenario, "murder");
        RUN_UNTIL(scenario, 180, scenario_count_since(scenario, since_s, WAVE) > 0);
        int theme = (scenario_count_since(scenario, since_s, "archetype=swat") > 0) +
                    2 * (scenario_count_since(scenario, since_s, "archetype=marksman") > 0);
        assert_int_not_equal(theme, 3);
        assert_int_not_equal(theme, last_theme);
        last_theme = theme;
    }
}

TEST(new_crimes_are_answered_though_the_last_wave_never_came_closer)
{
    struct scenario *scenario = pursued("'chase': null", 1);
    double since_s = scenario->time_s;
    for (int i = 0; i < 7; i++) {
        scenario_crime(scenario, "murder");
        scenario_run(scenario, 5);
    }
    assert_at_least(scenario_count_since(scenario, since_s, WAVE), 1);
}

TEST(a_capstone_that_was_called_off_and_fights_on_still_counts_when_it_falls)
{
    struct scenario *scenario = pursued("'chase': null, 'capstone': {'timeout_s': 5}", 3);
    scenario->each_frame = scenario_win_fights;
    RUN_UNTIL(scenario, 400, scenario_alive(scenario, "warden") == 1);
    scenario->each_frame = NULL;
    struct test_npc *warden =
        scenario_npc(scenario, scenario_last(scenario, "archetype=warden")->command.npc);
    warden->pos = (struct vec){10, 0, 0};
    RUN_UNTIL(scenario, 10,
              scenario_count(scenario, quoted("name=withdraw npc=%s", warden->id)) == 1);
    assert_beaten_by_killing(scenario, "warden");
}

TEST(a_wave_that_is_unloaded_while_its_player_is_away_brings_no_early_wave_and_no_escape)
{
    struct scenario *scenario = pursued("'chase': null", 3);
    scenario_run(scenario, 2);
    double left_s = scenario->time_s;
    scenario->players[0].absent = true;
    scenario->npcs.count = 0;
    scenario_run(scenario, 3);
    scenario->players[0].absent = false;
    scenario_run(scenario, 35);
    assert_int_equal(scenario_count_since(scenario, left_s, WAVE), 0);
    RUN_UNTIL(scenario, 120, scenario_count_since(scenario, left_s, WAVE) > 0);
    assert_int_equal(level(scenario), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crimes_earn_points_and_points_make_levels_with_one_cue_each),
        cmocka_unit_test(
            self_defence_earns_nothing_nor_does_an_unwitnessed_crime_unless_the_config_says_so),
        cmocka_unit_test(an_event_that_is_sent_again_counts_once),
        cmocka_unit_test(a_witness_takes_time_to_report_and_may_not_live_to),
        cmocka_unit_test(the_response_comes_in_waves_each_after_a_lull_and_a_warning),
        cmocka_unit_test(one_unreachable_survivor_cannot_hold_up_a_wave),
        cmocka_unit_test(
            pursuers_who_lose_the_player_search_the_last_seen_position_and_notoriety_decays),
        cmocka_unit_test(a_player_who_is_found_again_is_pursued_again),
        cmocka_unit_test(a_safehouse_ends_the_pursuit),
        cmocka_unit_test(
            the_capstone_follows_the_last_wave_and_a_moment_of_suspense_and_beating_it_ends_all),
        cmocka_unit_test(
            killing_the_fleeing_chase_target_is_an_early_way_out_and_pursuers_withdraw),
        cmocka_unit_test(death_ends_the_pursuit_with_one_cue_and_a_grace_period),
        cmocka_unit_test(leaving_and_rejoining_neither_clears_notoriety_nor_starts_a_fresh_wave),
        cmocka_unit_test(what_a_wave_provokes_changes_from_one_to_the_next),
        cmocka_unit_test(new_crimes_are_answered_though_the_last_wave_never_came_closer),
        cmocka_unit_test(a_capstone_that_was_called_off_and_fights_on_still_counts_when_it_falls),
        cmocka_unit_test(
            a_wave_that_is_unloaded_while_its_player_is_away_brings_no_early_wave_and_no_escape),
    };
    return cmocka_run_group_tests_name("notoriety", tests, NULL, NULL);
}
