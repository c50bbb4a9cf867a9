/* What the supply spawner places, for whom, and when. */
#include "director/model/verdict.h"
#include "tests/scenario/supply/supply_game.h"

/* Every player at once takes what was placed for them. */
static void take_all(struct scenario *scenario)
{
    for (size_t i = scenario->items.count; i-- > 0;) {
        const struct test_item *item = scenario->items.items[i];
        scenario_event(scenario, quoted("{'type': 'picked_up', 'item': '%s', 'player': '%s'}",
                                        item->id, item->player));
        scenario_take_item(scenario, &scenario->players[item->player[1] - '0'], item);
    }
}

TEST(two_lines_are_a_whole_config)
{
    struct scenario *scenario = scenario_only(
        "", "'items': {'medkit': {'restores': {'health': 40}}, 'ammo_box': {'restores': "
            "{'ammo': 60}}}, 'spawners': {'supply': {'roster': ['medkit', 'ammo_box']}}");
    scenario->each_frame = take_all;
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, PLACED), 0);
    assert_string_equal(key_of(scenario, "stocked"), "spawners.supply.stock");

    scenario->players[0].health = 10;
    scenario->players[0].shield = scenario->players[0].ammo = 0;
    scenario_run(scenario, 30);
    assert_at_least(scenario->players[0].health, 50);
    assert_between(scenario->players[0].ammo, 60, 180);
    assert_contains(text_at(scenario_verdict(scenario, "supply", "granted"), "message"), "for p0");
}

TEST(a_higher_fight_calls_for_more)
{
    double health[2];
    for (int i = 0; i < 2; i++) {
        struct scenario *scenario =
            supply_game(quoted("'story': {'peaks': [[0, %g]]}, 'spawners': {'supply': {'stock': "
                               "[0, 1]}}, 'items': {'medkit': {'restores': {'health': 10}}}",
                               i ? 0.8 : 0.2),
                        5);
        scenario->each_frame = take_all;
        scenario_run(scenario, 60);
        health[i] = scenario->players[0].health;
    }
    assert_at_least(health[1], health[0] + 10);
}

TEST(players_are_stocked_and_not_filled)
{
    struct scenario *scenario = supply_game("", 35);
    scenario->players[0].ammo = 30;
    scenario->each_frame = take_all;
    scenario_run(scenario, 300);
    assert_near(scenario->players[0].health, 75, 0);
    assert_near(scenario->players[0].ammo, 150, 0);
}

TEST(an_item_is_not_wasted_on_a_small_lack)
{
    struct scenario *scenario = supply_game("'spawners': {'supply': {'stock': 1}}", 90);
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, PLACED), 0);
    assert_string_equal(key_of(scenario, "wasteful"), "spawners.supply.min_use");

    scenario = supply_game("'items': {'medkit': {'restores': {'health': 100}}}", 40);
    assert_string_equal(next_item(scenario, 20)->name, "medkit");
}

TEST(the_item_that_fits_is_preferred)
{
    for (int seed = 1; seed <= 10; seed++) {
        struct scenario *scenario =
            supply_game("'items': {'bandage': {'restores': {'health': 10}}},"
                        "'spawners': {'supply': {'roster': ['medkit', 'bandage']}}",
                        seed % 2 ? 60 : 30);
        scenario_open(scenario, quoted("{'seed': %d}", seed));
        assert_string_equal(next_item(scenario, 20)->name, seed % 2 ? "bandage" : "medkit");
    }
}

TEST(the_neediest_member_comes_first_and_one_item_does_not_count_for_two)
{
    struct scenario *scenario = supply_game("", 34);
    scenario_add_player(scenario, 0, 5)->health = 31;
    scenario_add_player(scenario, 0, -5);
    assert_string_equal(next_item(scenario, 20)->player, "p1");
    scenario_run(scenario, 120);
    assert_int_equal(scenario_count(scenario, MEDKIT " player=p0"), 1);
    assert_int_equal(scenario_count(scenario, PLACED), 2);

    scenario = supply_game("", 45);
    scenario_add_player(scenario, 0, 5)->health = 31;
    scenario_add_item(scenario, "medkit", 10, 0);
    scenario_run(scenario, 120);
    assert_int_equal(scenario_count(scenario, MEDKIT " player=p0"), 1);
    assert_int_equal(scenario_count(scenario, PLACED), 1);
}

TEST(the_games_own_items_count_where_they_can_be_reached)
{
    struct scenario *scenario = supply_game("", 40);
    struct test_item *own = scenario_add_item(scenario, "medkit", -20, 0);
    scenario_run(scenario, 300);
    assert_int_equal(scenario_count(scenario, PLACED), 0);
    assert_string_equal(key_of(scenario, "lying"), "spawners.supply.reach_m");
    own->extra = "{'area': 'cellar'}";
    scenario_add_item(scenario, "medkit", -500, 0);
    scenario_add_item(scenario, "ammo_box", 5, 0);
    scenario_run(scenario, 300);
    assert_int_equal(scenario_count(scenario, MEDKIT), 1);
    assert_int_equal(scenario_count(scenario, REMOVED), 0);
}

TEST(items_that_a_player_keeps_walking_past_stop_counting)
{
    struct scenario *scenario = supply_game("", 40);
    scenario->players[0].velocity.x = 4;
    for (int i = 0; i < 20; i++)
        scenario_add_item(scenario, "medkit", 20 * i, 15);
    next_item(scenario, 30);
    assert_at_least(scenario->time_s, 15);
}

static void regenerate(struct scenario *scenario)
{
    const double *from_s = scenario->context;
    if (scenario->time_s > from_s[0] && scenario->players[0].health < from_s[2])
        scenario->players[0].health += from_s[1] / scenario->fps;
}

TEST(what_regenerates_is_not_fed)
{
    struct scenario *scenario = supply_game("", 40);
    double from_rate_ceiling[] = {8, 2, 100};
    scenario->context = from_rate_ceiling;
    scenario->each_frame = regenerate;
    scenario->players[0].ammo = 100;
    for (int fight = 0; fight < 4; fight++) {
        scenario_run(scenario, 60);
        scenario->players[0].health = 10;
        from_rate_ceiling[0] = scenario->time_s + 8;
    }
    assert_int_equal(scenario_count(scenario, MEDKIT), 0);
    assert_int_equal(scenario_count(scenario, AMMO_BOX), 1);
    assert_string_equal(key_of(scenario, "regenerates"), "spawners.supply.regeneration_s");
}

TEST(regeneration_that_is_slow_or_stops_short_is_made_up)
{
    static double games[][3] = {{0, 0.1, 100}, {0, 5, 40}};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        struct scenario *scenario = supply_game("", 20);
        scenario->context = games[i];
        scenario->each_frame = regenerate;
        assert_string_equal(next_item(scenario, 30)->name, "medkit");
    }
}

TEST(a_medkit_that_heals_slowly_is_not_regeneration)
{
    struct scenario *scenario = supply_game("", 31);
    struct test_item *item = scenario_item(scenario, next_item(scenario, 20)->item);
    scenario->players[0].pos = item->pos;
    scenario_run(scenario, 1);
    scenario_lose_item(scenario, item);
    for (int i = 0; i < 80; i++) {
        scenario->players[0].health += 0.5;
        scenario_run(scenario, 0);
    }
    scenario_run(scenario, 1);
    assert_int_equal(scenario_count(scenario, PLACED), 1);
    scenario->players[0].health = 31;
    next_item(scenario, 2);
}

static void take_from_afar(struct scenario *scenario)
{
    if (scenario->items.count && fmod(scenario->time_s, 2) < 0.1)
        scenario_take_item(scenario, &scenario->players[0], scenario->items.items[0]);
}

TEST(items_that_are_taken_from_afar_are_not_regeneration)
{
    struct scenario *scenario =
        supply_game("'items': {'medkit': {'restores': {'health': 15}}}", 10);
    scenario->each_frame = take_from_afar;
    RUN_UNTIL(scenario, 30, scenario->players[0].health == 70);
    scenario_run(scenario, 5);
    scenario->players[0].health = 10;
    next_item(scenario, 1);
}

TEST(supplies_wait_for_the_end_of_a_fight_unless_the_need_is_dire)
{
    struct scenario *scenario = supply_game("", 50);
    struct test_npc *thug = scenario_add_npc(scenario, "thug", 10, 10);
    thug->state = "combat";
    thug->target = "p0";
    scenario->players[0].ammo = 10;
    scenario_run(scenario, 5);
    assert_int_equal(scenario_count(scenario, AMMO_BOX), 1);
    scenario_run(scenario, 25);
    assert_int_equal(scenario_count(scenario, PLACED), 1);
    assert_string_equal(key_of(scenario, "fight"), "spawners.supply.dire");
    scenario_kill(scenario, thug);
    RUN_UNTIL(scenario, 20, scenario_count(scenario, MEDKIT) == 1);
}

TEST(a_known_lack_is_met_early_in_a_rest)
{
    struct scenario *scenario = supply_game("", 75);
    scenario->players[0].velocity.x = 4;
    scenario_run(scenario, 20);
    scenario_override(scenario, "{'action': 'set_phase', 'phase': 'relax'}");
    scenario->players[0].health = 50;
    next_item(scenario, 1);
    assert_true(scenario_in_phase(scenario, "relax"));
}

TEST(a_cap_holds_for_any_hour)
{
    struct scenario *scenario = supply_game("'items': {'medkit': {'max_per_hour': 3}}", 20);
    scenario->fps = 1;
    scenario->each_frame = take_all;
    for (int minute = 0; minute < 60; minute++) {
        scenario->players[0].health = 20;
        scenario_run(scenario, 60);
    }
    assert_int_equal(scenario_count(scenario, MEDKIT), 3);
    assert_string_equal(key_of(scenario, "capped"), "items.medkit.max_per_hour");
    next_item(scenario, 10);
}

TEST(an_item_takes_the_keys_of_an_option)
{
    struct scenario *scenario = supply_game(
        "'items': {'medkit': {'cooldown_s': 50, 'when': [{'input': 'value', 'name': 'ok'}]}}", 5);
    scenario_run(scenario, 30);
    assert_int_equal(scenario_count(scenario, PLACED), 0);
    assert_contains(key_of(scenario, "vetoed"), "items.medkit.when");
    scenario->frame_extra = "{'values': {'ok': true}}";
    scenario_run(scenario, 45);
    assert_int_equal(scenario_count(scenario, PLACED), 1);
    assert_string_equal(key_of(scenario, "vetoed"), "items.medkit.cooldown_s");
    next_item(scenario, 15);
}

TEST(a_suspension_stops_supplies_for_those_it_names)
{
    struct scenario *scenario = supply_game("", 31);
    scenario_add_player(scenario, 0, 5)->health = 50;
    scenario_override(scenario, "{'action': 'suspend', 'spawner': 'supply', 'player': 'p0'}");
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, PLACED " player=p0"), 0);
    assert_int_equal(scenario_count(scenario, PLACED " player=p1"), 1);
    assert_string_equal(key_of(scenario, "suspended"), "spawners.supply");
    scenario_override(scenario, "{'action': 'resume'}");
    RUN_UNTIL(scenario, 5, scenario_count(scenario, PLACED " player=p0") == 1);
}

TEST(a_phases_share_scales_the_stock)
{
    static const double shares[] = {0, 0.5, 1};
    for (int i = 0; i < 3; i++) {
        struct scenario *scenario = supply_game(
            quoted("'arc': {'phases': {'relax': {'spawners': {'supply': %g}}}}", shares[i]), 10);
        scenario_override(scenario, "{'action': 'set_phase', 'phase': 'relax', 'duration_s': 99}");
        scenario_run(scenario, 60);
        assert_int_equal(scenario_count(scenario, MEDKIT), i);
        if (i == 0)
            assert_string_equal(key_of(scenario, "phase"), "arc.phases.relax.spawners");
    }
}

TEST(nothing_is_placed_for_the_dead_the_downed_or_the_airborne)
{
    static const char *const states[] = {"{'state': 'dead'}", "{'state': 'downed'}",
                                         "{'tags': ['airborne']}"};
    for (size_t i = 0; i < COUNT_OF(states); i++) {
        struct scenario *scenario = supply_game("", 10);
        scenario->players[0].extra = states[i];
        scenario_run(scenario, 30);
        assert_int_equal(scenario_count(scenario, PLACED), 0);
    }
}

static void check_verdict(struct scenario *scenario)
{
    const struct world *world = scenario->session->world;
    bool has_one = !world->tick.begun;
    FOR_EACH (const struct verdict, verdict, &world->actors.verdicts) {
        if (!text_equal(verdict->spawner, "supply") || verdict->clock_s != world->tick.decided_s)
            continue;
        assert_non_null(json_at(scenario->config->effective, verdict->outcome.key));
        has_one = true;
    }
    assert_true(has_one);
}

TEST(each_decision_has_a_verdict_that_names_a_key)
{
    struct scenario *scenario = supply_game("'items': {'medkit': {'max_per_hour': 9}}", 100);
    scenario->each_frame = check_verdict;
    struct rng rng = {1};
    for (int i = 0; i < 60; i++) {
        scenario->players[0].health = rng_between(&rng, 0, 100);
        scenario->players[0].ammo = rng_between(&rng, 0, 200);
        scenario->players[0].velocity.x = 10.0 * (double)rng_below(&rng, 3);
        scenario->spawning = (enum spawning)rng_below(&rng, 3);
        scenario_run(scenario, 10);
    }
    assert_at_least(scenario_count(scenario, PLACED), 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_lines_are_a_whole_config),
        cmocka_unit_test(a_higher_fight_calls_for_more),
        cmocka_unit_test(players_are_stocked_and_not_filled),
        cmocka_unit_test(an_item_is_not_wasted_on_a_small_lack),
        cmocka_unit_test(the_item_that_fits_is_preferred),
        cmocka_unit_test(the_neediest_member_comes_first_and_one_item_does_not_count_for_two),
        cmocka_unit_test(the_games_own_items_count_where_they_can_be_reached),
        cmocka_unit_test(items_that_a_player_keeps_walking_past_stop_counting),
        cmocka_unit_test(what_regenerates_is_not_fed),
        cmocka_unit_test(regeneration_that_is_slow_or_stops_short_is_made_up),
        cmocka_unit_test(a_medkit_that_heals_slowly_is_not_regeneration),
        cmocka_unit_test(items_that_are_taken_from_afar_are_not_regeneration),
        cmocka_unit_test(supplies_wait_for_the_end_of_a_fight_unless_the_need_is_dire),
        cmocka_unit_test(a_known_lack_is_met_early_in_a_rest),
        cmocka_unit_test(a_cap_holds_for_any_hour),
        cmocka_unit_test(an_item_takes_the_keys_of_an_option),
        cmocka_unit_test(a_suspension_stops_supplies_for_those_it_names),
        cmocka_unit_test(a_phases_share_scales_the_stock),
        cmocka_unit_test(nothing_is_placed_for_the_dead_the_downed_or_the_airborne),
        cmocka_unit_test(each_decision_has_a_verdict_that_names_a_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
