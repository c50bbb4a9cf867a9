/* Sites and their garrisons. */
#include "tests/support/scenario.h"

static const struct vec docks = {600, 0, 0};

static struct scenario *at_docks(const char *keys)
{
    struct scenario *scenario = scenario_only(
        "flashpoint",
        quoted(
            "'learning': {'enabled': false}, 'pacing': {'threat': 10}, 'spawners': {'flashpoint': "
            "{'sites': {'docks': {'garrison': {'brute': null}%s}}}}",
            keys));
    scenario->players[0].pos.x = 540;
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, "thug") == 10);
    return scenario;
}

static void go_away_and_return(struct scenario *scenario)
{
    scenario->players[0].pos.x = 0;
    RUN_UNTIL(scenario, 30, scenario_alive(scenario, NULL) == 0);
    scenario_run(scenario, 10);
    scenario->players[0].pos.x = 540;
    scenario_run(scenario, 10);
}

static void start_shooting(struct scenario *scenario)
{
    struct test_npc *guard = scenario->npcs.items[0];
    guard->state = "combat";
    guard->target = "p0";
}

static int cleared(const struct scenario *scenario)
{
    return scenario_count(scenario, "type=cue name=flashpoint_cleared label=docks");
}

TEST(kill_seven_of_ten_die_and_come_back_and_three_remain)
{
    struct scenario *scenario = at_docks("");
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        assert_true(vec_within(npc->pos, docks, 20));
    scenario_kill_some(scenario, "thug", 7);
    scenario_event(scenario, "{'type': 'player_died', 'player': 'p0'}");
    go_away_and_return(scenario);
    assert_int_equal(scenario_alive(scenario, "thug"), 3);
    scenario_kill_some(scenario, "thug", 3);
    go_away_and_return(scenario);
    assert_int_equal(scenario_alive(scenario, "thug"), 0);
    assert_int_equal(cleared(scenario), 1);
}

TEST(a_hundred_crossings_never_exceed_the_garrison_and_hovering_does_not_flap)
{
    struct scenario *scenario = at_docks("");
    scenario->players[0].facing.x = -1;
    for (int i = 0; i < 100; i++) {
        scenario->players[0].pos.x = i % 2 ? 503 : 497;
        scenario_run(scenario, 1 + i % 7);
    }
    assert_int_equal(
        scenario_count(scenario, "type=spawn") + scenario_count(scenario, "type=despawn"), 10);
    for (int i = 0; i < 100; i++) {
        scenario->players[0].pos.x = i % 2 ? 520 : 300;
        for (int tenths = 0; tenths < 5 + i % 9 * 10; tenths++) {
            scenario_run(scenario, 0);
            assert_at_most((double)scenario->npcs.count, 10);
        }
    }
    assert_at_least(scenario_count(scenario, "type=despawn"), 10);
}

TEST(a_player_who_stands_in_the_site_sees_the_garrison_arrive_from_outside)
{
    struct scenario *scenario = scenario_only("flashpoint", "");
    scenario->players[0].pos = docks;
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, NULL) == 11);
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        assert_at_least(vec_distance(npc->pos, docks), 25);
    scenario_run(scenario, 1);
    assert_int_equal(scenario_count(scenario, "type=order name=hold"), 11);
}

TEST(an_alarm_calls_finite_reinforcements_through_the_arbiter)
{
    struct scenario *scenario =
        at_docks(", 'alarm': {'roster': ['swat'], 'count': 5, 'every_s': 3, 'share': 1.5}");
    scenario_run(scenario, 20);
    assert_int_equal(scenario_count(scenario, "archetype=swat"), 0);
    scenario_override(scenario, "{'action': 'set_phase', 'phase': 'build', 'duration_s': 500}");
    start_shooting(scenario);
    scenario_run(scenario, 20);
    assert_int_equal(scenario_count(scenario, "name=flashpoint_alarm"), 1);
    assert_int_equal(scenario_count(scenario, "archetype=swat"), 2); /* 10 + 5 fills 1.5 budgets */
    for (int i = 0; i < 6; i++) {
        scenario_kill_some(scenario, "swat", 9);
        scenario_run(scenario, 10);
    }
    assert_int_equal(scenario_count(scenario, "archetype=swat"), 5);
}

TEST(clearing_a_site_cancels_its_pending_spawns)
{
    struct scenario *scenario = at_docks(", 'alarm': {'roster': ['swat'], 'share': 1.5}");
    scenario->spawning = SPAWNS_ARE_LOST;
    start_shooting(scenario);
    RUN_UNTIL(scenario, 20, scenario_count(scenario, "archetype=swat") > 0);
    int called = scenario_count(scenario, "archetype=swat");
    scenario->handled -= called; /* as if the reply had been lost */
    scenario_kill_some(scenario, "thug", 10);
    scenario_run(scenario, 1);
    assert_int_equal(cleared(scenario), 1);
    assert_int_equal(scenario_count(scenario, "archetype=swat"), called);

    struct test_npc *late = scenario->npcs.items[0];
    late->pending = false;
    scenario->players[0].facing = vec_sub(scenario->players[0].pos, late->pos);
    RUN_UNTIL(scenario, 2, scenario_count(scenario, "type=despawn") == 1);
}

TEST(a_counterattack_starts_outside_and_retakes_a_site_that_is_left_to_it)
{
    struct scenario *scenario =
        at_docks(", 'counterattack': {'roster': ['swat'], 'count': 3, 'retakes': true}");
    scenario_kill_some(scenario, "thug", 10);
    RUN_UNTIL(scenario, 90, scenario_alive(scenario, "swat") == 3);
    FOR_EACH (struct test_npc, npc, &scenario->npcs) {
        assert_at_least(vec_distance(npc->pos, docks), 25);
        npc->pos = docks;
    }
    RUN_UNTIL(scenario, 20, scenario_count(scenario, "name=flashpoint_retaken label=docks") == 1);
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, "thug") == 10);
}

TEST(a_counterattack_that_is_beaten_leaves_the_site_cleared)
{
    struct scenario *scenario =
        at_docks(", 'counterattack': {'roster': ['swat'], 'count': 3, 'retakes': true}");
    scenario_kill_some(scenario, "thug", 10);
    RUN_UNTIL(scenario, 90, scenario_alive(scenario, "swat") == 3);
    scenario_kill_some(scenario, "swat", 3);
    scenario_run(scenario, 1);
    go_away_and_return(scenario);
    scenario_run(scenario, 120);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 13);
}

TEST(a_site_can_be_retaken_by_time_once_nobody_is_near)
{
    struct scenario *scenario = at_docks(", 'retake_after_s': 60");
    scenario_kill_some(scenario, "thug", 10);
    scenario_run(scenario, 100);
    assert_int_equal(scenario_alive(scenario, "thug"), 0);
    go_away_and_return(scenario);
    assert_int_equal(scenario_alive(scenario, "thug"), 10);
}

TEST(a_squad_holds_and_falls_back_when_half_are_lost)
{
    struct scenario *scenario = at_docks(", 'zones': [{'pos': [590, 0, 0]}, {'pos': [615, 0, 0], "
                                         "'when_lost': 0.5, 'order_style': 'dig_in'}]");
    scenario_kill_some(scenario, "thug", 4);
    scenario_run(scenario, 5);
    assert_int_equal(scenario_count(scenario, "type=order name=hold"), 6);
    assert_near(scenario_last(scenario, "type=order")->command.pos.x, 590, 0);
    scenario_kill_some(scenario, "thug", 1);
    scenario_run(scenario, 5);
    assert_int_equal(scenario_count(scenario, "type=order name=hold style=dig_in"), 5);
    assert_near(scenario_last(scenario, "type=order")->command.pos.x, 615, 0);
}

TEST(one_unreachable_survivor_cannot_hold_a_site_for_ever)
{
    struct scenario *scenario = at_docks("");
    start_shooting(scenario);
    scenario_kill_some(scenario, "thug", 9);
    scenario_run(scenario, 60);
    assert_int_equal(cleared(scenario), 0);
    RUN_UNTIL(scenario, 60, cleared(scenario) == 1);
    assert_int_equal(scenario_count(scenario, "type=order name=flee"), 1);
}

TEST(an_npc_that_the_game_unloads_is_no_kill_and_returns_to_its_garrison)
{
    struct scenario *scenario = at_docks("");
    scenario->npcs.count = 0;
    scenario_run(scenario, 10);
    assert_int_equal(cleared(scenario), 0);
    assert_int_equal(scenario_alive(scenario, "thug"), 10);
}

TEST(health_that_falls_to_zero_is_a_kill_and_health_that_was_never_above_it_is_not)
{
    struct scenario *scenario = at_docks("");
    const char *const healths[] = {"{'health': 0}", "{'health': 30, 'max_health': 80}",
                                   "{'health': 0}"};
    for (int i = 0; i < 3; i++) {
        FOR_EACH (struct test_npc, npc, &scenario->npcs)
            npc->extra = healths[i];
        scenario_run(scenario, 5);
        assert_int_equal(cleared(scenario), i == 2);
    }
}

TEST(a_player_in_another_area_does_not_wake_a_site)
{
    struct scenario *scenario = scenario_only("flashpoint", "");
    scenario->players[0].pos.x = 560;
    scenario->players[0].extra = "{'area': 'flat'}";
    scenario_run(scenario, 20);
    assert_int_equal(scenario_alive(scenario, NULL), 0);
    assert_contains(text_at(scenario_verdict(scenario, "flashpoint", "too_far"), "key"),
                    "docks.area");
    scenario->players[0].extra = NULL;
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, NULL) == 11);
}

TEST(a_last_defender_who_is_being_worn_down_does_not_flee)
{
    struct scenario *scenario = at_docks("");
    scenario_kill_some(scenario, "thug", 9);
    for (int percent = 100; percent > 80; percent--) {
        ((struct test_npc *)scenario->npcs.items[0])->extra =
            quoted("{'health': %g}", percent / 100.0);
        scenario_run(scenario, 10);
    }
    assert_int_equal(cleared(scenario), 0);
}

TEST(the_last_free_type_goes_to_the_bulk_of_a_garrison)
{
    struct scenario *scenario = scenario_only("flashpoint", "'limits': {'types_in_combat': 1}");
    scenario->players[0].pos.x = 540;
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, "thug") == 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kill_seven_of_ten_die_and_come_back_and_three_remain),
        cmocka_unit_test(a_hundred_crossings_never_exceed_the_garrison_and_hovering_does_not_flap),
        cmocka_unit_test(a_player_who_stands_in_the_site_sees_the_garrison_arrive_from_outside),
        cmocka_unit_test(an_alarm_calls_finite_reinforcements_through_the_arbiter),
        cmocka_unit_test(clearing_a_site_cancels_its_pending_spawns),
        cmocka_unit_test(a_counterattack_starts_outside_and_retakes_a_site_that_is_left_to_it),
        cmocka_unit_test(a_counterattack_that_is_beaten_leaves_the_site_cleared),
        cmocka_unit_test(a_site_can_be_retaken_by_time_once_nobody_is_near),
        cmocka_unit_test(a_squad_holds_and_falls_back_when_half_are_lost),
        cmocka_unit_test(one_unreachable_survivor_cannot_hold_a_site_for_ever),
        cmocka_unit_test(an_npc_that_the_game_unloads_is_no_kill_and_returns_to_its_garrison),
        cmocka_unit_test(
            health_that_falls_to_zero_is_a_kill_and_health_that_was_never_above_it_is_not),
        cmocka_unit_test(a_player_in_another_area_does_not_wake_a_site),
        cmocka_unit_test(a_last_defender_who_is_being_worn_down_does_not_flee),
        cmocka_unit_test(the_last_free_type_goes_to_the_bulk_of_a_garrison),
    };
    return cmocka_run_group_tests_name("flashpoint", tests, NULL, NULL);
}
