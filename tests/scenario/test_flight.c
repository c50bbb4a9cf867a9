/* Players in the air, and regions that have heights. */
#include "director/space/region.h"
#include "tests/support/scenario.h"

#define AIRBORNE "{'tags': ['airborne']}"
#define POINTS \
    "{'spawn_points': [{'pos': [-30, 0, 0]}, {'pos': [-40, 0, 40]}, {'pos': [-40, 0, -40]}]}"

static struct scenario *aloft(struct scenario *scenario, double height_m)
{
    scenario->players[0].pos.z = height_m;
    scenario->players[0].extra = AIRBORNE;
    return scenario;
}

static double highest_spawn_m(const struct scenario *scenario)
{
    double highest_m = 0;
    FOR_EACH (const struct timed_command, timed, &scenario->commands)
        if (timed->command.type == COMMAND_SPAWN)
            highest_m = greater(highest_m, fabs(timed->command.pos.z));
    return highest_m;
}

static void come_down(struct scenario *scenario, double to_m)
{
    scenario->players[0].velocity.z = -4;
    RUN_UNTIL(scenario, 100, scenario->players[0].pos.z <= to_m + 0.01);
    scenario->players[0].velocity.z = 0;
}

TEST(a_player_who_comes_down_over_offered_points_is_met_on_the_ground_and_not_before)
{
    struct scenario *scenario = aloft(scenario_city(""), 200);
    scenario->frame_extra = POINTS;
    scenario_run(scenario, 0);
    scenario_crime(scenario, "murder");
    scenario_event(scenario, "{'type': 'incident', 'name': 'fire', 'player': 'p0'}");
    come_down(scenario, 16);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
    assert_contains(text_at(scenario_verdict(scenario, "ambient", "airborne"), "message"), "high");
    come_down(scenario, 0);
    assert_at_least(scenario_count(scenario, "type=spawn"), 12);
    assert_near(highest_spawn_m(scenario), 0, 0.01);
}

TEST(with_no_ground_known_it_waits_for_the_landing_and_says_so)
{
    struct scenario *scenario = aloft(scenario_city(""), 200);
    come_down(scenario, 0);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
    assert_contains(text_at(scenario_verdict(scenario, "ambient", "airborne"), "message"),
                    "no ground is known");
    scenario->players[0].extra = NULL;
    scenario_run(scenario, 1);
    assert_int_equal(scenario_alive(scenario, "civilian"), 12);
}

TEST(a_jump_or_a_low_flight_keeps_to_the_ground_that_the_player_left)
{
    struct scenario *scenario = scenario_city("");
    scenario_run(scenario, 0);
    scenario_run(aloft(scenario, 8), 60);
    assert_at_least(scenario_count(scenario, "archetype=thug"), 1);
    assert_near(highest_spawn_m(scenario), 0, 0.01);
}

TEST(the_roof_that_a_player_has_leapt_from_is_no_ground)
{
    struct scenario *scenario = scenario_city("");
    scenario->players[0].pos.z = 200;
    scenario_run(scenario, 0);
    come_down(aloft(scenario, 200), 180);
    double since_s = scenario->time_s;
    come_down(scenario, 20);
    assert_int_equal(scenario_count_since(scenario, since_s, "type=spawn"), 0);
}

TEST(a_scripted_encounter_for_a_player_in_the_air_goes_on_the_ground_below)
{
    struct scenario *scenario = aloft(scenario_city(""), 40);
    scenario->frame_extra = POINTS;
    scenario_override(scenario, "{'action': 'start_encounter', 'name': 'ambush'}");
    scenario_run(scenario, 2);
    assert_at_least(scenario_count(scenario, "type=spawn"), 1);
    assert_near(highest_spawn_m(scenario), 0, 0.01);
}

TEST(a_site_wakes_for_one_who_will_land_there_and_not_for_one_who_flies_over)
{
    struct scenario *scenario = aloft(scenario_only("flashpoint", ""), 70);
    scenario->players[0].pos.x = 450;
    scenario->players[0].velocity.x = 5;
    scenario_run(scenario, 38);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
    assert_non_null(scenario_verdict(scenario, "flashpoint", "airborne"));
    scenario->players[0].velocity.x = 0;
    come_down(scenario, 40);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 11);
    assert_near(highest_spawn_m(scenario), 0, 0.01);
}

static struct scenario *wanted_in_the_air(struct scenario *scenario)
{
    scenario_run(aloft(scenario, 80), 0);
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 30);
    return scenario;
}

#define WHEN_FLYING "'when': [{'input': 'tag', 'name': 'airborne'}]"

TEST(what_flies_or_is_chosen_for_a_flying_player_is_sent_at_their_height)
{
    static const char *const ways[] = {
        "'archetypes': {'cop': {'flies': true}}",
        "'archetypes': {'cop': {" WHEN_FLYING "}}",
        "'spawners': {'notoriety': {'levels': [{'points': 20, 'roster': [{'pick': "
        "'cop', " WHEN_FLYING "}]}]}}",
        "'deliveries': {'drop': {" WHEN_FLYING "}}",
        "'styles': {'air': {" WHEN_FLYING ", 'bias': {'cop': 5}}}",
    };
    for (size_t i = 0; i < COUNT_OF(ways); i++)
        assert_near(highest_spawn_m(wanted_in_the_air(scenario_only("notoriety", ways[i]))), 80,
                    0.01);

    struct scenario *scenario = wanted_in_the_air(scenario_new("{'extends': 'metropolis'}"));
    assert_at_least(scenario_count(scenario, "archetype=helicopter delivery=airlift"), 1);
    assert_int_equal(scenario_count(scenario, "archetype=civilian"), 0);

    scenario = wanted_in_the_air(scenario_only(
        "notoriety", "'archetypes': {'cop': {'when': [{'input': 'tag', 'name': 'airborne', "
                     "'is': false, 'otherwise': 0.5}]}}"));
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
}

#define CELLAR(heights) \
    "'space': {'up_axis': 'y', 'units_per_meter': 100}, 'regions': {'safehouse': null, 'cellar': " \
    "{'circle': {'center': [0, 0, 0], 'radius_m': 500}, 'tags': ['no_spawn', 'safehouse']" heights \
    "}}"

static int crowd_at(const char *over, double height_m)
{
    struct scenario *scenario = scenario_only("ambient", over);
    scenario->players[0].pos.z = height_m;
    scenario_run(scenario, 1);
    return scenario_alive(scenario, "civilian");
}

TEST(a_region_reaches_only_between_its_heights_which_are_in_game_units)
{
    assert_int_equal(crowd_at(CELLAR(", 'heights': [-1200, -300]"), -10), 0);
    assert_int_equal(crowd_at(CELLAR(", 'heights': [-1200, -300]"), 0), 12);
    assert_int_equal(crowd_at(CELLAR(", 'heights': [-1200, -300]"), -20), 12);
    assert_int_equal(crowd_at(CELLAR(""), 5000), 0);

    const struct rules *rules = &scenario_city(CELLAR(", 'heights': [0, 300]"))->config->rules;
    assert_near(regions_distance_m(&rules->regions, "cellar", (struct vec){503, 0, 7}, ""), 5,
                1e-9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_player_who_comes_down_over_offered_points_is_met_on_the_ground_and_not_before),
        cmocka_unit_test(with_no_ground_known_it_waits_for_the_landing_and_says_so),
        cmocka_unit_test(a_jump_or_a_low_flight_keeps_to_the_ground_that_the_player_left),
        cmocka_unit_test(the_roof_that_a_player_has_leapt_from_is_no_ground),
        cmocka_unit_test(a_scripted_encounter_for_a_player_in_the_air_goes_on_the_ground_below),
        cmocka_unit_test(a_site_wakes_for_one_who_will_land_there_and_not_for_one_who_flies_over),
        cmocka_unit_test(what_flies_or_is_chosen_for_a_flying_player_is_sent_at_their_height),
        cmocka_unit_test(a_region_reaches_only_between_its_heights_which_are_in_game_units),
    };
    return cmocka_run_group_tests_name("flight", tests, NULL, NULL);
}
