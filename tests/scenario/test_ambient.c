/* Populations, responses, action nodes, and how encounters are chosen. */
#include "tests/support/scenario.h"

static struct scenario *with(const char *ambient, const char *more)
{
    return scenario_only("ambient", quoted("'spawners': {'ambient': {%s}}%s", ambient, more));
}

TEST(populations_keep_their_count_about_a_walking_player_and_the_games_own_are_part_of_it)
{
    struct scenario *scenario = with("'encounters': null", "");
    scenario_add_npc(scenario, "civilian", 10, 0);
    scenario_run(scenario, 1);
    assert_int_equal(scenario_count(scenario, "archetype=civilian"), 11);
    scenario->players[0].velocity.x = 5;
    scenario_run(scenario, 120);
    assert_between(scenario_alive(scenario, "civilian"), 13, 18);
    assert_between(scenario_alive(scenario, "cop"), 4, 6);
    assert_at_least(scenario_count(scenario, "type=despawn"), 30);
}

TEST(an_npc_that_the_game_says_is_visible_is_not_despawned)
{
    struct scenario *scenario = with("'encounters': null", "");
    scenario_run(scenario, 10);
    struct test_npc *watched = scenario->npcs.items[0];
    watched->extra = "{'visible': true}";
    scenario->players[0].pos.x = 1000;
    scenario_run(scenario, 30);
    assert_int_equal(scenario_count(scenario, "type=despawn"), 15);
    assert_non_null(scenario_npc(scenario, watched->id));
}

TEST(populations_go_by_region_tags_and_time_of_day)
{
    struct scenario *scenario = with("'encounters': null, 'populations': {"
                                     "'pedestrians': {'when': [{'input': 'value', 'name': 'hour', "
                                     "'curve': [[0, 0.25], [12, 1]]}]},"
                                     "'patrols': {'when': [{'input': 'region', 'name': 'rich'}, "
                                     "{'input': 'tag', 'name': 'disguised', 'is': false}]}}",
                                     ", 'regions': {'hills': {'circle': {'center': [40, 0, 0], "
                                     "'radius_m': 10}, 'tags': ['rich']}}");
    scenario->frame_extra = "{'values': [{'name': 'hour', 'value': 12}]}";
    scenario_run(scenario, 5);
    assert_int_equal(scenario_alive(scenario, "civilian"), 12);
    assert_int_equal(scenario_alive(scenario, "cop"), 0);
    scenario->players[0].pos.x = 40;
    scenario->frame_extra = "{'values': {'hour': 0}}";
    scenario_run(scenario, 5);
    assert_int_equal(scenario_alive(scenario, "civilian"), 3);
    assert_int_equal(scenario_alive(scenario, "cop"), 4);
    scenario->players[0].extra = "{'tags': ['disguised']}";
    scenario_run(scenario, 5);
    assert_int_equal(scenario_alive(scenario, "cop"), 0);
}

TEST(a_fire_brings_firefighters_once_and_a_casualty_a_medic_and_they_leave_again)
{
    struct scenario *scenario = with("'encounters': null, 'populations': null", "");
    for (int i = 0; i < 10; i++) {
        scenario_event(scenario,
                       quoted("{'type': 'incident', 'name': 'fire', 'pos': [-30, 0, %d]}", i));
        scenario_run(scenario, 1);
    }
    scenario_event(scenario, "{'type': 'incident', 'name': 'casualty', 'pos': [-30, 0, 0]}");
    scenario_event(scenario, "{'type': 'incident', 'name': 'casualty', 'pos': [3000, 0, 0]}");
    scenario_run(scenario, 10);
    assert_int_equal(scenario_alive(scenario, "firefighter"), 2);
    assert_int_equal(scenario_alive(scenario, "medic"), 1);
    assert_int_equal(scenario_count(scenario, "type=order name=use style=fire"), 2);
    assert_near(scenario_last(scenario, "name=use")->command.pos.x, -30, 0);
    RUN_UNTIL(scenario, 60, scenario_alive(scenario, NULL) == 0);
}

TEST(a_witness_calls_the_police_unless_there_is_none_or_they_are_stopped)
{
    for (int outcome = 0; outcome < 3; outcome++) {
        struct scenario *scenario =
            with("'encounters': null, 'populations': null, 'responses': {'call': {'on': 'theft',"
                 "'roster': ['cop'], 'count': 2, 'witness': ['civilian'], 'delay_s': 5}}",
                 "");
        scenario_add_npc(scenario, "civilian", outcome == 0 ? 100 : 10, 0);
        scenario_crime(scenario, "theft");
        scenario_run(scenario, 3);
        assert_int_equal(scenario_count(scenario, "type=order name=use style=call"), outcome > 0);
        scenario_kill_some(scenario, "civilian", outcome == 1);
        scenario_run(scenario, 10);
        assert_int_equal(scenario_alive(scenario, "cop"), outcome == 2 ? 2 : 0);
    }
}

TEST(an_action_node_has_one_user_at_a_time)
{
    struct scenario *scenario =
        with("'encounters': null, 'nodes': {'bench': {'pos': [-40, 0, 0], 'users': ['civilian'],"
             "'duration_s': 20, 'order_style': 'sit'}}",
             "");
    scenario_run(scenario, 19);
    assert_int_equal(scenario_count(scenario, "type=order"), 1);
    const struct command *order = &scenario_last(scenario, "name=use style=sit")->command;
    assert_true(order->pos.x == -40 && order->duration_s == 20);
    assert_string_equal(scenario_npc(scenario, order->npc)->archetype, "civilian");
    scenario_run(scenario, 5);
    assert_int_equal(scenario_count(scenario, "type=order"), 2);
}

/* Three encounters, each known by its archetype, in an arc that always wants a fight. */
static struct scenario *choosing(const char *a, const char *b, const char *ambient,
                                 const char *more)
{
    struct scenario *scenario = with(
        quoted("'populations': null, 'top_up_s': 1, 'encounters': {'ambush': null, 'a': "
               "{'roster': ['a']%s},"
               "'b': {'roster': ['b']%s}, 'c': {'roster': ['c']}}%s",
               a, b, ambient),
        quoted(
            ", 'archetypes': {'a': {'extends': 'thug'}, 'b': {'extends': 'thug'}, 'c': "
            "{'extends': 'thug'}},"
            "'learning': {'enabled': false}, 'pacing': {'threat': 1, 'top_ups': 0, 'spare_s': 0},"
            "'arc': {'order': ['war'], 'phases': {'war': {'wants_fight': true}}}%s",
            more));
    scenario->fps = 1;
    return scenario;
}

static const char *picks(struct scenario *scenario, int count)
{
    char *picked = arena_take(test_arena(), (size_t)count + 1);
    for (int i = 0; i < count; i++) {
        RUN_UNTIL(scenario, 100, scenario->npcs.count > 0);
        picked[i] = ((struct test_npc *)scenario->npcs.items[0])->archetype[0];
        scenario_kill_some(scenario, NULL, 9);
    }
    return picked;
}

static int times(const char *picked, char letter)
{
    int count = 0;
    for (; *picked; picked++)
        count += *picked == letter;
    return count;
}

#define REPEATS ", 'allow_repeats': true"

TEST(an_encounter_does_not_follow_itself_while_another_is_open)
{
    const char *picked = picks(choosing(", 'weight': 100", "", "", ""), 40);
    assert_false(strstr(picked, "aa") || strstr(picked, "bb") || strstr(picked, "cc"));
}

TEST(dual_utility_takes_the_highest_rank_and_then_draws_by_weight)
{
    const char *picked =
        picks(choosing(", 'rank': 1, 'weight': 3", ", 'rank': 1", REPEATS, ""), 400);
    assert_between(times(picked, 'a'), 270, 330);
    assert_int_equal(times(picked, 'c'), 0);
}

TEST(a_priority_list_takes_the_first_that_is_open)
{
    struct scenario *scenario =
        choosing(", 'when': [{'input': 'runs', 'max': 1}]", "",
                 REPEATS ", 'choose': {'reasoner': 'priority', 'options': ['a', 'b', 'c']}", "");
    assert_string_equal(picks(scenario, 5), "aabbb");
}

TEST(a_deck_deals_every_card_before_any_again_and_reasoners_nest)
{
    const char *picked =
        picks(choosing("", "",
                       REPEATS ", 'choose': {'reasoner': 'deck', 'options': ['a', 'b', 'c']}", ""),
              30);
    for (int i = 0; i < 30; i += 3)
        assert_int_equal(picked[i] + picked[i + 1] + picked[i + 2] + (picked[i] == picked[i + 1]),
                         'a' + 'b' + 'c');
    assert_string_equal(
        picks(choosing("", "",
                       REPEATS ", 'choose': {'reasoner': 'sequence', 'options': "
                               "['c', {'reasoner': 'sequence', 'options': ['a', 'b']}]}",
                       ""),
              8),
        "cacbcacb");
}

TEST(a_cooldown_is_drawn_afresh_from_its_range_for_each_use)
{
    struct scenario *scenario = choosing(", 'cooldown_s': [20, 40]", "", ", 'choose': 'a'", "");
    struct span gaps = {INFINITY, 0};
    picks(scenario, 1);
    for (int i = 0; i < 20; i++) {
        double last_s = scenario->time_s;
        picks(scenario, 1);
        gaps = (struct span){lesser(gaps.low, scenario->time_s - last_s),
                             greater(gaps.high, scenario->time_s - last_s)};
    }
    assert_between(gaps.low, 20, 26);
    assert_between(gaps.high, 34, 41);
}

TEST(an_event_enables_an_option_for_a_limited_time)
{
    struct scenario *scenario =
        choosing(", 'rank': 1, 'enabled_by': {'event': 'heist', 'for_s': 10}", "", REPEATS, "");
    assert_int_equal(times(picks(scenario, 10), 'a'), 0);
    scenario_event(scenario, "{'type': 'signal', 'name': 'heist'}");
    assert_string_equal(picks(scenario, 11), "aaaaaaaaaaa");
    assert_int_equal(times(picks(scenario, 10), 'a'), 0);
}

TEST(styles_layer_their_masks_biases_and_budgets)
{
    struct scenario *scenario =
        choosing(", 'tags': ['loud']", "", REPEATS,
                 ", 'styles': {'stealth': {'when': [{'input': 'value', 'name': "
                 "'mission', 'equals': 'heist'}], 'mask': ['loud']},"
                 "'hard': {'when': [{'input': 'value', 'name': 'hard'}], 'bias': "
                 "{'b': 1000}, 'budget': 3}}");
    assert_at_least(times(picks(scenario, 30), 'a'), 3);
    scenario->players[0].extra = "{'values': {'mission': 'heist'}}";
    assert_int_equal(times(picks(scenario, 30), 'a'), 0);
    scenario->frame_extra = "{'values': {'hard': true}}";
    double since_s = scenario->time_s;
    assert_string_equal(picks(scenario, 5), "bbbbb");
    assert_at_least(scenario_count_since(scenario, since_s, "type=spawn"), 2 * 5);
}

TEST(a_named_consideration_is_reused_and_why_shows_its_part)
{
    struct scenario *scenario = choosing(
        ", 'when': ['hurt']", ", 'when': [{'use': 'hurt', 'is': false, 'rank': 2}]", REPEATS,
        ", 'considerations': {'hurt': {'input': 'resource', 'name': "
        "'health', 'ranges': [{'max': 0.3, 'rank': 5}]}}");
    assert_string_equal(picks(scenario, 2), "bb");
    json_t *parts = json_at(scenario_verdict(scenario, "ambient", "granted"), "considerations");
    assert_string_equal(text_at(parts, "0.option"), "a");
    assert_string_equal(text_at(parts, "0.key"), "considerations.hurt");
    assert_true(number_at(parts, "0.value") == 1 && number_at(parts, "0.weight") == 0);
    assert_string_equal(text_at(parts, "3.key"), "spawners.ambient.encounters.b.when[0]");
    assert_true(number_at(parts, "3.rank") == 2);
    scenario->players[0].health = 20;
    assert_string_equal(picks(scenario, 2), "aa");
}

static struct scenario *ambush_when(const char *test)
{
    struct scenario *scenario = scenario_only(
        "ambient", quoted("'spawners': {'ambient': {'populations': null, 'encounters': "
                          "{'ambush': {'when': [%s]}}}}",
                          test));
    scenario->fps = 2;
    scenario->each_frame = scenario_win_fights;
    return scenario;
}

TEST(since_run_s_lets_an_option_run_at_first_and_then_only_after_that_long)
{
    struct scenario *scenario = ambush_when("{'input': 'since_run_s', 'min': 400}");
    RUN_UNTIL(scenario, 40, scenario_count(scenario, "type=spawn"));
    double ran_s = scenario->time_s;
    scenario_run(scenario, 399);
    assert_int_equal(scenario_count_since(scenario, ran_s, "type=spawn"), 0);
    RUN_UNTIL(scenario, 200, scenario_count_since(scenario, ran_s, "type=spawn"));
}

TEST(distance_m_reads_how_far_the_player_is_from_a_regions_edge)
{
    struct scenario *scenario =
        ambush_when("{'input': 'distance_m', 'name': 'safehouse', 'min': 200}");
    scenario->players[0].pos.x = -170; /* the safehouse ends at -360 */
    scenario_run(scenario, 60);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
    assert_near(
        number_at(scenario_verdict(scenario, "ambient", "vetoed"), "considerations.0.value"), 190,
        0.01);
    scenario->players[0].pos.x = -150;
    RUN_UNTIL(scenario, 10, scenario_count(scenario, "type=spawn"));
}

TEST(distance_m_with_no_name_keeps_places_at_that_distance_from_the_player)
{
    struct scenario *scenario = scenario_only(
        "ambient", "'placement': {'prefer': [{'input': 'distance_m', 'min': 50, 'max': 60}]}");
    scenario_run(scenario, 30);
    assert_at_least(scenario_count(scenario, "type=spawn"), 16);
    FOR_EACH (const struct timed_command, timed, &scenario->commands)
        if (timed->command.type == COMMAND_SPAWN)
            assert_between(vec_length(timed->command.pos), 49.99, 60.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            populations_keep_their_count_about_a_walking_player_and_the_games_own_are_part_of_it),
        cmocka_unit_test(an_npc_that_the_game_says_is_visible_is_not_despawned),
        cmocka_unit_test(populations_go_by_region_tags_and_time_of_day),
        cmocka_unit_test(
            a_fire_brings_firefighters_once_and_a_casualty_a_medic_and_they_leave_again),
        cmocka_unit_test(a_witness_calls_the_police_unless_there_is_none_or_they_are_stopped),
        cmocka_unit_test(an_action_node_has_one_user_at_a_time),
        cmocka_unit_test(an_encounter_does_not_follow_itself_while_another_is_open),
        cmocka_unit_test(dual_utility_takes_the_highest_rank_and_then_draws_by_weight),
        cmocka_unit_test(a_priority_list_takes_the_first_that_is_open),
        cmocka_unit_test(a_deck_deals_every_card_before_any_again_and_reasoners_nest),
        cmocka_unit_test(a_cooldown_is_drawn_afresh_from_its_range_for_each_use),
        cmocka_unit_test(an_event_enables_an_option_for_a_limited_time),
        cmocka_unit_test(styles_layer_their_masks_biases_and_budgets),
        cmocka_unit_test(a_named_consideration_is_reused_and_why_shows_its_part),
        cmocka_unit_test(since_run_s_lets_an_option_run_at_first_and_then_only_after_that_long),
        cmocka_unit_test(distance_m_reads_how_far_the_player_is_from_a_regions_edge),
        cmocka_unit_test(distance_m_with_no_name_keeps_places_at_that_distance_from_the_player),
    };
    return cmocka_run_group_tests_name("ambient", tests, NULL, NULL);
}
