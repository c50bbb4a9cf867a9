/* Spectators, prisoners, sleep, and a last guard who is winning. */
#include "lib/replies.h"
#include "lib/save.h"
#include "tests/support/scenario.h"

#define CLEARED "name=flashpoint_cleared"
#define SPECTATING "{'state': 'spectating'}"
#define NIGHT "{'type': 'time_skipped', 'seconds': 28800}"

static struct scenario *at_docks(const char *keys)
{
    struct scenario *scenario =
        scenario_only("flashpoint", quoted("'factions': {'crew': {'stance': 'ally'}},"
                                           "'archetypes': {'friend': {'faction': 'crew'}},"
                                           "'spawners': {'flashpoint': {'sites': {'docks': {%s}}}}",
                                           keys));
    scenario->players[0].pos.x = 540;
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, NULL) == 11);
    scenario_run(scenario, 0);
    return scenario;
}

static struct test_npc *leave_one(struct scenario *scenario)
{
    scenario_kill_some(scenario, NULL, 10);
    scenario_run(scenario, 0);
    return scenario->npcs.items[0];
}

static void neutralize(struct scenario *scenario, const struct test_npc *npc)
{
    scenario_event(scenario, quoted("{'type': 'neutralized', 'npc': '%s'}", npc->id));
}

static void bleed_and_heal(struct scenario *scenario)
{
    struct test_player *player = &scenario->players[0];
    player->health = player->health < 90 ? 100 : player->health - 0.1;
}

TEST(the_last_guard_does_not_give_up_to_a_player_who_is_downed_dead_or_losing)
{
    for (int plight = 0; plight < 5; plight++) {
        struct scenario *scenario = at_docks("");
        struct test_npc *guard = leave_one(scenario);
        struct test_player *player = &scenario->players[0];
        guard->state = plight == 4 ? "idle" : "combat";
        guard->target = plight == 4 ? NULL : "p0";
        if (plight == 0 || plight == 4)
            player->extra = "{'state': 'downed'}";
        else if (plight == 1)
            player->extra = "{'state': 'dead'}";
        else if (plight == 2)
            scenario->each_frame = bleed_and_heal;
        else
            player->health = player->shield = 10;
        scenario_run(scenario, 300);
        assert_int_equal(scenario_count(scenario, CLEARED), 0);

        player->extra = NULL;
        player->health = 100;
        player->shield = 50;
        scenario->each_frame = NULL;
        scenario_run(scenario, 60);
        assert_int_equal(scenario_count(scenario, CLEARED), 0);
        RUN_UNTIL(scenario, 90, scenario_count(scenario, CLEARED) == 1);
    }
}

TEST(a_spectator_wakes_nothing_and_draws_no_crowd_and_a_real_player_beside_them_gets_both)
{
    struct scenario *scenario = scenario_city("");
    scenario->players[0].pos.x = 560;
    scenario->players[0].facing = (struct vec){0, 0, 1};
    scenario->players[0].extra = SPECTATING;
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 60);
    assert_int_equal(scenario->commands.count, 0);

    scenario_add_player(scenario, 560, 1);
    RUN_UNTIL(scenario, 10,
              scenario_alive(scenario, "thug") > 0 && scenario_alive(scenario, "civilian") > 0);
    const json_t *world = kept(reply_world(scenario->session, true));
    assert_int_equal(json_array_size(json_at(world, "groups.0.players")), 1);
    assert_string_equal(text_at(world, "groups.0.players.0"), "p1");
}

TEST(spectating_keeps_notoriety_unless_a_death_led_to_it)
{
    for (int died = 0; died <= 1; died++) {
        struct scenario *scenario = scenario_only("notoriety", "");
        struct test_player *player = &scenario->players[0];
        scenario_crime(scenario, "murder");
        scenario_run(scenario, 1);
        player->extra = SPECTATING;
        player->health = died ? 0 : 100;
        scenario_run(scenario, 100);
        assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
        player->extra = NULL;
        player->health = 100;
        scenario_run(scenario, 0);
        assert_int_equal(scenario_meter(scenario, "notoriety"), !died);
    }
}

TEST(guards_who_are_captured_or_turned_clear_a_site_and_are_left_alone)
{
    struct scenario *scenario = at_docks("");
    FOR_EACH (struct test_npc, npc, &scenario->npcs) {
        if (npc_index % 3 != 0)
            npc->archetype = npc_index % 3 == 1 ? "friend" : "civilian";
        if (npc_index % 3 == 0 || npc_index == 1)
            neutralize(scenario, npc);
    }
    double since_s = scenario->time_s;
    scenario_run(scenario, 0);
    assert_int_equal(scenario_count(scenario, CLEARED), 1);
    assert_near(scenario_meter(scenario, "threat"), 0, 0);
    scenario->players[0].pos.x = 0;
    scenario_run(scenario, 30);
    assert_int_equal(scenario_alive(scenario, NULL), 11);
    assert_int_equal(scenario_count_since(scenario, since_s, "type=order"), 0);
}

TEST(a_prisoner_counts_once_stays_one_in_a_save_and_is_a_threat_again_in_a_new_fight)
{
    struct scenario *scenario = at_docks("'paced': false");
    scenario_kill_some(scenario, NULL, 9);
    struct test_npc *prisoner = scenario->npcs.items[0];
    ((struct test_npc *)scenario->npcs.items[1])->pos.y = 140;
    prisoner->pos = (struct vec){545, 0, 0};
    neutralize(scenario, prisoner);
    neutralize(scenario, prisoner);
    scenario_run(scenario, 1);
    char *save = save_write(scenario->session);
    scenario_open(scenario, quoted("{'save': '%s'}", save));
    free(save);
    scenario_run(scenario, 5);
    assert_at_most(scenario_meter(scenario, "threat"), 0.01);

    prisoner->state = "combat";
    prisoner->target = "p0";
    scenario_run(scenario, 1);
    assert_at_least(scenario_meter(scenario, "threat"), 0.5);
    scenario_kill(scenario, prisoner);
    scenario_run(scenario, 5);
    assert_int_equal(scenario_count(scenario, CLEARED), 0);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 11);
}

TEST(arresting_a_wave_beats_it)
{
    struct scenario *scenario = scenario_only(
        "notoriety", "'spawners': {'notoriety': {'levels': [{'points': 20, 'roster': ['cop'],"
                     " 'waves': 1}], 'chase': null}}");
    scenario_crime(scenario, "assault");
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, "cop") == 3);
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        neutralize(scenario, npc);
    RUN_UNTIL(scenario, 200, scenario_alive(scenario, "warden") == 1);
    neutralize(scenario,
               scenario_npc(scenario, scenario_last(scenario, "type=spawn")->command.npc));
    scenario_run(scenario, 0);
    assert_int_equal(scenario_count(scenario, "name=notoriety_beaten"), 1);
}

TEST(a_site_that_is_retaken_after_two_hours_is_manned_again_after_a_nights_sleep)
{
    for (int slept = 0; slept <= 1; slept++) {
        struct scenario *scenario = at_docks("'retake_after_s': 7200");
        scenario_kill_some(scenario, NULL, 11);
        scenario_run(scenario, 1);
        scenario->players[0].pos.x = 0;
        scenario_event(scenario, slept ? NIGHT : "{'type': 'time_skipped', 'seconds': 3600}");
        scenario_run(scenario, 2);
        scenario->players[0].pos.x = 540;
        scenario_run(scenario, 10);
        assert_int_equal(scenario_alive(scenario, NULL), slept ? 11 : 0);
    }
}

TEST(sleep_beside_a_last_guard_wins_nothing)
{
    struct scenario *scenario = at_docks("");
    leave_one(scenario);
    scenario_event(scenario, NIGHT);
    scenario_run(scenario, 10);
    assert_int_equal(scenario_count(scenario, CLEARED), 0);
}

TEST(sleep_ends_cooldowns_and_brings_no_burst)
{
    struct scenario *scenario =
        scenario_only("ambient", "'spawners': {'ambient': {'populations': null, 'encounters':"
                                 " {'ambush': {'roster': ['thug'], 'cooldown_s': 7200}}}}");
    scenario->each_frame = scenario_win_fights;
    scenario_run(scenario, 400);
    double slept_s = scenario->time_s;
    assert_int_equal(scenario_count_since(scenario, 200, "type=spawn"), 0);
    scenario_event(scenario, NIGHT);
    RUN_UNTIL(scenario, 200, scenario_count_since(scenario, slept_s, "type=spawn") > 0);
    assert_at_most(scenario_meter(scenario, "target_intensity"), 0.45);
    scenario_run(scenario, 100);
    double woken_s = scenario->time_s;
    scenario_run(scenario, 300);
    assert_int_equal(scenario_count_since(scenario, woken_s, "type=spawn"), 0);
}

TEST(sleep_shakes_off_a_pursuit_and_moves_neither_the_story_nor_the_arc)
{
    struct scenario *scenario = scenario_only(
        "notoriety", "'story': {'peaks': [[0, 0.3], [20000, 0.7]], 'repeats': false}");
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 1);
    int phases = scenario_count(scenario, "name=phase");
    scenario_event(scenario, NIGHT);
    scenario_run(scenario, 1);
    assert_int_equal(scenario_meter(scenario, "notoriety"), 0);
    assert_near(scenario_meter(scenario, "target_intensity"), 0.3, 0.01);
    assert_int_equal(scenario_count(scenario, "name=phase"), phases);
}

TEST(a_skip_with_no_sound_length_is_left_out_with_a_warning)
{
    const char *const lengths[] = {"", ", 'seconds': -5", ", 'seconds': 1e300", ", 'seconds': 'x'"};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        struct scenario *scenario = scenario_only("", "");
        scenario_event(scenario, quoted("{'type': 'time_skipped'%s}", lengths[i]));
        scenario_run(scenario, 0);
        assert_contains(text_at(scenario->reply, "warnings.0"), "seconds");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_guard_does_not_give_up_to_a_player_who_is_downed_dead_or_losing),
        cmocka_unit_test(
            a_spectator_wakes_nothing_and_draws_no_crowd_and_a_real_player_beside_them_gets_both),
        cmocka_unit_test(spectating_keeps_notoriety_unless_a_death_led_to_it),
        cmocka_unit_test(guards_who_are_captured_or_turned_clear_a_site_and_are_left_alone),
        cmocka_unit_test(
            a_prisoner_counts_once_stays_one_in_a_save_and_is_a_threat_again_in_a_new_fight),
        cmocka_unit_test(arresting_a_wave_beats_it),
        cmocka_unit_test(
            a_site_that_is_retaken_after_two_hours_is_manned_again_after_a_nights_sleep),
        cmocka_unit_test(sleep_beside_a_last_guard_wins_nothing),
        cmocka_unit_test(sleep_ends_cooldowns_and_brings_no_burst),
        cmocka_unit_test(sleep_shakes_off_a_pursuit_and_moves_neither_the_story_nor_the_arc),
        cmocka_unit_test(a_skip_with_no_sound_length_is_left_out_with_a_warning),
    };
    return cmocka_run_group_tests_name("words for what games have", tests, NULL, NULL);
}
