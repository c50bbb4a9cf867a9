/* Overrides, scripted NPCs, protected players, saves and reloads. */
#include "lib/save.h"
#include "tests/support/scenario.h"

#define ATTACK "type=spawn player=p0"

TEST(a_suspension_ends_by_resume_or_by_itself)
{
    struct scenario *scenario = scenario_city("");
    scenario_override(scenario, "{'action': 'suspend', 'duration_s': 100}");
    scenario_run(scenario, 99);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
    assert_non_null(scenario_verdict(scenario, "ambient", "suspended"));
    RUN_UNTIL(scenario, 2, scenario_count(scenario, "type=spawn") > 0);

    scenario = scenario_city("");
    scenario_override(scenario, "{'action': 'suspend'}");
    scenario_override(scenario, "{'action': 'resume', 'spawner': 'notoriety'}");
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 20);
    assert_at_least(scenario_count(scenario, "spawner=notoriety"), 1);
    assert_int_equal(scenario_count(scenario, "spawner=ambient"), 0);
    scenario_override(scenario, "{'action': 'resume'}");
    RUN_UNTIL(scenario, 1, scenario_count(scenario, "spawner=ambient") > 0);
}

TEST(a_mission_holds_back_attacks_and_leaves_the_rest_of_the_world_alive)
{
    struct scenario *scenario = scenario_city("'spawners': {'ambient': {'populations': "
                                              "{'loiterers': {'roster': ['thug'], 'count': 2}}}}");
    assert_null(scenario_override(scenario, "{'action': 'suspend_attacks'}"));
    scenario_run(scenario, 1);
    scenario_crime(scenario, "murder");
    scenario_event(scenario, "{'type': 'incident', 'name': 'fire', 'pos': [-30, 0, 0]}");
    scenario_kill_some(scenario, "civilian", 5);
    scenario_run(scenario, 40);
    assert_int_equal(scenario_alive(scenario, "civilian"), 12);
    assert_int_equal(scenario_alive(scenario, "firefighter"), 2);
    assert_int_equal(scenario_count(scenario, ATTACK) + scenario_count(scenario, "name=engage") +
                         scenario_count(scenario, "archetype=thug"),
                     0);
    assert_contains(text_at(scenario_verdict(scenario, "notoriety", "suspended"), "message"),
                    "attacks");
    scenario_override(scenario, "{'action': 'resume'}");
    RUN_UNTIL(scenario, 60,
              scenario_count(scenario, ATTACK) + scenario_count(scenario, "name=engage"));
}

TEST(attacks_can_be_held_back_from_one_player_and_for_a_time)
{
    struct scenario *scenario = scenario_only("ambient", "");
    scenario_add_player(scenario, 0, 5);
    scenario_override(scenario, "{'action': 'suspend_attacks', 'player': 'p0', 'duration_s': 100}");
    scenario->each_frame = scenario_win_fights;
    scenario_run(scenario, 99);
    assert_at_least(scenario_count(scenario, "type=spawn player=p1"), 1);
    assert_int_equal(scenario_count(scenario, ATTACK), 0);
    RUN_UNTIL(scenario, 300, scenario_count(scenario, ATTACK));
}

TEST(a_suspension_can_be_for_one_player)
{
    struct scenario *scenario = scenario_only("ambient", "");
    scenario_add_player(scenario, 0, 5);
    scenario_override(scenario, "{'action': 'suspend', 'player': 'p0'}");
    RUN_UNTIL(scenario, 120, scenario_count(scenario, "type=spawn player=p1") > 0);
    assert_int_equal(scenario_count(scenario, ATTACK), 0);
}

TEST(a_phase_is_held_for_its_duration)
{
    struct scenario *scenario = scenario_city("");
    scenario_override(scenario, "{'action': 'set_phase', 'phase': 'relax', 'duration_s': 200}");
    scenario_run(scenario, 199);
    assert_int_equal(scenario_count(scenario, "name=phase"), 1);
    RUN_UNTIL(scenario, 5, scenario_in_phase(scenario, "calm"));
}

static int first_wave(const char *open, const char *override)
{
    struct scenario *scenario = scenario_only("notoriety", "'pacing': {'threat': 4}");
    scenario_open(scenario, open);
    assert_null(scenario_override(scenario, override));
    scenario_crime(scenario, "assault");
    RUN_UNTIL(scenario, 30, scenario_count(scenario, ATTACK) > 0);
    return scenario_count(scenario, ATTACK);
}

TEST(difficulty_scales_encounters)
{
    int usual = first_wave("{'difficulty': 0}", "{'action': 'resume'}");
    assert_int_equal(usual, 4);
    assert_at_least(first_wave("{'difficulty': 2}", "{'action': 'resume'}"), 1.5 * usual);
    assert_between(first_wave("{'difficulty': 2}", "{'action': 'set_difficulty', 'value': 0.5}"), 1,
                   0.75 * usual);
    assert_int_equal(
        first_wave("{}", "{'action': 'set_difficulty', 'value': 3, 'spawner': 'notoriety'}"),
        3 * usual);
    assert_int_equal(first_wave("{}", "{'action': 'set_difficulty', 'value': 3, 'duration_s': 1}"),
                     usual);
}

TEST(a_bad_override_names_its_fault_and_changes_nothing)
{
    struct scenario *scenario = scenario_city("");
    scenario_run(scenario, 1);
    const char *const cases[][2] = {
        {"{'action': 'explode'}", "action must be one of"},
        {"{'action': 'set_phase', 'phase': 'panic'}", "no phase \"panic\""},
        {"{'action': 'set_notoriety', 'value': 4}", "no notoriety level"},
        {"{'action': 'set_notoriety'}", "value must be given"},
        {"{'action': 'start_encounter', 'name': 'party'}", "no encounter \"party\""},
        {"{'action': 'suspend', 'player': 'p9'}", "no player \"p9\""},
        {"{'action': 'suspend', 'spawner': 'moon'}", "no spawner \"moon\""},
        {"{'action': 'suspend', 'duration_s': -1}", "duration_s must be"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(scenario_override(scenario, cases[i][0]), cases[i][1]);
    assert_int_equal(scenario->session->world->actors.overrides.count, 0);
}

TEST(a_scripted_npc_counts_and_gets_no_command)
{
    struct scenario *scenario = scenario_only("notoriety", "'pacing': {'threat': 4}");
    for (int i = 0; i < 3; i++)
        scenario_add_npc(scenario, "cop", 30, i)->extra = "{'tags': ['scripted']}";
    scenario_crime(scenario, "assault");
    scenario_run(scenario, 15);
    assert_int_equal(scenario_count(scenario, ATTACK), 1);
    assert_int_equal(scenario_count(scenario, "type=order"), 0);
}

TEST(a_protected_player_is_never_targeted)
{
    struct scenario *scenario = scenario_city("");
    scenario->players[0].extra = "{'tags': ['Protected']}";
    scenario_add_player(scenario, 0, 5);
    scenario->each_frame = scenario_win_fights;
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 200);
    assert_at_least(scenario_count(scenario, "type=spawn player=p1"), 3);
    assert_int_equal(
        scenario_count(scenario, ATTACK) + scenario_count(scenario, "type=order player=p0"), 0);
}

/* Wanted, with seven of the docks' thugs dead. */
static struct scenario *midway(void)
{
    struct scenario *scenario = scenario_city("'spawners': {'ambient': null}");
    scenario->players[0].pos.x = 540;
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, "thug") == 10);
    scenario_kill_some(scenario, "thug", 7);
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 1);
    return scenario;
}

static const char *save_of(const struct scenario *scenario)
{
    char *save = save_write(scenario->session);
    const char *copy = arena_text(test_arena(), save);
    free(save);
    return copy;
}

TEST(a_save_opens_in_another_world_under_an_edited_config)
{
    const char *save = save_of(midway());
    struct scenario *scenario = scenario_city(
        "'archetypes': {'aardvark': {'extends': 'thug'}}, 'spawners': {'ambient': null,"
        "'flashpoint': {'sites': {'alley': {'extends': 'docks', 'pos': [9000, 0, 0]},"
        "'docks': {'garrison': {'thug': 12}}}}}");
    scenario_open(scenario, quoted("{'save': '%s'}", save));
    scenario->players[0].pos.x = 540;
    scenario_run(scenario, 10);
    assert_int_equal(scenario_meter(scenario, "notoriety"), 1);
    assert_int_equal(scenario_alive(scenario, "thug"), 5);
    assert_int_equal(scenario_count(scenario, "npc=d1"), 0);
}

TEST(opening_keeps_the_world_and_a_reset_forgets_it)
{
    struct scenario *scenario = midway();
    scenario_open(scenario, "{}");
    scenario->time_s = 0;
    scenario->commands.count = 0;
    scenario_run(scenario, 3);
    assert_int_equal(scenario_meter(scenario, "notoriety"), 1);
    assert_int_equal(scenario_count(scenario, "type=spawn spawner=flashpoint"), 0);
    scenario_open(scenario, "{'reset': true}");
    scenario->npcs.count = 0;
    scenario_run(scenario, 3);
    assert_int_equal(scenario_meter(scenario, "notoriety"), 0);
    assert_int_equal(scenario_alive(scenario, "thug"), 10);
}

TEST(a_damaged_save_is_refused_and_changes_nothing)
{
    struct scenario *scenario = midway();
    const char *save = save_of(scenario);
    for (size_t at = 0; at + 1 < strlen(save); at += 37) {
        char *damaged = arena_text(test_arena(), save);
        if (at % 2)
            damaged[at] = '\0';
        else
            damaged[at] = damaged[at] == 'A' ? 'B' : 'A';
        struct fault fault = {0};
        assert_false(
            session_open(scenario->session, &(struct request){.save = damaged}, "x", &fault));
        assert_string_equal(fault.code, "bad_save");
    }
    assert_string_equal(save_of(scenario), save);
}

TEST(deleting_archetypes_sites_and_spawners_in_mid_fight_harms_nothing)
{
    struct scenario *scenario = midway();
    scenario->players[0].facing.x = -1;
    scenario_reload(
        scenario, "{'extends': 'city', 'archetypes': {'brute': null}, 'spawners': {'ambient': null,"
                  "'flashpoint': {'sites': {'docks': {'garrison': {'brute': null}}}}}}");
    scenario_run(scenario, 5);
    assert_int_equal(scenario_alive(scenario, "thug"), 3);
    assert_int_equal(scenario_alive(scenario, "brute"), 0);
    scenario_reload(scenario, "{}");
    scenario_run(scenario, 5);
    assert_int_equal(scenario_meter(scenario, "notoriety"), 0);
    assert_int_equal(scenario_alive(scenario, "thug"), 0);
    scenario_reload(scenario, "{'extends': 'city', 'spawners': {'ambient': null}}");
    scenario_run(scenario, 10);
    assert_int_equal(scenario_alive(scenario, "thug"), 3);
}

TEST(an_override_waits_for_its_player_to_appear)
{
    struct scenario *scenario = scenario_city("");
    scenario->players[0].absent = true;
    scenario_override(scenario, "{'action': 'set_notoriety', 'value': 2, 'player': 'p0'}");
    scenario_run(scenario, 5);
    scenario->players[0].absent = false;
    scenario_run(scenario, 0);
    assert_int_equal(scenario_meter(scenario, "notoriety"), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_suspension_ends_by_resume_or_by_itself),
        cmocka_unit_test(a_mission_holds_back_attacks_and_leaves_the_rest_of_the_world_alive),
        cmocka_unit_test(attacks_can_be_held_back_from_one_player_and_for_a_time),
        cmocka_unit_test(a_suspension_can_be_for_one_player),
        cmocka_unit_test(a_phase_is_held_for_its_duration),
        cmocka_unit_test(difficulty_scales_encounters),
        cmocka_unit_test(a_bad_override_names_its_fault_and_changes_nothing),
        cmocka_unit_test(a_scripted_npc_counts_and_gets_no_command),
        cmocka_unit_test(a_protected_player_is_never_targeted),
        cmocka_unit_test(a_save_opens_in_another_world_under_an_edited_config),
        cmocka_unit_test(opening_keeps_the_world_and_a_reset_forgets_it),
        cmocka_unit_test(a_damaged_save_is_refused_and_changes_nothing),
        cmocka_unit_test(deleting_archetypes_sites_and_spawners_in_mid_fight_harms_nothing),
        cmocka_unit_test(an_override_waits_for_its_player_to_appear),
    };
    return cmocka_run_group_tests_name("scripts", tests, NULL, NULL);
}
