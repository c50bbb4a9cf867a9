/* Stepping back or looking away undoes no fight. */
#include "tests/support/scenario.h"

#define WOUNDED "{'health': 0.3}"

static struct test_npc *last_of(const struct scenario *scenario, const char *archetype)
{
    return scenario_npc(
        scenario,
        scenario_last(scenario, quoted("type=spawn archetype=%s", archetype))->command.npc);
}

static bool is_there(const struct scenario *scenario, const struct test_npc *npc)
{
    return scenario_npc(scenario, npc->id) != NULL;
}

static void visit(struct scenario *scenario, double x, double seconds)
{
    scenario->players[0].pos.x = x;
    scenario_run(scenario, seconds);
}

static struct scenario *slow(struct scenario *scenario)
{
    scenario->fps = 2;
    return scenario;
}

TEST(guards_who_are_wounded_or_fighting_stay_when_the_player_steps_back_and_are_not_doubled)
{
    struct scenario *scenario = slow(scenario_only("flashpoint", ""));
    visit(scenario, 530, 10);
    struct test_npc *brute = last_of(scenario, "brute");
    struct test_npc *thug = last_of(scenario, "thug");
    brute->extra = WOUNDED;
    thug->state = "combat";
    scenario_run(scenario, 1);
    visit(scenario, 0, 300);
    assert_int_equal(scenario_alive(scenario, NULL), 2);
    visit(scenario, 530, 10);
    assert_true(is_there(scenario, brute) && is_there(scenario, thug));
    assert_int_equal(scenario_alive(scenario, NULL), 11);
    assert_int_equal(scenario_count(scenario, "type=spawn archetype=brute"), 1);

    visit(scenario, 0, 610);
    assert_int_equal(scenario_alive(scenario, NULL), 0);
}

TEST(a_wounded_attacker_who_is_left_behind_waits_a_while_for_the_player_to_come_back)
{
    struct scenario *scenario =
        slow(scenario_only("ambient", "'spawners': {'ambient': {'populations': null}}"));
    RUN_UNTIL(scenario, 60, scenario_alive(scenario, "thug"));
    struct test_npc *thug = last_of(scenario, "thug");
    thug->extra = WOUNDED;
    scenario_run(scenario, 1);
    visit(scenario, 300, 80);
    assert_true(is_there(scenario, thug));
    RUN_UNTIL(scenario, 20, !is_there(scenario, thug));
}

TEST(pursuers_who_are_called_off_are_not_despawned_in_mid_fight_behind_the_players_back)
{
    struct scenario *scenario = slow(scenario_only("notoriety", ""));
    scenario_crime(scenario, "murder");
    RUN_UNTIL(scenario, 60, scenario_alive(scenario, "cop") >= 2);
    struct test_npc *fighting = scenario->npcs.items[0];
    struct test_npc *wounded = scenario->npcs.items[1];
    fighting->state = "combat";
    wounded->extra = WOUNDED;
    scenario->players[0].extra = "{'tags': ['protected']}";
    scenario_run(scenario, 30);
    assert_int_equal(scenario_alive(scenario, "cop"), 2);
    fighting->state = "idle";
    wounded->extra = "{'health': 1}";
    RUN_UNTIL(scenario, 2, scenario_alive(scenario, "cop") == 0);
}

TEST(the_wounded_of_a_crowd_are_not_thinned_out_or_despawned_to_make_room)
{
    struct scenario *scenario = slow(scenario_only(
        "ambient", "'limits': {'npcs': 16}, 'spawners': {'ambient': {'populations': {'patrols': "
                   "{'when': [{'input': 'tag', 'name': 'disguised', 'is': false}]}}}}"));
    scenario_run(scenario, 1);
    FOR_EACH (struct test_npc, npc, &scenario->npcs)
        npc->extra = WOUNDED;
    struct test_npc *whole = last_of(scenario, "civilian");
    whole->extra = NULL;
    scenario->players[0].extra = "{'tags': ['disguised']}";
    RUN_UNTIL(scenario, 60, scenario_alive(scenario, "thug"));
    assert_int_equal(scenario_count(scenario, "type=despawn"), 1);
    assert_false(is_there(scenario, whole));
}

TEST(a_wounded_capstone_who_was_called_off_comes_back_as_he_was)
{
    struct scenario *scenario = slow(scenario_only(
        "notoriety", "'spawners': {'notoriety': {'chase': null, 'levels': [{'points': 20, "
                     "'roster': ['cop'], 'waves': 1}], 'capstone': {'timeout_s': 20}}}"));
    scenario_crime(scenario, "murder");
    for (int i = 0; i < 600 && !scenario_alive(scenario, "warden"); i++) {
        scenario_run(scenario, 1);
        scenario_kill_some(scenario, "cop", 99);
    }
    struct test_npc *warden = last_of(scenario, "warden");
    warden->extra = WOUNDED;
    warden->state = "alert";
    warden->pos = (struct vec){-8, 0, 0};
    const char *engage = quoted("name=engage npc=%s", warden->id);
    RUN_UNTIL(scenario, 30, scenario_count(scenario, quoted("name=withdraw npc=%s", warden->id)));
    double since_s = scenario->time_s;
    for (int i = 0; i < 400 && !scenario_count_since(scenario, since_s, engage); i++) {
        scenario_run(scenario, 1);
        scenario_kill_some(scenario, "cop", 99);
    }
    assert_int_equal(scenario_count_since(scenario, since_s, engage), 1);
    assert_int_equal(scenario_count(scenario, "type=spawn archetype=warden"), 1);
    scenario_kill(scenario, warden);
    RUN_UNTIL(scenario, 2, scenario_count(scenario, "name=notoriety_beaten"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            guards_who_are_wounded_or_fighting_stay_when_the_player_steps_back_and_are_not_doubled),
        cmocka_unit_test(
            a_wounded_attacker_who_is_left_behind_waits_a_while_for_the_player_to_come_back),
        cmocka_unit_test(
            pursuers_who_are_called_off_are_not_despawned_in_mid_fight_behind_the_players_back),
        cmocka_unit_test(the_wounded_of_a_crowd_are_not_thinned_out_or_despawned_to_make_room),
        cmocka_unit_test(a_wounded_capstone_who_was_called_off_comes_back_as_he_was),
    };
    return cmocka_run_group_tests_name("wounds", tests, NULL, NULL);
}
