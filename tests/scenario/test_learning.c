/* Sizing fights to the player: learning, top-ups, holding back, and mercy. */
#include "lib/replies.h"
#include "lib/save.h"
#include "tests/support/scenario.h"

#define ATTACK "type=spawn player=p0"

/* A player for whom a fight of n enemies brings a load of toll * n * n, or more with brutes. */
struct fighter {
    double toll, brute_worth;
    double last_load;
    int fights;
};

static void pay_for_fights(struct scenario *scenario)
{
    struct fighter *fighter = scenario->context;
    struct test_player *player = &scenario->players[0];
    double size = 0;
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        size += text_equal(npc->archetype, "brute") ? fighter->brute_worth : 1;
    size_t before = scenario->npcs.count;
    scenario_win_fights(scenario);
    if (before > scenario->npcs.count) {
        fighter->last_load = fighter->toll * size * size;
        fighter->fights++;
    }
    double left = before > scenario->npcs.count ? greater(1, 150 * (1 - fighter->last_load)) : 150;
    player->health = lesser(left, 100);
    player->shield = left - player->health;
}

static struct scenario *arena_for(struct fighter *fighter, const char *roster, const char *more)
{
    struct scenario *scenario = scenario_only(
        "ambient", quoted("'spawners': {'ambient': {'populations': null, 'encounters': "
                          "{'ambush': {'roster': %s}}}}%s",
                          roster, more));
    scenario->fps = 4;
    scenario->each_frame = pay_for_fights;
    scenario->context = fighter;
    return scenario;
}

static void fight(struct scenario *scenario, int count)
{
    const struct fighter *fighter = scenario->context;
    int enough = fighter->fights + count;
    RUN_UNTIL(scenario, 150.0 * count, fighter->fights >= enough);
    scenario_run(scenario, 1);
}

static double learned(const struct scenario *scenario, const char *path)
{
    return number_at(json_at(kept(reply_world(scenario->session, true)), "players.0.learning"),
                     path);
}

TEST(it_settles_within_a_few_fights_for_the_weak_and_for_the_strong)
{
    const double tolls[] = {0.07, 0.02, 0.003};
    for (size_t i = 0; i < COUNT_OF(tolls); i++) {
        struct fighter fighter = {.toll = tolls[i]};
        struct scenario *scenario = arena_for(&fighter, "['thug']", "");
        fight(scenario, 4);
        for (int more = 0; more < 5; more++) {
            fight(scenario, 1);
            assert_between(fighter.last_load, 0.17, 0.5);
        }
    }
}

TEST(it_follows_a_player_who_improves_and_is_not_fooled_for_long_by_one_who_plays_badly)
{
    struct fighter fighter = {.toll = 0.02};
    struct scenario *scenario = arena_for(&fighter, "['thug']", "");
    fight(scenario, 20);
    fighter.toll = 0.005;
    fight(scenario, 7);
    assert_between(fighter.last_load, 0.17, 0.5);
    fighter.toll = 0.1;
    fight(scenario, 4);
    fighter.toll = 0.005;
    fight(scenario, 8);
    assert_between(fighter.last_load, 0.17, 0.5);
}

TEST(it_learns_what_an_archetype_really_costs)
{
    double costs[2];
    for (int dear = 0; dear <= 1; dear++) {
        struct fighter fighter = {.toll = 0.003, .brute_worth = dear ? 8 : 2};
        struct scenario *scenario = arena_for(&fighter, "['thug', 'brute']", "");
        fight(scenario, 30);
        costs[dear] = learned(scenario, "costs.0.cost") / learned(scenario, "costs.1.cost");
    }
    assert_between(costs[0], 1.4, 2.8);
    assert_between(costs[1], 6, 11);
}

TEST(it_can_be_bounded_or_turned_off)
{
    struct fighter fighter = {.toll = 0.0001};
    struct scenario *scenario = arena_for(&fighter, "['thug']", ", 'learning': {'max_scale': 2}");
    fight(scenario, 10);
    assert_near(learned(scenario, "scale"), 2, 1e-6);
    scenario = arena_for(&fighter, "['thug']",
                         ", 'learning': {'enabled': false}, 'pacing': {'threat': 5}");
    fight(scenario, 10);
    assert_int_equal(scenario_count(scenario, ATTACK), 50);
}

TEST(it_is_saved_with_the_world_and_shown_in_why)
{
    struct fighter fighter = {.toll = 0.003};
    struct scenario *scenario = arena_for(&fighter, "['thug']", "");
    fight(scenario, 6);
    struct scenario *other = arena_for(&fighter, "['thug']", "");
    char *save = save_write(scenario->session);
    scenario_open(other, quoted("{'save': '%s'}", save));
    free(save);
    fight(other, 1);
    assert_int_equal(learned(other, "fights"), 7);
    json_t *part = json_at(scenario_verdict(other, "ambient", "granted"), "considerations.0");
    assert_string_equal(text_at(part, "key"), "learning");
    assert_near(number_at(part, "weight"), learned(scenario, "scale"), 1e-6);
}

TEST(a_fight_that_falls_flat_is_topped_up_and_only_a_real_peak_earns_the_long_rest)
{
    double rests_s[2];
    for (int real = 0; real <= 1; real++) {
        struct fighter fighter = {.toll = real ? 0.03 : 0};
        struct scenario *scenario = arena_for(
            &fighter, "['thug']", ", 'learning': {'enabled': false}, 'pacing': {'threat': 4}");
        RUN_UNTIL(scenario, 200, scenario_in_phase(scenario, "relax"));
        assert_int_equal(fighter.fights, real ? 1 : 3);
        double began_s = scenario->time_s;
        RUN_UNTIL(scenario, 200, scenario_in_phase(scenario, "calm"));
        rests_s[real] = scenario->time_s - began_s;
    }
    assert_at_least(rests_s[1], rests_s[0] + 5);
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
            a_fight_that_falls_flat_is_topped_up_and_only_a_real_peak_earns_the_long_rest),
        cmocka_unit_test(
            those_still_on_their_way_are_held_back_from_a_rout_and_those_fighting_are_not),
        cmocka_unit_test(mercy_is_shown_after_a_death_and_when_resources_are_low),
    };
    return cmocka_run_group_tests_name("learning", tests, NULL, NULL);
}
