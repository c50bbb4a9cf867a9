/* Set pieces that scale to the players and the story, and garrisons that are paced by orders. */
#include "lib/save.h"
#include "tests/support/duel.h"

#define GUARD "type=spawn spawner=flashpoint"

/* A player whose skill has been learned in ambushes, which then stop. */
static struct scenario *veteran(struct duel *duel, const char *more)
{
    struct scenario *scenario = duel_begin(duel, scenario_city(more));
    duel_fight(scenario, 8);
    scenario_override(scenario, "{'action': 'suspend', 'spawner': 'ambient', 'duration_s': 5000}");
    scenario->each_frame = NULL;
    scenario->npcs.count = 0;
    scenario->fps = 2;
    return scenario;
}

static struct scenario *at_the_docks(double kill_s, double height, const char *site)
{
    struct duel *duel = arena_take(test_arena(), sizeof *duel);
    duel->kill_s[0] = kill_s;
    struct scenario *scenario =
        veteran(duel, quoted("'story': {'peaks': [[0, %g]]}, 'spawners': {'ambient': "
                             "{'populations': null}, 'flashpoint': {'sites': {'docks': {%s}}}}",
                             height, site));
    scenario->players[0].pos.x = 520;
    scenario_run(scenario, 12);
    return scenario;
}

TEST(a_garrison_is_as_authored_unless_it_scales_and_then_fits_the_player_and_the_story)
{
    const char *scales = "'scales': [0.1, 2]";
    assert_int_equal(scenario_count(at_the_docks(4, 0.44, ""), GUARD), 11);
    int novices = scenario_count(at_the_docks(4, 0.44, scales), GUARD);
    int experts = scenario_count(at_the_docks(0.5, 0.44, scales), GUARD);
    assert_between(novices, 2, 4);
    assert_at_least(experts, 2 * novices);
    assert_at_least(scenario_count(at_the_docks(0.5, 0.65, scales), GUARD), experts + 1);
    assert_int_equal(scenario_count(at_the_docks(4, 0.44, "'scales': [0.6, 2]"), GUARD), 6);
}

TEST(a_scaled_garrison_keeps_its_size_and_its_losses_from_its_first_waking)
{
    struct scenario *scenario = at_the_docks(1, 0.44, "'scales': [0.1, 2]");
    int guards = scenario_alive(scenario, NULL);
    scenario_kill_some(scenario, "thug", 2);
    scenario_run(scenario, 1);
    scenario->players[0].pos.x = -2000;
    RUN_UNTIL(scenario, 60, scenario_alive(scenario, NULL) == 0);
    char *save = save_write(scenario->session);
    scenario_open(scenario, quoted("{'save': '%s', 'difficulty': 3}", save));
    free(save);
    scenario_override(scenario, "{'action': 'suspend', 'spawner': 'ambient'}");
    scenario->players[0].pos.x = 520;
    scenario_run(scenario, 12);
    assert_int_equal(scenario_alive(scenario, NULL), guards - 2);
    scenario_kill_some(scenario, NULL, 99);
    RUN_UNTIL(scenario, 5, scenario_count(scenario, "name=flashpoint_cleared") == 1);
}

static int counterattackers(double kill_s, const char *scales)
{
    struct scenario *scenario =
        at_the_docks(kill_s, 0.44,
                     quoted("'garrison': {'thug': 1, 'brute': 0}, 'counterattack': {'roster': "
                            "['thug'], 'count': 12%s}",
                            scales));
    scenario_kill_some(scenario, NULL, 99);
    RUN_UNTIL(scenario, 300, scenario_count(scenario, GUARD " player=p0") > 0);
    return scenario_count(scenario, GUARD " player=p0");
}

TEST(a_counterattack_scales_when_asked)
{
    assert_int_equal(counterattackers(4, ""), 12);
    assert_between(counterattackers(4, ", 'scales': [0.1, 2]"), 2, 4);
    assert_between(counterattackers(0.5, ", 'scales': [0.1, 2]"), 6, 16);
}

static double capstone_strength(double kill_s, const char *scales)
{
    struct duel duel = {.kill_s = {kill_s}};
    struct scenario *scenario =
        veteran(&duel, quoted("'spawners': {'ambient': {'populations': null}, 'notoriety': "
                              "{'chase': null, 'capstone': {'scales': %s}}}",
                              scales));
    duel_begin(&duel, scenario);
    scenario_override(scenario, "{'action': 'set_notoriety', 'value': 3}");
    RUN_UNTIL(scenario, 900, scenario_count(scenario, "archetype=warden") > 0);
    return scenario_last(scenario, "archetype=warden")->command.strength;
}

TEST(the_capstone_scales_by_strength_within_its_bounds)
{
    assert_near(capstone_strength(3, "null"), 0, 0);
    double novices = capstone_strength(3, "[0.1, 2]");
    assert_between(novices, 0.15, 0.45);
    assert_at_least(capstone_strength(0.6, "[0.1, 2]"), 1.7 * novices);
    assert_near(capstone_strength(3, "[0.8, 2]"), 0.8, 0.01);
}

/* Guards who are ordered in fight until they are killed. */
static void obey_orders(struct scenario *scenario)
{
    FOR_EACH (struct test_npc, npc, &scenario->npcs) {
        if (scenario_count(scenario, quoted("name=engage npc=%s", npc->id))) {
            npc->state = "combat";
            npc->target = "p0";
        }
    }
}

static struct scenario *roused_docks(const char *site)
{
    struct scenario *scenario = scenario_only(
        "flashpoint",
        quoted("'spawners': {'flashpoint': {'sites': {'docks': {'garrison': {'brute': 0}%s}}}}",
               site));
    scenario->fps = 2;
    scenario->players[0].pos.x = 540;
    RUN_UNTIL(scenario, 12, scenario_alive(scenario, "thug") == 10);
    struct test_npc *first = scenario->npcs.items[0];
    first->state = "combat";
    first->target = "p0";
    scenario->each_frame = obey_orders;
    scenario_run(scenario, 2);
    return scenario;
}

TEST(guards_beyond_the_budget_hold_their_posts_until_there_is_room)
{
    struct scenario *scenario = roused_docks("");
    assert_int_equal(scenario_count(scenario, "name=engage player=p0"), 2);
    assert_int_equal(scenario_count(scenario, "name=hold"), 7);
    assert_non_null(scenario_verdict(scenario, "flashpoint", "holding"));
    for (size_t i = scenario->npcs.count; i-- > 0;)
        if (((struct test_npc *)scenario->npcs.items[i])->target)
            scenario_kill(scenario, scenario->npcs.items[i]);
    RUN_UNTIL(scenario, 10, scenario_count(scenario, "name=engage") > 2);
    assert_int_equal(scenario_count(scenario, GUARD), 10);
}

TEST(a_garrison_can_be_left_to_the_games_own_ai)
{
    assert_int_equal(scenario_count(roused_docks(", 'paced': false"), "type=order"), 0);
}

TEST(a_pursuit_reaches_its_height_before_any_lull_or_chase_target)
{
    struct duel duel = {.kill_s = {1}};
    struct scenario *scenario = duel_begin(&duel, scenario_city("'story': {'peaks': [[0, 0.55]]}"));
    duel_fight(scenario, 4);
    scenario_override(scenario, "{'action': 'suspend', 'spawner': 'ambient'}");
    double since_s = scenario->time_s;
    scenario_override(scenario, "{'action': 'set_notoriety', 'value': 2}");
    RUN_UNTIL(scenario, 150,
              scenario_count_since(scenario, since_s, "type=spawn spawner=notoriety player=p0"));
    /* The player gets the better of the opening wave, at little cost. */
    RUN_UNTIL(scenario, 30, scenario_meter(scenario, "intensity") >= 0.1);
    scenario_kill_some(scenario, "cop", 99);
    scenario_kill_some(scenario, "swat", 99);
    RUN_UNTIL(scenario, 60, scenario_meter(scenario, "intensity") >= 0.45);
    assert_int_equal(scenario_count_since(scenario, since_s, "name=wave_incoming"), 1);
    assert_int_equal(scenario_count_since(scenario, since_s, "archetype=courier"), 0);
    RUN_UNTIL(scenario, 120, scenario_count_since(scenario, since_s, "archetype=courier"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pursuit_reaches_its_height_before_any_lull_or_chase_target),
        cmocka_unit_test(
            a_garrison_is_as_authored_unless_it_scales_and_then_fits_the_player_and_the_story),
        cmocka_unit_test(a_scaled_garrison_keeps_its_size_and_its_losses_from_its_first_waking),
        cmocka_unit_test(a_counterattack_scales_when_asked),
        cmocka_unit_test(the_capstone_scales_by_strength_within_its_bounds),
        cmocka_unit_test(guards_beyond_the_budget_hold_their_posts_until_there_is_room),
        cmocka_unit_test(a_garrison_can_be_left_to_the_games_own_ai),
    };
    return cmocka_run_group_tests_name("set_pieces", tests, NULL, NULL);
}
