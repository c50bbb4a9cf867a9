/* One budget and one set of limits, whoever made the NPCs. The stage audits every spawn. */
#include "tests/support/stage.h"

#define SIX "'pacing': {'threat': 6}, 'learning': {'enabled': false}"
#define CROWD(count) \
    "'spawners': {'ambient': {'encounters': null, 'populations': {'patrols': null, " \
    "'pedestrians': {'count': " #count "}}}}"

static int spawns(const struct stage *stage)
{
    return stage_count(stage, "type=spawn");
}

TEST(patrols_nearby_are_ordered_in_and_only_the_rest_are_spawned)
{
    struct stage *stage = stage_only("notoriety", SIX);
    for (int i = 0; i < 4; i++)
        stage_add_npc(stage, "cop", 30, 5 * i);
    stage_crime(stage, "assault");
    RUN_UNTIL(stage, 30, spawns(stage) > 0);
    stage_run(stage, 10);
    assert_int_equal(spawns(stage), 2);
    assert_int_equal(stage_count(stage, "type=order name=engage player=p0"), 4);
}

TEST(a_wanted_player_in_a_full_garrison_is_only_backfilled)
{
    struct stage *stage = stage_city(SIX ", 'spawners': {'ambient': null}");
    stage->players[0].pos.x = 560;
    RUN_UNTIL(stage, 10, stage_alive(stage, NULL) == 11);
    stage_crime(stage, "murder");
    stage_run(stage, 30);
    assert_int_equal(stage_count(stage, "type=spawn spawner=notoriety"),
                     1); /* so as not to starve */
    assert_string_equal(text_at(stage_verdict(stage, "notoriety", "partial"), "key"),
                        "pacing.threat");
}

TEST(pending_spawns_and_the_games_own_npcs_count_toward_every_cap)
{
    const char *const limits[] = {"'npcs': 5", "'threat_per_player': 5"};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct stage *stage =
            stage_only("notoriety", quoted("'pacing': {'threat': 20}, 'limits': {%s}", limits[i]));
        stage->spawning = SPAWNS_ARE_LOST;
        for (int own = 0; own < 3; own++)
            stage_add_npc(stage, "thug", 120, own);
        stage_crime(stage, "assault");
        RUN_UNTIL(stage, 30, spawns(stage) > 0);
        stage_run(stage, 4.5);
        assert_int_equal(spawns(stage), 2);
    }
}

TEST(the_games_own_kinds_of_enemy_count_toward_types_in_combat)
{
    struct stage *stage =
        stage_only("notoriety", "'pacing': {'threat': 25}, 'limits': {'types_in_combat': 2}");
    stage_add_npc(stage, "thug", 120, 0);
    stage_override(stage, "{'action': 'set_notoriety', 'value': 3}");
    RUN_UNTIL(stage, 30, spawns(stage) > 0);
    const char *first = stage_last(stage, "type=spawn")->command.archetype;
    assert_int_equal(stage_count(stage, quoted("type=spawn archetype=%s", first)), spawns(stage));
}

TEST(with_room_for_one_of_five_bids_one_is_granted)
{
    struct stage *stage = stage_only(
        "ambient",
        "'limits': {'npcs': 4}, 'spawners': {'ambient': {'populations': {"
        "'a': {'roster': ['medic'], 'count': 1}, 'b': {'extends': 'a'}, 'c': {'extends': 'a'}}}}");
    for (int i = 0; i < 3; i++)
        stage_add_npc(stage, "stranger", 10, i);
    stage_run(stage, 5);
    assert_int_equal(spawns(stage), 1);
    assert_string_equal(text_at(stage_verdict(stage, "ambient", "limit"), "key"), "limits.npcs");
}

TEST(a_spawn_that_fails_twice_or_expires_is_refunded_once)
{
    struct stage *stage = stage_only("ambient", "'limits': {'npcs': 3}, " CROWD(10));
    stage->spawning = SPAWNS_ARE_LOST;
    stage_run(stage, 0);
    assert_int_equal(spawns(stage), 3);
    const struct command *failed = &stage_last(stage, "type=spawn")->command;
    stage_vanish(stage, stage_npc(stage, failed->npc));
    for (int i = 0; i < 2; i++) {
        stage_event(stage, quoted("{'type': 'spawn_failed', 'npc': '%s'}", failed->npc));
        stage_event(stage, quoted("{'type': 'command_failed', 'command': %d}", (int)failed->id));
        stage_run(stage, 2);
    }
    assert_int_equal(spawns(stage), 4);
    stage->spawning = SPAWNS_APPEAR;
    stage_run(stage, 60);
    assert_int_equal(spawns(stage), 7);
    assert_int_equal(stage_alive(stage, NULL), 3);
}

TEST(a_spawn_that_turns_up_after_it_expired_is_counted_and_is_still_ours)
{
    struct stage *stage = stage_only("ambient", "'limits': {'npcs': 1}, " CROWD(1));
    stage->spawning = SPAWNS_ARE_LOST;
    stage_run(stage, 0);
    struct extra *late = stage->npcs.items[0];
    stage_run(stage, 6.3);
    late->pending = false;
    list_push_in(test_arena(), &stage->npcs, late);
    stage_run(stage, 60);
    assert_int_equal(spawns(stage), 1);
    stage->players[0].pos.x = 1000;
    RUN_UNTIL(stage, 10, stage_count(stage, quoted("type=despawn npc=%s", late->id)) == 1);
}

TEST(where_every_spawn_fails_the_director_backs_off_tries_elsewhere_and_says_so)
{
    struct stage *stage = stage_only("ambient", CROWD(1));
    stage->spawning = SPAWNS_FAIL;
    stage_run(stage, 120);
    assert_between(spawns(stage), 6, 12);
    assert_between(stage_count_since(stage, 60, "type=spawn"), 2, 3);
    const struct cued *first = stage->commands.items[0];
    FOR_EACH (const struct cued, cued, &stage->commands)
        if (cued != first && cued->command.type == COMMAND_SPAWN)
            assert_at_least(vec_distance(cued->command.pos, first->command.pos), 10);
    assert_contains(text_at(stage_verdict(stage, "ambient", "backoff"), "message"), "blocked");
}

static int near(const struct stage *stage, const struct actor *actor)
{
    int count = 0;
    FOR_EACH (const struct extra, npc, &stage->npcs)
        count += vec_within(npc->pos, actor->pos, 150);
    return count;
}

TEST(twenty_distant_players_do_not_change_the_density_about_this_one)
{
    struct stage *stage = stage_only("ambient", "'limits': {'npcs': 400}, " CROWD(12));
    for (int i = 1; i <= 20; i++)
        stage_add_player(stage, 1000 * i, 0);
    stage_run(stage, 3);
    for (int i = 0; i <= 20; i++)
        assert_int_equal(near(stage, &stage->players[i]), 12);
}

TEST(groups_share_a_scarce_cap_evenly_even_with_a_latecomer)
{
    struct stage *stage = stage_only("ambient", "'limits': {'npcs': 12}, " CROWD(12));
    stage_run(stage, 5);
    stage_add_player(stage, 1000, 0);
    stage_add_player(stage, 2000, 0);
    stage_run(stage, 15);
    for (int i = 0; i < 3; i++)
        assert_int_equal(near(stage, &stage->players[i]), 4);
    assert_int_equal(stage_count(stage, "type=despawn"), 8);
}

TEST(a_fight_makes_room_by_despawning_unseen_ambient_npcs)
{
    struct stage *stage = stage_city(SIX ", 'limits': {'npcs': 10}, " CROWD(10));
    stage_run(stage, 2);
    stage_crime(stage, "assault");
    stage_run(stage, 15);
    assert_int_equal(stage_alive(stage, "cop"), 6);
    assert_int_equal(stage_alive(stage, "civilian"), 4);
}

TEST(no_more_than_the_limit_is_sent_at_one_player)
{
    struct stage *stage = stage_only(
        "ambient", "'pacing': {'threat': 20}, 'limits': {'threat_on_one_player': 5},"
                   "'spawners': {'ambient': {'encounters': {'ambush': {'roster': ['thug']}}}}");
    stage_add_player(stage, 0, 5);
    RUN_UNTIL(stage, 120, stage_alive(stage, "thug") > 0);
    assert_int_equal(stage_count(stage, "type=spawn player=p0"), 5);
    assert_int_equal(stage_count(stage, "type=spawn player=p1"), 5);
}

TEST(an_id_that_the_game_has_used_is_never_given_out)
{
    struct stage *stage = stage_only("ambient", CROWD(3));
    stage->frame_extra = "{'partial': true}";
    stage_add_npc(stage, "thug", 500, 0)->id = "d2";
    stage_run(stage, 1);
    assert_int_equal(stage->commands.count, 0);
    stage->npcs.count = 0;
    stage->frame_extra = NULL;
    stage_run(stage, 1);
    assert_int_equal(spawns(stage), 3);
    assert_int_equal(stage_count(stage, "npc=d2"), 0);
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
