/* Threat, intensity and tension. */
#include "tests/support/scenario.h"

static struct scenario *among(int count, const char *archetype, const char *state,
                              double distance_m)
{
    struct scenario *scenario = scenario_only("", "");
    for (int i = 0; i < count; i++) {
        struct vec pos = vec_around((struct vec){0}, i, distance_m);
        struct test_npc *npc = scenario_add_npc(scenario, archetype, pos.x, pos.y);
        npc->state = state;
        npc->target = text_equal(state, "combat") ? "p0" : NULL;
    }
    scenario_run(scenario, 0);
    return scenario;
}

static double threat_of(int count, const char *archetype, const char *state, double distance_m)
{
    return scenario_meter(among(count, archetype, state, distance_m), "threat");
}

/* Five enemies fall in ten seconds, at this cost in health. Returns the highest intensity. */
static double fight_for(struct scenario *scenario, double health)
{
    double highest = 0;
    for (int second = 1; second <= 10; second++) {
        scenario->players[0].health -= health / 10;
        scenario->players[0].ammo -= 2;
        scenario_kill_some(scenario, NULL, second % 2 == 0);
        scenario_run(scenario, 1);
        highest = greater(highest, scenario_meter(scenario, "intensity"));
    }
    return highest;
}

TEST(more_tougher_closer_and_more_alert_enemies_are_more_threat)
{
    double base = threat_of(2, "thug", "alert", 20);
    assert_true(base > 0);
    assert_true(threat_of(3, "thug", "alert", 20) > base);
    assert_true(threat_of(2, "brute", "alert", 20) > base);
    assert_true(threat_of(2, "thug", "alert", 15) > base);
    assert_true(threat_of(2, "thug", "combat", 20) > base);
    assert_true(threat_of(2, "thug", "idle", 20) < base);
    assert_true(threat_of(2, "civilian", "combat", 5) == 0);
}

TEST(the_law_is_a_threat_only_to_a_player_it_fights_or_wants)
{
    assert_true(threat_of(2, "cop", "alert", 10) == 0);
    assert_true(threat_of(2, "cop", "combat", 10) > 0);
    struct scenario *scenario = scenario_only("notoriety", "");
    scenario_add_npc(scenario, "cop", 10, 0);
    scenario_crime(scenario, "assault");
    scenario_run(scenario, 0);
    assert_true(scenario_meter(scenario, "threat") > 0);
}

TEST(an_enemy_in_another_area_is_far_away)
{
    struct scenario *scenario = among(1, "thug", "alert", 5);
    scenario->players[0].extra = "{'area': 'cellar'}";
    scenario_run(scenario, 0);
    assert_true(scenario_meter(scenario, "threat") == 0);
}

TEST(the_same_enemies_are_low_intensity_beaten_cheaply_and_high_beaten_dearly)
{
    assert_at_most(fight_for(among(5, "thug", "combat", 8), 5), 0.2);
    struct scenario *dear = among(5, "thug", "combat", 8);
    assert_at_least(fight_for(dear, 75), 0.55); /* half of health and shield together */
    scenario_run(dear, 45);
    assert_at_most(scenario_meter(dear, "intensity"), 0.05);
}

TEST(hiding_near_enemies_raises_tension_and_not_intensity)
{
    struct scenario *scenario = among(8, "thug", "idle", 12);
    scenario_run(scenario, 40);
    assert_at_least(scenario_meter(scenario, "tension"), 0.25);
    assert_true(scenario_meter(scenario, "intensity") == 0);
    scenario->npcs.count = 0;
    scenario_run(scenario, 90);
    assert_at_most(scenario_meter(scenario, "tension"), 0.05);
}

TEST(a_fight_releases_tension_gradually)
{
    struct scenario *scenario = among(8, "thug", "alert", 12);
    scenario_run(scenario, 40);
    double wound_up = scenario_meter(scenario, "tension");
    scenario->players[0].health -= 5;
    scenario_run(scenario, 1);
    assert_between(scenario_meter(scenario, "tension"), 0.8 * wound_up, wound_up);
    fight_for(scenario, 60);
    fight_for(scenario, 20);
    assert_at_most(scenario_meter(scenario, "tension"), 0.6 * wound_up);
}

TEST(shooting_at_nothing_and_falling_raise_neither)
{
    struct scenario *scenario = among(3, "civilian", "idle", 5);
    for (int i = 0; i < 18; i++) {
        scenario->players[0].ammo -= 10;
        scenario->players[0].health -= 5;
        scenario_run(scenario, 0.5);
        assert_true(scenario_meter(scenario, "intensity") == 0 &&
                    scenario_meter(scenario, "tension") == 0);
    }
}

TEST(pickups_respawns_new_maxima_and_own_goals_are_not_spending)
{
    struct scenario *scenario = among(3, "thug", "combat", 8);
    struct test_player *player = &scenario->players[0];
    const char *const steps[] = {"{'health': 200, 'max_health': 200}", "{'health': 100}",
                                 "{'health': null}", "{'state': 'dead'}",
                                 "{'health': 60, 'ammo': 20}"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        player->extra = steps[i];
        scenario_run(scenario, 0.5);
    }
    player->extra = "{'health': 20, 'ammo': 20}";
    scenario_event(scenario,
                   "{'type': 'damage', 'player': 'p0', 'amount': 40, 'source': 'Environment'}");
    scenario_run(scenario, 0.5);
    assert_at_most(scenario_meter(scenario, "intensity"), 1e-6);
}

TEST(a_running_total_shows_spending_that_healing_hides)
{
    struct scenario *scenario = among(3, "thug", "combat", 8);
    for (int spent = 0; spent <= 80; spent += 10) {
        scenario->players[0].extra = quoted("{'spent_health': %d}", 500 + spent);
        scenario_run(scenario, 1);
    }
    assert_at_least(scenario_meter(scenario, "intensity"), 0.5);
}

static bool warns_of(struct scenario *scenario, struct vec velocity, const char *key)
{
    scenario->players[0].velocity = velocity;
    for (int i = 0; i < 400; i++) {
        scenario_run(scenario, 0);
        if (strstr(text_at(scenario->reply, "warnings.0"), key))
            return true;
    }
    return false;
}

TEST(wrong_units_and_a_wrong_axis_draw_a_warning)
{
    assert_true(warns_of(scenario_only("", ""), (struct vec){600, 0, 0}, "space.units_per_meter"));
    assert_true(warns_of(scenario_only("", ""), (struct vec){3, 0, 4}, "space.up_axis"));
    assert_false(warns_of(scenario_only("", ""), (struct vec){30, 20, 0.5}, "space."));
    assert_false(warns_of(scenario_only("", ""), (struct vec){0, 0, 5}, "space."));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(more_tougher_closer_and_more_alert_enemies_are_more_threat),
        cmocka_unit_test(the_law_is_a_threat_only_to_a_player_it_fights_or_wants),
        cmocka_unit_test(an_enemy_in_another_area_is_far_away),
        cmocka_unit_test(the_same_enemies_are_low_intensity_beaten_cheaply_and_high_beaten_dearly),
        cmocka_unit_test(hiding_near_enemies_raises_tension_and_not_intensity),
        cmocka_unit_test(a_fight_releases_tension_gradually),
        cmocka_unit_test(shooting_at_nothing_and_falling_raise_neither),
        cmocka_unit_test(pickups_respawns_new_maxima_and_own_goals_are_not_spending),
        cmocka_unit_test(a_running_total_shows_spending_that_healing_hides),
        cmocka_unit_test(wrong_units_and_a_wrong_axis_draw_a_warning),
    };
    return cmocka_run_group_tests_name("meters", tests, NULL, NULL);
}
