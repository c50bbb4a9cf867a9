/* Threat, intensity and tension. */
#include "tests/support/stage.h"

static struct stage *among(int count, const char *archetype, const char *state, double distance_m)
{
    struct stage *stage = stage_only("", "");
    for (int i = 0; i < count; i++) {
        struct vec pos = vec_around((struct vec){0}, i, distance_m);
        struct extra *npc = stage_add_npc(stage, archetype, pos.x, pos.y);
        npc->state = state;
        npc->target = text_equal(state, "combat") ? "p0" : NULL;
    }
    stage_run(stage, 0);
    return stage;
}

static double threat_of(int count, const char *archetype, const char *state, double distance_m)
{
    return stage_meter(among(count, archetype, state, distance_m), "threat");
}

/* Five enemies fall in ten seconds, at this cost in health. Returns the highest intensity. */
static double fight_for(struct stage *stage, double health)
{
    double highest = 0;
    for (int second = 1; second <= 10; second++) {
        stage->players[0].health -= health / 10;
        stage->players[0].ammo -= 2;
        stage_kill_some(stage, NULL, second % 2 == 0);
        stage_run(stage, 1);
        highest = greater(highest, stage_meter(stage, "intensity"));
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
    struct stage *stage = stage_only("notoriety", "");
    stage_add_npc(stage, "cop", 10, 0);
    stage_crime(stage, "assault");
    stage_run(stage, 0);
    assert_true(stage_meter(stage, "threat") > 0);
}

TEST(an_enemy_in_another_area_is_far_away)
{
    struct stage *stage = among(1, "thug", "alert", 5);
    stage->players[0].extra = "{'area': 'cellar'}";
    stage_run(stage, 0);
    assert_true(stage_meter(stage, "threat") == 0);
}

TEST(the_same_enemies_are_low_intensity_beaten_cheaply_and_high_beaten_dearly)
{
    assert_at_most(fight_for(among(5, "thug", "combat", 8), 5), 0.2);
    struct stage *dear = among(5, "thug", "combat", 8);
    assert_at_least(fight_for(dear, 75), 0.55); /* half of health and shield together */
    stage_run(dear, 45);
    assert_at_most(stage_meter(dear, "intensity"), 0.05);
}

TEST(hiding_near_enemies_raises_tension_and_not_intensity)
{
    struct stage *stage = among(8, "thug", "idle", 12);
    stage_run(stage, 40);
    assert_at_least(stage_meter(stage, "tension"), 0.25);
    assert_true(stage_meter(stage, "intensity") == 0);
    stage->npcs.count = 0;
    stage_run(stage, 90);
    assert_at_most(stage_meter(stage, "tension"), 0.05);
}

TEST(a_fight_releases_tension_gradually)
{
    struct stage *stage = among(8, "thug", "alert", 12);
    stage_run(stage, 40);
    double wound_up = stage_meter(stage, "tension");
    stage->players[0].health -= 5;
    stage_run(stage, 1);
    assert_between(stage_meter(stage, "tension"), 0.8 * wound_up, wound_up);
    fight_for(stage, 60);
    fight_for(stage, 20);
    assert_at_most(stage_meter(stage, "tension"), 0.6 * wound_up);
}

TEST(shooting_at_nothing_and_falling_raise_neither)
{
    struct stage *stage = among(3, "civilian", "idle", 5);
    for (int i = 0; i < 18; i++) {
        stage->players[0].ammo -= 10;
        stage->players[0].health -= 5;
        stage_run(stage, 0.5);
        assert_true(stage_meter(stage, "intensity") == 0 && stage_meter(stage, "tension") == 0);
    }
}

TEST(pickups_respawns_new_maxima_and_own_goals_are_not_spending)
{
    struct stage *stage = among(3, "thug", "combat", 8);
    struct actor *player = &stage->players[0];
    const char *const steps[] = {"{'health': 200, 'max_health': 200}", "{'health': 100}",
                                 "{'health': null}", "{'state': 'dead'}",
                                 "{'health': 60, 'ammo': 20}"};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        player->extra = steps[i];
        stage_run(stage, 0.5);
    }
    player->extra = "{'health': 20, 'ammo': 20}";
    stage_event(stage, "{'type': 'damage', 'player': 'p0', 'amount': 40, 'source': 'Environment'}");
    stage_run(stage, 0.5);
    assert_at_most(stage_meter(stage, "intensity"), 1e-6);
}

TEST(a_running_total_shows_spending_that_healing_hides)
{
    struct stage *stage = among(3, "thug", "combat", 8);
    for (int spent = 0; spent <= 80; spent += 10) {
        stage->players[0].extra = quoted("{'spent_health': %d}", 500 + spent);
        stage_run(stage, 1);
    }
    assert_at_least(stage_meter(stage, "intensity"), 0.5);
}

static bool warns_of(struct stage *stage, struct vec velocity, const char *key)
{
    stage->players[0].velocity = velocity;
    for (int i = 0; i < 400; i++) {
        stage_run(stage, 0);
        if (strstr(text_at(stage->reply, "warnings.0"), key))
            return true;
    }
    return false;
}

TEST(wrong_units_and_a_wrong_axis_draw_a_warning)
{
    assert_true(warns_of(stage_only("", ""), (struct vec){600, 0, 0}, "space.units_per_meter"));
    assert_true(warns_of(stage_only("", ""), (struct vec){3, 0, 4}, "space.up_axis"));
    assert_false(warns_of(stage_only("", ""), (struct vec){30, 20, 0.5}, "space."));
    assert_false(warns_of(stage_only("", ""), (struct vec){0, 0, 5}, "space."));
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
