/* One budget and one set of limits, whoever made the NPCs. The scenario audits every spawn. */
#include "tests/support/scenario.h"

#define SIX "'pacing': {'threat': 6}, 'learning': {'enabled': false}"
#define CROWD(count) \
    "'spawners': {'ambient': {'encounters': null, 'populations': {'patrols': null, " \
    "'pedestrians': {'count': " #count "}}}}"

static int spawns(const struct scenario *scenario)
{
    return scenario_count(scenario, "type=spawn");
}

TEST(patrols_nearby_are_ordered_in_and_only_the_rest_are_spawned)
{
    struct scenario *scenario = scenario_only("notoriety", SIX);
    for (int i = 0; i < 4; i++)
        scenario_add_npc(scenario, "cop", 30, 5 * i);
    scenario_crime(scenario, "assault");
    RUN_UNTIL(scenario, 30, spawns(scenario) > 0);
    scenario_run(scenario, 10);
    assert_int_equal(spawns(scenario), 2);
    assert_int_equal(scenario_count(scenario, "type=order name=engage player=p0"), 4);
}

TEST(a_wanted_player_in_a_full_garrison_is_only_backfilled)
{
    struct scenario *scenario = scenario_city(SIX ", 'spawners': {'ambient': null}");
    scenario->players[0].pos.x = 560;
    RUN_UNTIL(scenario, 10, scenario_alive(scenario, NULL) == 11);
    scenario_crime(scenario, "murder");
    scenario_run(scenario, 30);
    assert_int_equal(scenario_count(scenario, "type=spawn spawner=notoriety"),
                     1); /* so as not to starve */
    assert_string_equal(text_at(scenario_verdict(scenario, "notoriety", "partial"), "key"),
                        "pacing.threat");
}

TEST(pending_spawns_and_the_games_own_npcs_count_toward_every_cap)
{
    const char *const limits[] = {"'npcs': 5", "'threat_per_player': 5"};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct scenario *scenario = scenario_only(
            "notoriety", quoted("'pacing': {'threat': 20}, 'limits': {%s}", limits[i]));
        scenario->spawning = SPAWNS_ARE_LOST;
        for (int own = 0; own < 3; own++)
            scenario_add_npc(scenario, "thug", 120, own);
        scenario_crime(scenario, "assault");
        RUN_UNTIL(scenario, 30, spawns(scenario) > 0);
        scenario_run(scenario, 4.5);
        assert_int_equal(spawns(scenario), 2);
    }
}

TEST(the_games_own_kinds_of_enemy_count_toward_types_in_combat)
{
    struct scenario *scenario =
        scenario_only("notoriety", "'pacing': {'threat': 25}, 'limits': {'types_in_combat': 2}");
    scenario_add_npc(scenario, "thug", 120, 0);
    scenario_override(scenario, "{'action': 'set_notoriety', 'value': 3}");
    RUN_UNTIL(scenario, 30, spawns(scenario) > 0);
    const char *first = scenario_last(scenario, "type=spawn")->command.archetype;
    assert_int_equal(scenario_count(scenario, quoted("type=spawn archetype=%s", first)),
                     spawns(scenario));
}

TEST(with_room_for_one_of_five_bids_one_is_granted)
{
    struct scenario *scenario = scenario_only(
        "ambient",
        "'limits': {'npcs': 4}, 'spawners': {'ambient': {'populations': {"
        "'a': {'roster': ['medic'], 'count': 1}, 'b': {'extends': 'a'}, 'c': {'extends': 'a'}}}}");
    for (int i = 0; i < 3; i++)
        scenario_add_npc(scenario, "stranger", 10, i);
    scenario_run(scenario, 5);
    assert_int_equal(spawns(scenario), 1);
    assert_string_equal(text_at(scenario_verdict(scenario, "ambient", "limit"), "key"),
                        "limits.npcs");
}

TEST(a_spawn_that_fails_twice_or_expires_is_refunded_once)
{
    struct scenario *scenario = scenario_only("ambient", "'limits': {'npcs': 3}, " CROWD(10));
    scenario->spawning = SPAWNS_ARE_LOST;
    scenario_run(scenario, 0);
    assert_int_equal(spawns(scenario), 3);
    const struct command *failed = &scenario_last(scenario, "type=spawn")->command;
    scenario_vanish(scenario, scenario_npc(scenario, failed->npc));
    for (int i = 0; i < 2; i++) {
        scenario_event(scenario, quoted("{'type': 'spawn_failed', 'npc': '%s'}", failed->npc));
        scenario_event(scenario,
                       quoted("{'type': 'command_failed', 'command': %d}", (int)failed->id));
        scenario_run(scenario, 2);
    }
    assert_int_equal(spawns(scenario), 4);
    scenario->spawning = SPAWNS_APPEAR;
    scenario_run(scenario, 60);
    assert_int_equal(spawns(scenario), 7);
    assert_int_equal(scenario_alive(scenario, NULL), 3);
}

TEST(a_spawn_that_turns_up_after_it_expired_is_counted_and_is_still_ours)
{
    struct scenario *scenario = scenario_only("ambient", "'limits': {'npcs': 1}, " CROWD(1));
    scenario->spawning = SPAWNS_ARE_LOST;
    scenario_run(scenario, 0);
    struct test_npc *late = scenario->npcs.items[0];
    scenario_run(scenario, 6.3);
    late->pending = false;
    list_push_in(test_arena(), &scenario->npcs, late);
    scenario_run(scenario, 60);
    assert_int_equal(spawns(scenario), 1);
    scenario->players[0].pos.x = 1000;
    RUN_UNTIL(scenario, 10, scenario_count(scenario, quoted("type=despawn npc=%s", late->id)) == 1);
}

TEST(where_every_spawn_fails_the_director_backs_off_tries_elsewhere_and_says_so)
{
    struct scenario *scenario = scenario_only("ambient", CROWD(1));
    scenario->spawning = SPAWNS_FAIL;
    scenario_run(scenario, 120);
    assert_between(spawns(scenario), 6, 12);
    assert_between(scenario_count_since(scenario, 60, "type=spawn"), 2, 3);
    const struct timed_command *first = scenario->commands.items[0];
    FOR_EACH (const struct timed_command, timed, &scenario->commands)
        if (timed != first && timed->command.type == COMMAND_SPAWN)
            assert_at_least(vec_distance(timed->command.pos, first->command.pos), 10);
    assert_contains(text_at(scenario_verdict(scenario, "ambient", "backoff"), "message"),
                    "blocked");
}

static int near(const struct scenario *scenario, const struct test_player *player)
{
    int count = 0;
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        count += vec_within(npc->pos, player->pos, 150);
    return count;
}

TEST(twenty_distant_players_do_not_change_the_density_about_this_one)
{
    struct scenario *scenario = scenario_only("ambient", "'limits': {'npcs': 400}, " CROWD(12));
    for (int i = 1; i <= 20; i++)
        scenario_add_player(scenario, 1000 * i, 0);
    scenario_run(scenario, 3);
    for (int i = 0; i <= 20; i++)
        assert_int_equal(near(scenario, &scenario->players[i]), 12);
}

TEST(groups_share_a_scarce_cap_evenly_even_with_a_latecomer)
{
    struct scenario *scenario = scenario_only("ambient", "'limits': {'npcs': 12}, " CROWD(12));
    scenario_run(scenario, 5);
    scenario_add_player(scenario, 1000, 0);
    scenario_add_player(scenario, 2000, 0);
    scenario_run(scenario, 15);
    for (int i = 0; i < 3; i++)
        assert_int_equal(near(scenario, &scenario->players[i]), 4);
    assert_int_equal(scenario_count(scenario, "type=despawn"), 8);
}

TEST(a_fight_makes_room_by_despawning_unseen_ambient_npcs)
{
    struct scenario *scenario = scenario_city(SIX ", 'limits': {'npcs': 10}, " CROWD(10));
    scenario_run(scenario, 2);
    scenario_crime(scenario, "assault");
    scenario_run(scenario, 15);
    assert_int_equal(scenario_alive(scenario, "cop"), 6);
    assert_int_equal(scenario_alive(scenario, "civilian"), 4);
}

TEST(no_more_than_the_limit_is_sent_at_one_player)
{
    struct scenario *scenario = scenario_only(
        "ambient", "'pacing': {'threat': 20}, 'limits': {'threat_on_one_player': 5},"
                   "'spawners': {'ambient': {'encounters': {'ambush': {'roster': ['thug']}}}}");
    scenario_add_player(scenario, 0, 5);
    RUN_UNTIL(scenario, 120, scenario_alive(scenario, "thug") > 0);
    assert_int_equal(scenario_count(scenario, "type=spawn player=p0"), 5);
    assert_int_equal(scenario_count(scenario, "type=spawn player=p1"), 5);
}

TEST(an_id_that_the_game_has_used_is_never_given_out)
{
    struct scenario *scenario = scenario_only("ambient", CROWD(3));
    scenario->frame_extra = "{'partial': true}";
    scenario_add_npc(scenario, "thug", 500, 0)->id = "d2";
    scenario_run(scenario, 1);
    assert_int_equal(scenario->commands.count, 0);
    scenario->npcs.count = 0;
    scenario->frame_extra = NULL;
    scenario_run(scenario, 1);
    assert_int_equal(spawns(scenario), 3);
    assert_int_equal(scenario_count(scenario, "npc=d2"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patrols_nearby_are_ordered_in_and_only_the_rest_are_spawned),
        cmocka_unit_test(a_wanted_player_in_a_full_garrison_is_only_backfilled),
        cmocka_unit_test(pending_spawns_and_the_games_own_npcs_count_toward_every_cap),
        cmocka_unit_test(the_games_own_kinds_of_enemy_count_toward_types_in_combat),
        cmocka_unit_test(with_room_for_one_of_five_bids_one_is_granted),
        cmocka_unit_test(a_spawn_that_fails_twice_or_expires_is_refunded_once),
        cmocka_unit_test(a_spawn_that_turns_up_after_it_expired_is_counted_and_is_still_ours),
        cmocka_unit_test(
            where_every_spawn_fails_the_director_backs_off_tries_elsewhere_and_says_so),
        cmocka_unit_test(twenty_distant_players_do_not_change_the_density_about_this_one),
        cmocka_unit_test(groups_share_a_scarce_cap_evenly_even_with_a_latecomer),
        cmocka_unit_test(a_fight_makes_room_by_despawning_unseen_ambient_npcs),
        cmocka_unit_test(no_more_than_the_limit_is_sent_at_one_player),
        cmocka_unit_test(an_id_that_the_game_has_used_is_never_given_out),
    };
    return cmocka_run_group_tests_name("budget", tests, NULL, NULL);
}
