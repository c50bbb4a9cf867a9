/* Levels with walls: with a mesh, with offered points, and with no help at all. */
#include "tests/support/duel.h"
#include "tests/support/scenario.h"

#define THUGS(threat) \
    "'learning': {'enabled': false}, 'pacing': {'threat': " #threat "}, 'spawners': {'ambient': " \
    "{'populations': null, 'encounters': {'ambush': {'roster': ['thug']}}}}"
#define UNSTATED "'placement': {'min_distance_m': null, 'max_distance_m': null}"

/* Tiles of 4 m: a ring of corridors round a block, and a sealed room inside that. */
static const struct tiled_level ring = {
    (const char *const[]){"................", ".##############.", ".##..........##.",
                          ".##..........##.", ".##..........##.", ".##############.",
                          "................", NULL},
    4};

static struct scenario *in_level(const struct tiled_level *level, bool gives_mesh, const char *over)
{
    struct scenario *scenario = scenario_only(
        "ambient", gives_mesh ? quoted("'map': {'mesh': %s}, %s", level_json(level), over) : over);
    scenario->level = level;
    scenario->players[0].pos = (struct vec){level->tile_m / 2, level->tile_m / 2, 0};
    return scenario;
}

/* Clears the field, and sends a wave. Returns its spawn commands. */
static struct list raid(struct scenario *scenario)
{
    scenario_kill_some(scenario, "thug", 999);
    size_t first = scenario->commands.count;
    assert_null(scenario_override(scenario, "{'action': 'start_encounter', 'name': 'ambush'}"));
    scenario_frame(scenario);
    struct list spawns = {0};
    FOR_EACH (struct timed_command, timed, &scenario->commands)
        if (timed_index >= first && timed->command.type == COMMAND_SPAWN)
            list_push_in(test_arena(), &spawns, &timed->command);
    scenario_run(scenario, 0.5);
    return spawns;
}

static int count_at(const struct list *spawns, double x, double y)
{
    int count = 0;
    FOR_EACH (const struct command, spawn, spawns)
        count += vec_within(spawn->pos, (struct vec){x, y, 0}, 0.01);
    return count;
}

TEST(on_a_mesh_spawns_lie_apart_on_ground_that_is_the_right_walk_away)
{
    struct rng rng = {5};
    int checked = 0;
    for (int round = 0; round < 6; round++) {
        struct tiled_level level = level_by_chance(18, rng_between(&rng, 3, 8), 0.25, &rng);
        struct scenario *scenario = in_level(&level, true, THUGS(6));
        struct vec *player = &scenario->players[0].pos;
        do
            *player = vec_scale((struct vec){rng_unit(&rng), rng_unit(&rng), 0}, 18 * level.tile_m);
        while (!level_has_floor(&level, *player));
        struct list spawns = raid(scenario);
        FOR_EACH (const struct command, spawn, &spawns) {
            assert_true(level_has_floor(&level, spawn->pos));
            assert_between(level_walk_m(&level, *player, spawn->pos), 24, 70);
            for (size_t i = 0; i < spawn_index; i++)
                assert_at_least(
                    vec_distance(spawn->pos, ((const struct command *)spawns.items[i])->pos), 1.4);
            checked++;
        }
    }
    assert_at_least(checked, 24);
}

TEST(a_wave_comes_by_both_ways_and_from_about_equally_far)
{
    struct scenario *scenario = in_level(&ring, true, THUGS(4));
    scenario->players[0].facing = (struct vec){-1, -1, 0}; /* so that neither way is watched */
    int split_waves = 0;
    for (int round = 0; round < 20; round++) {
        struct list spawns = raid(scenario);
        struct span walks_m = {INFINITY, 0};
        int by_the_side = 0;
        FOR_EACH (const struct command, spawn, &spawns) {
            double walk_m = level_walk_m(&ring, scenario->players[0].pos, spawn->pos);
            walks_m = (struct span){lesser(walks_m.low, walk_m), greater(walks_m.high, walk_m)};
            by_the_side += spawn->pos.y > 4 && spawn->pos.x < 50;
        }
        assert_int_equal(spawns.count, 4);
        split_waves += by_the_side == 2;
        assert_at_most(walks_m.high - walks_m.low, 20);
    }
    assert_at_least(split_waves, 17);
}

TEST(a_place_behind_a_wall_is_out_of_view_whichever_way_the_player_faces)
{
    const struct tiled_level hook = {
        (const char *const[]){".....", "####.", "####...........", NULL}, 4};
    struct scenario *scenario = in_level(&hook, true, THUGS(3));
    scenario->players[0].facing = (struct vec){1, 0, 0};
    raid(scenario);
    assert_int_equal(scenario_count(scenario, "type=spawn delivery=offscreen"), 3);
}

TEST(where_the_game_sees_over_the_edge_of_its_mesh_that_place_hides_nobody_again)
{
    const struct tiled_level ledge = {(const char *const[]){".....", "####.", "####....", NULL}, 4};
    struct scenario *scenario = in_level(&ledge, true, THUGS(1));
    scenario->players[0].facing = (struct vec){1, 0, 0};
    scenario->newcomers_extra = "{'visible': true}";
    for (int i = 0; i < 4; i++)
        raid(scenario);
    assert_int_equal(scenario_count(scenario, "type=spawn delivery=offscreen"), 1);
    assert_at_least(scenario_count(scenario, "type=spawn delivery=drop"), 3);
}

static int attackers_beside_idlers(const char *map, struct vec idlers, int count)
{
    struct scenario *scenario = scenario_only("ambient", map);
    scenario->level = &ring;
    scenario->players[0].pos = (struct vec){30, 2, 0};
    scenario->each_frame = scenario_win_fights;
    scenario->config->rules.limits.types_in_combat = 1;
    for (int i = 0; i < count; i++)
        scenario_add_npc(scenario, "brute", idlers.x + i, idlers.y)->pos.z = idlers.z;
    scenario_run(scenario, 300);
    assert_true(scenario_meter(scenario, "threat") < 4);
    return scenario_count(scenario, "type=spawn archetype=thug");
}

TEST(idle_enemies_who_are_near_but_a_long_walk_away_take_nothing_from_the_budget)
{
    const char *mesh = quoted("%s, 'map': {'mesh': %s}", THUGS(3), level_json(&ring));
    int alone = attackers_beside_idlers(mesh, (struct vec){0}, 0);
    assert_at_least(alone, 6);
    assert_int_equal(attackers_beside_idlers(mesh, (struct vec){26, 10, 0}, 8), alone);
}

TEST(idle_enemies_far_below_take_nothing_from_the_budget_on_a_graph_of_areas)
{
    int attackers[2];
    for (int i = 0; i < 2; i++) {
        struct scenario *scenario = scenario_only(
            "ambient", THUGS(3) ", 'map': {'areas': {'top': {'pos': [0, 0, 0]}, 'mine': {'pos': "
                                "[0, -40, 0]}}, 'links': [{'from': 'top', 'to': 'mine', "
                                "'length_m': 900}]}");
        scenario->each_frame = scenario_win_fights;
        for (int k = 0; k < 8 * i; k++) {
            struct test_npc *miner = scenario_add_npc(scenario, "thug", k, 0);
            miner->pos.z = -40;
            miner->state = k == 0 ? "combat" : "idle";
        }
        scenario_run(scenario, 300);
        attackers[i] = scenario_count(scenario, "type=spawn");
    }
    assert_at_least(attackers[0], 6);
    assert_int_equal(attackers[1], attackers[0]);
}

TEST(nothing_is_put_beyond_a_closed_gate)
{
    const struct tiled_level hall = {(const char *const[]){"................", NULL}, 4};
    struct scenario *scenario = scenario_only(
        "ambient", quoted(THUGS(3) ", 'map': {'mesh': %s, 'closed_doors': ['gate'], 'areas': {"
                                   "'in': {'pos': [10, 0, 2]}, 'out': {'pos': [20, 0, 2]}}, "
                                   "'links': [{'from': 'in', 'to': 'out', 'door': 'gate'}]}",
                          level_json(&hall)));
    scenario->level = &hall;
    scenario->players[0].pos = (struct vec){2, 2, 0};
    assert_int_equal(raid(scenario).count, 0);
    assert_non_null(scenario_verdict(scenario, "ambient", "starved"));
    scenario_event(scenario, "{'type': 'door', 'name': 'gate', 'open': true}");
    RUN_UNTIL(scenario, 2, scenario_count(scenario, "type=spawn") == 3);
}

TEST(a_small_level_gets_fights_unless_the_config_states_distances_that_do_not_fit)
{
    const struct tiled_level arena = {(const char *const[]){"....", "....", "....", NULL}, 4};
    assert_int_equal(raid(in_level(&arena, true, THUGS(3) ", " UNSTATED)).count, 3);
    struct scenario *stated = in_level(&arena, true, THUGS(3));
    assert_int_equal(raid(stated).count, 0);
    assert_string_equal(text_at(scenario_verdict(stated, "ambient", "starved"), "key"),
                        "placement.min_distance_m");
}

static struct scenario *offered(const char *points)
{
    struct scenario *scenario = scenario_only("ambient", THUGS(6));
    scenario->frame_extra = quoted("{'spawn_points': [%s]}", points);
    return scenario;
}

TEST(a_point_takes_one_at_a_time_or_as_many_as_its_capacity)
{
    struct list spawns = raid(offered("{'pos': [-30, 0, 0]}, {'pos': [-40, 0, 0], 'capacity': 3}"));
    assert_int_equal(count_at(&spawns, -30, 0), 1);
    assert_int_equal(count_at(&spawns, -40, 0), 3);
    assert_int_equal(spawns.count, 6);
}

TEST(a_point_that_the_game_calls_hidden_is_used_even_straight_ahead)
{
    struct scenario *scenario =
        offered("{'pos': [30, 0, 0], 'visible': false}, {'pos': [34, 0, 0]}");
    scenario->hides_points = true;
    struct list spawns = raid(scenario);
    assert_int_equal(count_at(&spawns, 30, 0), 1);
    assert_int_equal(count_at(&spawns, 34, 0), 0);
}

static double wait_after_failures_s(const char *reason, int failures)
{
    struct scenario *scenario = offered("{'pos': [-30, 0, 0]}");
    double failed_s = 0;
    for (int used = 0;;) {
        scenario->spawning = used < failures ? SPAWNS_ARE_LOST : SPAWNS_APPEAR;
        struct list spawns = raid(scenario);
        if (count_at(&spawns, -30, 0) && used++ == failures)
            return scenario->time_s - failed_s;
        FOR_EACH (const struct command, spawn, &spawns) {
            if (scenario->spawning == SPAWNS_APPEAR)
                break;
            bool at_point = spawn->pos.x == -30;
            scenario_event(scenario, quoted("{'type': 'spawn_failed', 'npc': '%s', 'reason': '%s'}",
                                            spawn->npc, at_point ? reason : "occupied"));
            list_remove(&scenario->npcs, scenario_npc(scenario, spawn->npc));
            failed_s = at_point ? scenario->time_s : failed_s;
        }
        assert_at_most(scenario->time_s, 1000);
    }
}

TEST(an_occupied_point_waits_a_moment_and_only_repeated_failures_ban_one)
{
    assert_between(wait_after_failures_s("occupied", 1), 1, 4);
    assert_between(wait_after_failures_s("occupied", 5), 1, 4);
    assert_between(wait_after_failures_s("blocked", 1), 5, 15);
    assert_between(wait_after_failures_s("blocked", 3), 290, 310);
}

static const char *warning_for(const char *points)
{
    struct scenario *scenario = offered(points);
    assert_null(scenario_override(scenario, "{'action': 'start_encounter', 'name': 'ambush'}"));
    scenario_frame(scenario);
    return text_at(scenario->reply, "warnings.0");
}

TEST(points_that_cannot_be_used_draw_a_warning_with_the_reason)
{
    assert_contains(warning_for("{'pos': [-5, 0, 0]}"), "placement.min_distance_m");
    assert_contains(warning_for("{'pos': [-500, 0, 0]}"), "placement.max_distance_m");
    assert_contains(warning_for("{'pos': [-30, 0, 0], 'visible': true}"), "watched");
    assert_string_equal(warning_for("{'pos': [-5, 0, 0]}, {'pos': [-30, 0, 0]}"), "");
}

static void walk_the_ring(struct scenario *scenario)
{
    static const struct vec legs[] = {{4, 0, 0}, {0, 4, 0}, {-4, 0, 0}, {0, -4, 0}};
    for (size_t i = 0; i < COUNT_OF(legs); i++) {
        scenario->players[0].velocity = legs[i];
        scenario_run(scenario, i % 2 ? 5.9 : 14.9);
    }
    scenario->players[0].velocity = (struct vec){0};
    assert_true(level_has_floor(&ring, scenario->players[0].pos));
}

TEST(with_no_help_failures_teach_it_to_keep_to_ground_that_has_been_walked)
{
    struct scenario *scenario = in_level(&ring, false, THUGS(4) ", " UNSTATED);
    int failed = 0;
    for (int round = 0; round < 3; round++) {
        struct list spawns = raid(scenario);
        FOR_EACH (const struct command, spawn, &spawns)
            failed += !level_has_floor(&ring, spawn->pos);
    }
    assert_at_least(failed, 6);
    walk_the_ring(scenario);
    failed = 0;
    for (int round = 0; round < 10; round++) {
        struct list spawns = raid(scenario);
        assert_at_least((double)spawns.count, 3);
        FOR_EACH (const struct command, spawn, &spawns)
            failed += !level_has_floor(&ring, spawn->pos);
    }
    assert_at_most(failed, 4); /* it still guesses when no walked place is free and hidden */
}

/* Attackers pace to and fro, and never arrive. */
static void lose_the_way(struct scenario *scenario)
{
    FOR_EACH (struct test_npc, npc, &scenario->npcs)
        if (!npc->pending && fabs(scenario->time_s - npc->born_s - 1) < 0.5 / scenario->fps)
            npc->pos = vec_add(npc->pos, vec_scale(vec_unit(npc->pos), 2));
}

static double last_walk_m(const char *placement)
{
    const char *row = "....................";
    const struct tiled_level hall = {(const char *const[]){row, row, NULL}, 4};
    struct scenario *scenario = in_level(&hall, true, quoted(THUGS(3) "%s", placement));
    scenario->players[0].facing = (struct vec){-1, 0, 0};
    scenario->each_frame = lose_the_way;
    scenario_run(scenario, 60);
    assert_non_null(scenario_verdict(scenario, "ambient", "lost"));
    assert_at_least(scenario_count(scenario, "type=despawn"), 6);
    assert_at_most(scenario_alive(scenario, "thug"), 3);
    return vec_distance(scenario_last(scenario, "type=spawn")->command.pos,
                        scenario->players[0].pos);
}

TEST(attackers_who_get_lost_are_replaced_from_nearer_unless_the_distances_are_stated)
{
    assert_between(last_walk_m(", " UNSTATED), 10, 24.5);
    assert_between(last_walk_m(""), 25, 70);
    assert_between(last_walk_m(", 'placement': {'adapts': true}"), 10, 24.5);
}

TEST(among_walls_a_fight_opens_small_and_is_kept_up_by_the_smaller_enemies)
{
    int openings[2];
    for (int walled = 0; walled <= 1; walled++) {
        struct duel duel = {.kill_s = {0.3}};
        struct scenario *scenario = duel_begin(
            &duel,
            scenario_only(
                "ambient",
                "'pacing': {'threat': 12}, 'story': {'peaks': [[0, 0.5]]}, 'spawners': {'ambient': "
                "{'populations': null, 'encounters': {'ambush': {'roster': ['thug', 'brute']}}}}"));
        if (walled)
            scenario->frame_extra = "{'spawn_points': [{'pos': [-30, 0, 0], 'capacity': 50}]}";
        RUN_UNTIL(scenario, 100, duel.current.batches == 1);
        openings[walled] = (int)duel.current.threat[0];
        int brutes = duel.current.brutes;
        RUN_UNTIL(scenario, 100, !walled || duel.current.batches == 3);
        assert_int_equal(duel.current.brutes, brutes);
    }
    assert_between(openings[1], 1, openings[0] / 2.0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_mesh_spawns_lie_apart_on_ground_that_is_the_right_walk_away),
        cmocka_unit_test(a_wave_comes_by_both_ways_and_from_about_equally_far),
        cmocka_unit_test(a_place_behind_a_wall_is_out_of_view_whichever_way_the_player_faces),
        cmocka_unit_test(
            where_the_game_sees_over_the_edge_of_its_mesh_that_place_hides_nobody_again),
        cmocka_unit_test(
            idle_enemies_who_are_near_but_a_long_walk_away_take_nothing_from_the_budget),
        cmocka_unit_test(idle_enemies_far_below_take_nothing_from_the_budget_on_a_graph_of_areas),
        cmocka_unit_test(nothing_is_put_beyond_a_closed_gate),
        cmocka_unit_test(
            a_small_level_gets_fights_unless_the_config_states_distances_that_do_not_fit),
        cmocka_unit_test(a_point_takes_one_at_a_time_or_as_many_as_its_capacity),
        cmocka_unit_test(a_point_that_the_game_calls_hidden_is_used_even_straight_ahead),
        cmocka_unit_test(an_occupied_point_waits_a_moment_and_only_repeated_failures_ban_one),
        cmocka_unit_test(points_that_cannot_be_used_draw_a_warning_with_the_reason),
        cmocka_unit_test(with_no_help_failures_teach_it_to_keep_to_ground_that_has_been_walked),
        cmocka_unit_test(
            attackers_who_get_lost_are_replaced_from_nearer_unless_the_distances_are_stated),
        cmocka_unit_test(among_walls_a_fight_opens_small_and_is_kept_up_by_the_smaller_enemies),
    };
    return cmocka_run_group_tests_name("levels", tests, NULL, NULL);
}
