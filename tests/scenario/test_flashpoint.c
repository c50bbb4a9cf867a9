/* Sites and their garrisons. */
#include "tests/support/stage.h"

static const struct vec docks = {600, 0, 0};

static struct stage *at_docks(const char *keys)
{
    struct stage *stage = stage_only(
        "flashpoint",
        quoted(
            "'learning': {'enabled': false}, 'pacing': {'threat': 10}, 'spawners': {'flashpoint': "
            "{'sites': {'docks': {'garrison': {'brute': null}%s}}}}",
            keys));
    stage->players[0].pos.x = 540;
    RUN_UNTIL(stage, 10, stage_alive(stage, "thug") == 10);
    return stage;
}

static void go_away_and_return(struct stage *stage)
{
    stage->players[0].pos.x = 0;
    RUN_UNTIL(stage, 30, stage_alive(stage, NULL) == 0);
    stage_run(stage, 10);
    stage->players[0].pos.x = 540;
    stage_run(stage, 10);
}

static void start_shooting(struct stage *stage)
{
    struct extra *guard = stage->npcs.items[0];
    guard->state = "combat";
    guard->target = "p0";
}

static int cleared(const struct stage *stage)
{
    return stage_count(stage, "type=cue name=flashpoint_cleared label=docks");
}

TEST(kill_seven_of_ten_die_and_come_back_and_three_remain)
{
    struct stage *stage = at_docks("");
    FOR_EACH (const struct extra, npc, &stage->npcs)
        assert_true(vec_within(npc->pos, docks, 20));
    stage_kill_some(stage, "thug", 7);
    stage_event(stage, "{'type': 'player_died', 'player': 'p0'}");
    go_away_and_return(stage);
    assert_int_equal(stage_alive(stage, "thug"), 3);
    stage_kill_some(stage, "thug", 3);
    go_away_and_return(stage);
    assert_int_equal(stage_alive(stage, "thug"), 0);
    assert_int_equal(cleared(stage), 1);
}

TEST(a_hundred_crossings_never_exceed_the_garrison_and_hovering_does_not_flap)
{
    struct stage *stage = at_docks("");
    stage->players[0].facing.x = -1;
    for (int i = 0; i < 100; i++) {
        stage->players[0].pos.x = i % 2 ? 503 : 497;
        stage_run(stage, 1 + i % 7);
    }
    assert_int_equal(stage_count(stage, "type=spawn") + stage_count(stage, "type=despawn"), 10);
    for (int i = 0; i < 100; i++) {
        stage->players[0].pos.x = i % 2 ? 520 : 300;
        for (int tenths = 0; tenths < 5 + i % 9 * 10; tenths++) {
            stage_run(stage, 0);
            assert_at_most((double)stage->npcs.count, 10);
        }
    }
    assert_at_least(stage_count(stage, "type=despawn"), 10);
}

TEST(a_player_who_stands_in_the_site_sees_the_garrison_arrive_from_outside)
{
    struct stage *stage = stage_only("flashpoint", "");
    stage->players[0].pos = docks;
    RUN_UNTIL(stage, 10, stage_alive(stage, NULL) == 11);
    FOR_EACH (const struct extra, npc, &stage->npcs)
        assert_at_least(vec_distance(npc->pos, docks), 25);
    stage_run(stage, 1);
    assert_int_equal(stage_count(stage, "type=order name=hold"), 11);
}

TEST(an_alarm_calls_finite_reinforcements_through_the_arbiter)
{
    struct stage *stage = at_docks(", 'alarm': {'roster': ['swat'], 'count': 5, 'every_s': 3}");
    stage_run(stage, 20);
    assert_int_equal(stage_count(stage, "archetype=swat"), 0);
    stage_override(stage, "{'action': 'set_phase', 'phase': 'build', 'duration_s': 500}");
    start_shooting(stage);
    stage_run(stage, 20);
    assert_int_equal(stage_count(stage, "name=flashpoint_alarm"), 1);
    assert_int_equal(stage_count(stage, "archetype=swat"), 2); /* 10 + 5 fills 1.5 budgets */
    for (int i = 0; i < 6; i++) {
        stage_kill_some(stage, "swat", 9);
        stage_run(stage, 10);
    }
    assert_int_equal(stage_count(stage, "archetype=swat"), 5);
}

TEST(clearing_a_site_cancels_its_pending_spawns)
{
    struct stage *stage = at_docks(", 'alarm': {'roster': ['swat']}");
    stage->spawning = SPAWNS_ARE_LOST;
    start_shooting(stage);
    RUN_UNTIL(stage, 20, stage_count(stage, "archetype=swat") > 0);
    int called = stage_count(stage, "archetype=swat");
    stage->handled -= called; /* as if the reply had been lost */
    stage_kill_some(stage, "thug", 10);
    stage_run(stage, 1);
    assert_int_equal(cleared(stage), 1);
    assert_int_equal(stage_count(stage, "archetype=swat"), called);

    struct extra *late = stage->npcs.items[0];
    late->pending = false;
    stage->players[0].facing = vec_sub(stage->players[0].pos, late->pos);
    RUN_UNTIL(stage, 2, stage_count(stage, "type=despawn") == 1);
}

TEST(a_counterattack_starts_outside_and_retakes_a_site_that_is_left_to_it)
{
    struct stage *stage =
        at_docks(", 'counterattack': {'roster': ['swat'], 'count': 3, 'retakes': true}");
    stage_kill_some(stage, "thug", 10);
    RUN_UNTIL(stage, 90, stage_alive(stage, "swat") == 3);
    FOR_EACH (struct extra, npc, &stage->npcs) {
        assert_at_least(vec_distance(npc->pos, docks), 25);
        npc->pos = docks;
    }
    RUN_UNTIL(stage, 20, stage_count(stage, "name=flashpoint_retaken label=docks") == 1);
    RUN_UNTIL(stage, 10, stage_alive(stage, "thug") == 10);
}

TEST(a_counterattack_that_is_beaten_leaves_the_site_cleared)
{
    struct stage *stage =
        at_docks(", 'counterattack': {'roster': ['swat'], 'count': 3, 'retakes': true}");
    stage_kill_some(stage, "thug", 10);
    RUN_UNTIL(stage, 90, stage_alive(stage, "swat") == 3);
    stage_kill_some(stage, "swat", 3);
    stage_run(stage, 1);
    go_away_and_return(stage);
    stage_run(stage, 120);
    assert_int_equal(stage_count(stage, "type=spawn"), 13);
}

TEST(a_site_can_be_retaken_by_time_once_nobody_is_near)
{
    struct stage *stage = at_docks(", 'retake_after_s': 60");
    stage_kill_some(stage, "thug", 10);
    stage_run(stage, 100);
    assert_int_equal(stage_alive(stage, "thug"), 0);
    go_away_and_return(stage);
    assert_int_equal(stage_alive(stage, "thug"), 10);
}

TEST(a_squad_holds_and_falls_back_when_half_are_lost)
{
    struct stage *stage = at_docks(", 'zones': [{'pos': [590, 0, 0]}, {'pos': [615, 0, 0], "
                                   "'when_lost': 0.5, 'order_style': 'dig_in'}]");
    stage_kill_some(stage, "thug", 4);
    stage_run(stage, 5);
    assert_int_equal(stage_count(stage, "type=order name=hold"), 6);
    assert_near(stage_last(stage, "type=order")->command.pos.x, 590, 0);
    stage_kill_some(stage, "thug", 1);
    stage_run(stage, 5);
    assert_int_equal(stage_count(stage, "type=order name=hold style=dig_in"), 5);
    assert_near(stage_last(stage, "type=order")->command.pos.x, 615, 0);
}

TEST(one_unreachable_survivor_cannot_hold_a_site_for_ever)
{
    struct stage *stage = at_docks("");
    start_shooting(stage);
    stage_kill_some(stage, "thug", 9);
    stage_run(stage, 60);
    assert_int_equal(cleared(stage), 0);
    RUN_UNTIL(stage, 60, cleared(stage) == 1);
    assert_int_equal(stage_count(stage, "type=order name=flee"), 1);
}

TEST(an_npc_that_the_game_unloads_is_no_kill_and_returns_to_its_garrison)
{
    struct stage *stage = at_docks("");
    stage->npcs.count = 0;
    stage_run(stage, 10);
    assert_int_equal(cleared(stage), 0);
    assert_int_equal(stage_alive(stage, "thug"), 10);
}

TEST(health_that_falls_to_zero_is_a_kill_and_health_that_was_never_above_it_is_not)
{
    struct stage *stage = at_docks("");
    const char *const healths[] = {"{'health': 0}", "{'health': 30, 'max_health': 80}",
                                   "{'health': 0}"};
    for (int i = 0; i < 3; i++) {
        FOR_EACH (struct extra, npc, &stage->npcs)
            npc->extra = healths[i];
        stage_run(stage, 5);
        assert_int_equal(cleared(stage), i == 2);
    }
}

TEST(a_player_in_another_area_does_not_wake_a_site)
{
    struct stage *stage = stage_only("flashpoint", "");
    stage->players[0].pos.x = 560;
    stage->players[0].extra = "{'area': 'flat'}";
    stage_run(stage, 20);
    assert_int_equal(stage_alive(stage, NULL), 0);
    assert_contains(text_at(stage_verdict(stage, "flashpoint", "too_far"), "key"), "docks.area");
    stage->players[0].extra = NULL;
    RUN_UNTIL(stage, 10, stage_alive(stage, NULL) == 11);
}

TEST(a_last_defender_who_is_being_worn_down_does_not_flee)
{
    struct stage *stage = at_docks("");
    stage_kill_some(stage, "thug", 9);
    for (int percent = 100; percent > 80; percent--) {
        ((struct extra *)stage->npcs.items[0])->extra = quoted("{'health': %g}", percent / 100.0);
        stage_run(stage, 10);
    }
    assert_int_equal(cleared(stage), 0);
}

TEST(the_last_free_type_goes_to_the_bulk_of_a_garrison)
{
    struct stage *stage = stage_only("flashpoint", "'limits': {'types_in_combat': 1}");
    stage->players[0].pos.x = 540;
    RUN_UNTIL(stage, 10, stage_alive(stage, "thug") == 10);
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
