/* Crimes, levels, waves, and the ways in which a pursuit ends. */
#include "tests/support/stage.h"

#define WAVE "type=spawn spawner=notoriety player=p0"

static struct stage *lawful(const char *keys)
{
    return stage_only("notoriety", quoted("'spawners': {'notoriety': {%s}}", keys));
}

static struct stage *pursued(const char *keys, int level)
{
    struct stage *stage = lawful(keys);
    assert_null(stage_override(stage, quoted("{'action': 'set_notoriety', 'value': %d}", level)));
    RUN_UNTIL(stage, 30, stage_count(stage, WAVE) > 0);
    return stage;
}

static int level(const struct stage *stage)
{
    return (int)stage_meter(stage, "notoriety");
}

TEST(crimes_earn_points_and_points_make_levels_with_one_cue_each)
{
    struct stage *stage = lawful("");
    const char *const crimes[] = {"theft",  "theft",  "murder", "assault",
                                  "murder", "murder", "murder"};
    const int levels[] = {0, 1, 1, 2, 2, 2, 3};
    for (size_t i = 0; i < COUNT_OF(crimes); i++) {
        stage_crime(stage, crimes[i]);
        stage_run(stage, 0);
        assert_int_equal(level(stage), levels[i]);
    }
    assert_int_equal(stage_count(stage, "type=cue name=notoriety"), 3);
}

TEST(self_defence_earns_nothing_nor_does_an_unwitnessed_crime_unless_the_config_says_so)
{
    for (int counts = 0; counts <= 1; counts++) {
        struct stage *stage = lawful(quoted("'unwitnessed_share': %g", 0.5 * counts));
        stage_event(stage,
                    "{'type': 'crime', 'player': 'p0', 'name': 'murder', 'self_defense': true}");
        stage_run(stage, 5);
        assert_int_equal(level(stage), 0);
        stage_event(stage,
                    "{'type': 'crime', 'player': 'p0', 'name': 'murder', 'unwitnessed': true}");
        stage_run(stage, 1);
        assert_int_equal(level(stage), counts);
    }
}

TEST(an_event_that_is_sent_again_counts_once)
{
    struct stage *stage = lawful("");
    for (int i = 0; i < 5; i++) {
        stage_event(stage, "{'id': 1, 'type': 'crime', 'player': 'p0', 'name': 'murder'}");
        stage_run(stage, 0);
    }
    assert_int_equal(level(stage), 1);
}

TEST(a_witness_takes_time_to_report_and_may_not_live_to)
{
    for (int silenced = 0; silenced <= 1; silenced++) {
        struct stage *stage = lawful("'witness_delay_s': 4");
        struct extra *witness = stage_add_npc(stage, "civilian", 5, 0);
        stage_event(stage,
                    quoted("{'type': 'crime', 'player': 'p0', 'name': 'murder', 'npc': '%s'}",
                           witness->id));
        stage_run(stage, 3);
        assert_int_equal(level(stage), 0);
        stage_kill_some(stage, "civilian", silenced);
        stage_run(stage, 2);
        assert_int_equal(level(stage), !silenced);
    }
}

TEST(the_response_comes_in_waves_each_after_a_lull_and_a_warning)
{
    struct stage *stage = pursued("", 1);
    stage->each_frame = stage_win_fights;
    stage_run(stage, 200);
    double warned_s = -INFINITY;
    double landed_s = -INFINITY;
    int waves = 0;
    FOR_EACH (const struct cued, cued, &stage->commands) {
        if (command_matches(&cued->command, "name=wave_incoming"))
            warned_s = cued->time_s;
        if (!command_matches(&cued->command, WAVE) || cued->time_s == landed_s)
            continue;
        assert_between(cued->time_s - warned_s, 2.9, 4);
        assert_at_least(cued->time_s - landed_s, 10);
        landed_s = cued->time_s;
        waves++;
    }
    assert_int_equal(waves, 3);
}

TEST(one_unreachable_survivor_cannot_hold_up_a_wave)
{
    struct stage *stage = pursued("'beaten_share': 1", 1);
    struct extra *stuck = stage->npcs.items[0];
    stuck->state = "combat";
    stuck->target = "p0";
    stage_kill_some(stage, "cop", (int)stage->npcs.count - 1);
    double since_s = stage->time_s;
    RUN_UNTIL(stage, 240, stage_count_since(stage, since_s, WAVE) > 0);
}

TEST(pursuers_who_lose_the_player_search_the_last_seen_position_and_notoriety_decays)
{
    struct stage *stage = pursued("", 2);
    stage->players[0].pos = (struct vec){130, 0, 0};
    RUN_UNTIL(stage, 30, stage_count(stage, "type=order name=search") > 0);
    assert_true(vec_within(stage_last(stage, "name=search")->command.pos, (struct vec){0}, 1));
    assert_int_equal(level(stage), 2);
    double lost_s = stage->time_s;
    RUN_UNTIL(stage, 90, level(stage) == 0);
    assert_int_equal(stage_count_since(stage, lost_s, WAVE), 0);
}

TEST(a_player_who_is_found_again_is_pursued_again)
{
    struct stage *stage = pursued("", 1);
    RUN_UNTIL(stage, 30, stage_count(stage, "type=order name=search") > 0);
    struct extra *finder = stage->npcs.items[0];
    finder->pos = (struct vec){5, 0, 0};
    finder->state = "alert";
    stage_run(stage, 25);
    assert_at_least(stage_count(stage, "type=order name=engage"), 1);
    assert_int_equal(level(stage), 1);
}

TEST(a_safehouse_ends_the_pursuit)
{
    struct stage *stage = pursued("", 3);
    stage->players[0].pos.x = -400;
    stage_run(stage, 2);
    assert_int_equal(level(stage), 3);
    stage_run(stage, 2);
    assert_int_equal(level(stage), 0);
    assert_int_equal(stage_count(stage, "name=notoriety_beaten"), 0);
}

static void assert_beaten_by_killing(struct stage *stage, const char *archetype)
{
    double since_s = stage->time_s;
    stage->each_frame = NULL;
    stage_kill_some(stage, archetype, 1);
    stage_crime(stage, "murder");
    stage_run(stage, 25);
    assert_int_equal(stage_count_since(stage, since_s, "type=cue name=notoriety_beaten player=p0"),
                     1);
    assert_int_equal(level(stage), 0);
    assert_true(stage_in_phase(stage, "relax"));
    assert_int_equal(stage_count_since(stage, since_s, WAVE), 0);
}

TEST(the_capstone_follows_the_last_wave_and_a_moment_of_suspense_and_beating_it_ends_all)
{
    struct stage *stage = pursued("'chase': null", 3);
    stage->each_frame = stage_win_fights;
    RUN_UNTIL(stage, 400, stage_alive(stage, "warden") == 1);
    assert_int_equal(stage_count(stage, "name=wave_incoming"), 3);
    assert_near(stage->time_s - stage_last(stage, "name=capstone_incoming")->time_s, 6, 0.6);
    assert_beaten_by_killing(stage, "warden");
}

TEST(killing_the_fleeing_chase_target_is_an_early_way_out_and_pursuers_withdraw)
{
    struct stage *stage = pursued("", 2);
    RUN_UNTIL(stage, 30, stage_count(stage, "type=order name=flee player=p0") == 1);
    assert_int_equal(stage_count(stage, "archetype=courier player="), 1);
    int pursuers = stage_alive(stage, NULL) - 1;
    assert_beaten_by_killing(stage, "courier");
    assert_int_equal(stage_count(stage, "type=order name=withdraw"), pursuers);
}

TEST(death_ends_the_pursuit_with_one_cue_and_a_grace_period)
{
    struct stage *stage = pursued("", 3);
    struct actor *player = &stage->players[0];
    double died_s = stage->time_s;
    stage_event(stage, "{'type': 'player_died', 'player': 'p0'}");
    stage_run(stage, 0);
    player->health = 0;
    stage_crime(stage, "murder");
    stage_run(stage, 1);
    player->extra = "{'state': 'dead'}";
    stage_run(stage, 3);
    assert_int_equal(level(stage), 0);
    assert_int_equal(stage_count_since(stage, died_s, "type=cue name=notoriety"), 1);
    assert_int_equal(stage_count_since(stage, died_s, "type=cue label=fade"), 1);

    player->health = 100;
    player->extra = NULL;
    stage_run(stage, 0);
    stage_crime(stage, "murder");
    stage_run(stage, 20);
    assert_int_equal(stage_count_since(stage, died_s, WAVE), 0);
    RUN_UNTIL(stage, 90, stage_count_since(stage, died_s, WAVE) > 0);
}

TEST(leaving_and_rejoining_neither_clears_notoriety_nor_starts_a_fresh_wave)
{
    struct stage *stage = pursued("'chase': null", 2);
    stage_add_player(stage, 5000, 0);
    double left_s = stage->time_s;
    for (int i = 0; i < 4; i++) {
        stage->players[0].absent = true;
        stage_run(stage, 40);
        stage->players[0].absent = false;
        stage_run(stage, 2);
    }
    assert_int_equal(level(stage), 2);
    assert_int_equal(stage_count_since(stage, left_s, WAVE), 0);
    assert_int_equal(stage_count(stage, "type=despawn"), 0);
}

TEST(what_a_wave_provokes_changes_from_one_to_the_next)
{
    struct stage *stage =
        stage_only("notoriety", "'pacing': {'threat': 12}, 'learning': {'enabled': false},"
                                "'spawners': {'notoriety': {'chase': null, 'capstone': null}}");
    stage->each_frame = stage_win_fights;
    int last_theme = -1;
    for (int wave = 0; wave < 12; wave++) {
        double since_s = stage->time_s;
        stage_override(stage, "{'action': 'set_notoriety', 'value': 3}");
        stage_crime(stage, "murder");
        RUN_UNTIL(stage, 180, stage_count_since(stage, since_s, WAVE) > 0);
        int theme = (stage_count_since(stage, since_s, "archetype=swat") > 0) +
                    2 * (stage_count_since(stage, since_s, "archetype=marksman") > 0);
        assert_int_not_equal(theme, 3);
        assert_int_not_equal(theme, last_theme);
        last_theme = theme;
    }
}

TEST(new_crimes_are_answered_though_the_last_wave_never_came_closer)
{
    struct stage *stage = pursued("'chase': null", 1);
    double since_s = stage->time_s;
    for (int i = 0; i < 7; i++) {
        stage_crime(stage, "murder");
        stage_run(stage, 5);
    }
    assert_at_least(stage_count_since(stage, since_s, WAVE), 1);
}

TEST(a_capstone_that_was_called_off_and_fights_on_still_counts_when_it_falls)
{
    struct stage *stage = pursued("'chase': null, 'capstone': {'timeout_s': 5}", 3);
    stage->each_frame = stage_win_fights;
    RUN_UNTIL(stage, 400, stage_alive(stage, "warden") == 1);
    stage->each_frame = NULL;
    struct extra *warden = stage_npc(stage, stage_last(stage, "archetype=warden")->command.npc);
    warden->pos = (struct vec){10, 0, 0};
    RUN_UNTIL(stage, 10, stage_count(stage, quoted("name=withdraw npc=%s", warden->id)) == 1);
    assert_beaten_by_killing(stage, "warden");
}

TEST(a_wave_that_is_unloaded_while_its_player_is_away_brings_no_early_wave_and_no_escape)
{
    struct stage *stage = pursued("'chase': null", 3);
    stage_run(stage, 2);
    double left_s = stage->time_s;
    stage->players[0].absent = true;
    stage->npcs.count = 0;
    stage_run(stage, 3);
    stage->players[0].absent = false;
    stage_run(stage, 35);
    assert_int_equal(stage_count_since(stage, left_s, WAVE), 0);
    RUN_UNTIL(stage, 120, stage_count_since(stage, left_s, WAVE) > 0);
    assert_int_equal(level(stage), 3);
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
