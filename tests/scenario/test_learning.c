/* Sizing fights to the player: learning, top-ups, holding back, and mercy. */
#include "lib/replies.h"
#include "lib/save.h"
#include "tests/support/duel.h"

#define ATTACK "type=spawn player=p0"

static struct scenario *arena_for(struct duel *duel, const char *roster, const char *more)
{
    return duel_begin(
        duel, scenario_only("ambient",
                            quoted("'spawners': {'ambient': {'populations': null, 'encounters': "
                                   "{'ambush': {'roster': %s}}}}%s",
                                   roster, more)));
}

static double learned(const struct scenario *scenario, const char *path)
{
    return number_at(json_at(kept(reply_world(scenario->session, true)), "players.0.learning"),
                     path);
}

static void assert_on_target(struct scenario *scenario, int fights)
{
    for (int i = 0; i < fights; i++)
        assert_near(duel_fight(scenario, 1)->peak, 0.44, 0.1);
}

TEST(it_settles_within_a_few_fights_for_the_weak_and_for_the_strong)
{
    const double kills_s[] = {4, 1.5, 0.4};
    for (size_t i = 0; i < COUNT_OF(kills_s); i++) {
        struct duel duel = {.kill_s = {kills_s[i]}};
        struct scenario *scenario = arena_for(&duel, "['thug']", "");
        duel_fight(scenario, 3);
        assert_on_target(scenario, 5);
    }
}

TEST(it_follows_a_player_who_improves_and_is_not_fooled_for_long_by_one_who_plays_badly)
{
    struct duel duel = {.kill_s = {2}};
    struct scenario *scenario = arena_for(&duel, "['thug']", "");
    duel_fight(scenario, 20);
    duel.kill_s[0] = 0.5;
    duel_fight(scenario, 4);
    assert_on_target(scenario, 2);
    duel.kill_s[0] = 3;
    duel_fight(scenario, 4);
    duel.kill_s[0] = 0.5;
    duel_fight(scenario, 6);
    assert_on_target(scenario, 2);
}

TEST(it_learns_what_an_archetype_really_costs)
{
    double costs[2];
    for (int dear = 0; dear <= 1; dear++) {
        struct duel duel = {.kill_s = {0.4}, .brute_worth = dear ? 6 : 2};
        struct scenario *scenario = arena_for(&duel, "['thug', 'brute']", "");
        duel_fight(scenario, 30);
        costs[dear] = learned(scenario, "costs.0.cost") / learned(scenario, "costs.1.cost");
    }
    assert_between(costs[0], 1.4, 2.8);
    assert_between(costs[1], 4.2, 8.4);
}

TEST(it_can_be_bounded_or_turned_off)
{
    struct duel duel = {.kill_s = {0.1}};
    struct scenario *scenario = arena_for(&duel, "['thug']", ", 'learning': {'max_scale': 2}");
    assert_int_equal(duel_fight(scenario, 10)->opening, 6);
    assert_near(learned(scenario, "scale"), 2, 1e-6);
    duel = (struct duel){.kill_s = {0.1}};
    scenario =
        arena_for(&duel, "['thug']", ", 'learning': {'enabled': false}, 'pacing': {'threat': 5}");
    for (int i = 0; i < 10; i++)
        assert_int_equal(duel_fight(scenario, 1)->opening, 5);
}

TEST(it_is_saved_with_the_world_and_shown_in_why)
{
    struct duel duel = {.kill_s = {0.5}};
    struct scenario *scenario = arena_for(&duel, "['thug']", "");
    duel_fight(scenario, 6);
    struct duel again = {.kill_s = {0.5}};
    struct scenario *other = arena_for(&again, "['thug']", "");
    char *save = save_write(scenario->session);
    scenario_open(other, quoted("{'save': '%s'}", save));
    free(save);
    RUN_UNTIL(other, 200, scenario_count(other, ATTACK) > 0);
    assert_int_equal(learned(other, "fights"), learned(scenario, "fights"));
    json_t *part = json_at(scenario_verdict(other, "ambient", "granted"), "considerations.0");
    assert_string_equal(text_at(part, "key"), "learning");
    assert_near(number_at(part, "weight"), learned(scenario, "scale"), 1e-6);
    assert_on_target(other, 1);
}

TEST(those_still_on_their_way_are_held_back_from_a_rout_and_those_fighting_are_not)
{
    struct scenario *scenario = scenario_only("notoriety", "'pacing': {'threat': 6}");
    scenario_crime(scenario, "assault");
    RUN_UNTIL(scenario, 30, scenario_alive(scenario, "cop") == 6);
    struct test_npc *first = scenario->npcs.items[0];
    first->state = "combat";
    first->target = "p0";
    scenario_run(scenario, 1);
    scenario->players[0].health = 10;
    scenario_run(scenario, 2);
    assert_int_equal(scenario_alive(scenario, "cop"), 1);
    assert_non_null(scenario_npc(scenario, first->id));
    assert_non_null(scenario_verdict(scenario, "notoriety", "held_back"));
}

static int first_wave_after(const char *event, double health)
{
    struct scenario *scenario = scenario_only("notoriety", "'pacing': {'threat': 10}");
    scenario->players[0].health = health;
    scenario->players[0].shield = health / 2;
    if (event)
        scenario_event(scenario, event);
    scenario_run(scenario, 1);
    scenario_crime(scenario, "assault");
    RUN_UNTIL(scenario, 90, scenario_count(scenario, ATTACK) > 0);
    return scenario_count(scenario, ATTACK);
}

TEST(mercy_is_shown_after_a_death_and_when_resources_are_low)
{
    assert_int_equal(first_wave_after(NULL, 100), 10);
    assert_between(first_wave_after("{'type': 'player_died', 'player': 'p0'}", 100), 6, 8);
    assert_between(first_wave_after(NULL, 15), 3, 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_settles_within_a_few_fights_for_the_weak_and_for_the_strong),
        cmocka_unit_test(
            it_follows_a_player_who_improves_and_is_not_fooled_for_long_by_one_who_plays_badly),
        cmocka_unit_test(it_learns_what_an_archetype_really_costs),
        cmocka_unit_test(it_can_be_bounded_or_turned_off),
        cmocka_unit_test(it_is_saved_with_the_world_and_shown_in_why),
        cmocka_unit_test(
            those_still_on_their_way_are_held_back_from_a_rout_and_those_fighting_are_not),
        cmocka_unit_test(mercy_is_shown_after_a_death_and_when_resources_are_low),
    };
    return cmocka_run_group_tests_name("learning", tests, NULL, NULL);
}
