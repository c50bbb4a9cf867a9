/* Where spawns go, and how they arrive. The scenario audits distance, view and no_spawn on each. */
#include "tests/support/scenario.h"

#define RAID(keys) \
    "'learning': {'enabled': false}, 'pacing': {'threat': 6}, 'spawners': {'ambient': " \
    "{'populations': null, 'encounters': {'ambush': {'roster': ['thug']" keys "}}}}"

static struct scenario *raided(const char *over)
{
    return scenario_only("ambient", over);
}

static void raid(struct scenario *scenario)
{
    scenario_kill_some(scenario, "thug", 999);
    assert_null(scenario_override(scenario, "{'action': 'start_encounter', 'name': 'ambush'}"));
    scenario_run(scenario, 1);
}

static const struct list *spawns_of(const struct scenario *scenario)
{
    struct list *spawns = arena_take(test_arena(), sizeof *spawns);
    FOR_EACH (struct timed_command, timed, &scenario->commands)
        if (timed->command.type == COMMAND_SPAWN)
            list_push_in(test_arena(), spawns, timed);
    return spawns;
}

TEST(among_eight_clustered_players_a_spawn_keeps_its_distance_from_all)
{
    struct scenario *scenario = raided(RAID(""));
    for (int i = 1; i < 8; i++)
        scenario_add_player(scenario, 30 * cos(i), 30 * sin(i));
    raid(scenario);
    assert_at_least(scenario_count(scenario, "type=spawn"), 40);
    const struct list *spawns = spawns_of(scenario);
    FOR_EACH (const struct timed_command, timed, spawns)
        for (int i = 0; i < 8; i++)
            assert_at_least(vec_distance(timed->command.pos, scenario->players[i].pos) -
                                timed->command.radius_m,
                            24.5);
}

TEST(the_distance_still_holds_when_a_moving_player_has_gone_on)
{
    struct scenario *scenario = raided(RAID(""));
    scenario->players[0].velocity = (struct vec){-20, 0, 0}; /* backwards, into what is hidden */
    scenario->players[0].pos.y = 1000;
    scenario_run(scenario, 1);
    for (int i = 0; i < 10; i++)
        raid(scenario);
    assert_at_least(scenario_count(scenario, "type=spawn"), 50);
    const struct list *spawns = spawns_of(scenario);
    FOR_EACH (const struct timed_command, timed, spawns)
        for (int tenths = 0; tenths <= 20; tenths++)
            assert_at_least(vec_distance(timed->command.pos,
                                         (struct vec){-20 * timed->time_s - 2 * tenths, 1000, 0}),
                            24.9);
}

static void watch_all_round(struct scenario *scenario)
{
    scenario_add_player(scenario, 0, 0)->facing = (struct vec){0, 1, 0};
    scenario_add_player(scenario, 0, 0)->facing = (struct vec){-1, 0, 0};
    scenario_add_player(scenario, 0, 0)->facing = (struct vec){0, -1, 0};
}

TEST(with_every_place_watched_it_falls_back_to_a_visible_delivery_or_says_it_is_starved)
{
    struct scenario *scenario = raided(RAID(""));
    watch_all_round(scenario);
    raid(scenario);
    assert_int_equal(scenario_count(scenario, "type=spawn delivery=drop"), 24);

    scenario = raided(RAID(", 'delivery': 'offscreen'"));
    watch_all_round(scenario);
    raid(scenario);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 0);
    assert_contains(text_at(scenario_verdict(scenario, "ambient", "starved"), "message"),
                    "watched");
}

TEST(a_narrow_gap_in_the_view_is_found)
{
    struct scenario *scenario = raided(RAID(""));
    scenario_add_player(scenario, 0, 0)->facing = vec_around((struct vec){0}, 2.0, 1);
    scenario_add_player(scenario, 0, 0)->facing = vec_around((struct vec){0}, -2.0, 1);
    raid(scenario);
    assert_int_equal(scenario_count(scenario, "type=spawn delivery=offscreen"), 18);
}

static int arrivals_at(const struct scenario *scenario, double since_s, double x, double y)
{
    int count = 0;
    const struct list *spawns = spawns_of(scenario);
    FOR_EACH (const struct timed_command, timed, spawns)
        count +=
            timed->time_s > since_s && vec_within(timed->command.pos, (struct vec){x, y, 0}, 0.01);
    return count;
}

TEST(the_games_spawn_points_are_preferred_and_a_camped_one_gives_way_to_the_others)
{
    struct scenario *scenario = raided(RAID(""));
    scenario->frame_extra =
        "{'spawn_points': [{'pos': [-30, 0, 0], 'capacity': 6},"
        "{'pos': [-40, 0, 40], 'capacity': 6}, {'pos': [-40, 0, -40], 'capacity': 6},"
        "{'pos': [-5, 0, 0]}, {'pos': [-60, 0, 0], 'visible': true}]}";
    scenario_override(scenario, "{'action': 'start_encounter', 'name': 'ambush'}");
    scenario_run(scenario, 1);
    assert_int_equal(arrivals_at(scenario, -1, -30, 0) + arrivals_at(scenario, -1, -40, 40) +
                         arrivals_at(scenario, -1, -40, -40),
                     6);
    FOR_EACH (struct test_npc, npc, &scenario->npcs)
        npc->pos = (struct vec){-29, 0, 0};
    scenario_run(scenario, 1);
    raid(scenario);
    assert_int_equal(arrivals_at(scenario, 2, -30, 0), 0);
    assert_int_equal(arrivals_at(scenario, 2, -40, 40) + arrivals_at(scenario, 2, -40, -40), 6);
}

TEST(flying_over_ten_sites_makes_few_commands)
{
    const char *sites = "'docks': {}";
    for (int i = 1; i < 10; i++)
        sites =
            quoted("%s, 's%d': {'extends': 'docks', 'pos': [%d, 0, 0]}", sites, i, 600 + 300 * i);
    struct scenario *scenario =
        scenario_city(quoted("'spawners': {'flashpoint': {'sites': {%s}}}", sites));
    scenario->players[0].pos.z = 40;
    scenario->players[0].velocity.x = 200;
    scenario_run(scenario, 19);
    assert_int_equal(scenario_count(scenario, "spawner=flashpoint"), 0);
    assert_at_most((double)scenario->commands.count, 45);
}

TEST(circles_boxes_and_polygons_keep_spawns_out)
{
    struct scenario *scenario = raided(RAID(
        "") ", 'regions': {"
            "'pond': {'circle': {'center': [-50, 0, 0], 'radius_m': 25}, 'tags': ['no_spawn']},"
            "'park': {'box': {'min': [-100, 0, 20], 'max': [100, 0, 100]}, 'tags': ['no_spawn']},"
            "'yard': {'polygon': [[0, 0, 0], [-100, 0, -100], [100, 0, -100]], 'tags': "
            "['no_spawn']}}");
    for (int i = 0; i < 5; i++)
        raid(scenario);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 30);
    const struct list *spawns = spawns_of(scenario);
    FOR_EACH (const struct timed_command, timed, spawns) {
        struct vec pos = timed->command.pos;
        assert_false(vec_within(pos, (struct vec){-50, 0, 0}, 25) || pos.y > 20 ||
                     pos.y < -fabs(pos.x));
    }
}

TEST(units_and_the_up_axis_are_the_games)
{
    struct scenario *scenario =
        raided(RAID("") ", 'space': {'up_axis': 'z', 'units_per_meter': 100}");
    scenario->players[0].pos = (struct vec){300, 0, 7};
    scenario_override(scenario, "{'action': 'start_encounter', 'name': 'ambush'}");
    scenario_run(scenario, 0);
    json_t *spawn = json_at(scenario->reply, "commands.0");
    assert_near(number_at(spawn, "pos.z"), 700, 0.001);
    assert_between(hypot(number_at(spawn, "pos.x") - 30000, number_at(spawn, "pos.y")), 2500, 7000);
    assert_near(number_at(spawn, "radius"), 500, 0.001);
}

/* The share of spawns within 10 m of the line along which the player has come. */
static double share_on_path(const char *tags)
{
    struct scenario *scenario =
        raided(RAID("") ", 'placement': {'squad_size': 1, 'memory': {'places': 16}}");
    scenario_override(scenario, "{'action': 'suspend', 'duration_s': 9999}");
    scenario->players[0].extra = tags;
    scenario->players[0].velocity.x = 5;
    scenario_run(scenario, 60);
    scenario->players[0].velocity.x = 0;
    scenario->players[0].extra = NULL;
    scenario->fps = 1;
    for (int i = 0; i < 10; i++) {
        raid(scenario);
        scenario_run(scenario, 1);
        scenario->npcs.count = 0;
        scenario_run(scenario, 60);
    }
    assert_at_most((double)scenario->session->world->scene.places.walked.count, 16);
    double on_path = 0;
    const struct list *spawns = spawns_of(scenario);
    FOR_EACH (const struct timed_command, timed, spawns)
        on_path += fabs(timed->command.pos.y) <= 10;
    return on_path / scenario_count(scenario, "type=spawn");
}

TEST(ground_that_players_have_walked_is_preferred_within_a_bound)
{
    assert_at_least(share_on_path(NULL), 0.5);
    assert_at_most(share_on_path("{'tags': ['airborne']}"), 0.25);
}

#define BY_SPEED \
    RAID(", 'delivery': {'reasoner': 'priority', 'options': ['intercept', 'offscreen']}") \
    ", 'deliveries': {'intercept': {'kind': 'drop', 'lead_s': 4, 'distance_m': [10, 25]," \
    "'when': [{'any': [{'input': 'speed_mps', 'min': 15}, {'input': 'tag', 'name': " \
    "'airborne'}]}]}}"

TEST(a_fast_player_is_met_ahead_by_another_delivery)
{
    struct scenario *scenario = raided(BY_SPEED);
    raid(scenario);
    assert_int_equal(scenario_count(scenario, "type=spawn delivery=offscreen"), 6);
    scenario->players[0].velocity.x = 30;
    scenario_run(scenario, 1);
    raid(scenario);
    assert_int_equal(scenario_count(scenario, "type=spawn delivery=intercept"), 6);
    const struct command *last = &scenario_last(scenario, "type=spawn")->command;
    assert_string_equal(last->delivery_kind, "drop");
    assert_between(last->pos.x - scenario->players[0].pos.x, 65, 145);
}

TEST(a_portal_emits_within_the_budget_until_it_is_killed)
{
    struct scenario *scenario =
        raided(RAID(", 'delivery': 'rift'") ", 'archetypes': {'gate': {'extends': 'thug'}},"
                                            "'deliveries': {'rift': {'kind': 'portal', 'portal': "
                                            "'gate', 'emit_every_s': 1}}");
    scenario_override(scenario, "{'action': 'set_phase', 'phase': 'calm', 'duration_s': 500}");
    raid(scenario);
    scenario_run(scenario, 20);
    assert_int_equal(scenario_alive(scenario, "gate"), 1);
    assert_int_equal(scenario_alive(scenario, "thug"), 5);
    assert_true(vec_within(scenario_last(scenario, "archetype=thug")->command.pos,
                           scenario_last(scenario, "archetype=gate delivery=rift")->command.pos,
                           4));
    scenario_kill_some(scenario, "thug", 3);
    scenario_run(scenario, 5);
    assert_int_equal(scenario_count(scenario, "archetype=thug"), 8);
    scenario_kill_some(scenario, NULL, 99);
    scenario_run(scenario, 20);
    assert_int_equal(scenario_count(scenario, "archetype=thug"), 8);
}

TEST(a_transform_turns_those_who_are_there_and_then_falls_back)
{
    struct scenario *scenario =
        raided(RAID(", 'delivery': {'reasoner': 'priority', 'options': ['turn', "
                    "'offscreen']}") ", 'deliveries': {'turn': {'kind': "
                                     "'transform', 'from': ['civilian']}}");
    scenario_add_npc(scenario, "civilian", 10, 0);
    scenario_add_npc(scenario, "civilian", 20, 0);
    scenario_add_npc(scenario, "civilian", 15, 0)->extra = "{'tags': ['scripted']}";
    raid(scenario);
    assert_int_equal(scenario_count(scenario, "type=transform archetype=thug player=p0"), 2);
    assert_int_equal(scenario_count(scenario, "type=spawn"), 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(among_eight_clustered_players_a_spawn_keeps_its_distance_from_all),
        cmocka_unit_test(the_distance_still_holds_when_a_moving_player_has_gone_on),
        cmocka_unit_test(
            with_every_place_watched_it_falls_back_to_a_visible_delivery_or_says_it_is_starved),
        cmocka_unit_test(a_narrow_gap_in_the_view_is_found),
        cmocka_unit_test(
            the_games_spawn_points_are_preferred_and_a_camped_one_gives_way_to_the_others),
        cmocka_unit_test(flying_over_ten_sites_makes_few_commands),
        cmocka_unit_test(circles_boxes_and_polygons_keep_spawns_out),
        cmocka_unit_test(units_and_the_up_axis_are_the_games),
        cmocka_unit_test(ground_that_players_have_walked_is_preferred_within_a_bound),
        cmocka_unit_test(a_fast_player_is_met_ahead_by_another_delivery),
        cmocka_unit_test(a_portal_emits_within_the_budget_until_it_is_killed),
        cmocka_unit_test(a_transform_turns_those_who_are_there_and_then_falls_back),
    };
    return cmocka_run_group_tests_name("placement", tests, NULL, NULL);
}
