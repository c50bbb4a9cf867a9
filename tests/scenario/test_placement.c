/* Where spawns go, and how they arrive. The stage audits distance, view and no_spawn on each. */
#include "tests/support/stage.h"

#define RAID(keys) \
    "'learning': {'enabled': false}, 'pacing': {'threat': 6}, 'spawners': {'ambient': " \
    "{'populations': null, 'encounters': {'ambush': {'roster': ['thug']" keys "}}}}"

static struct stage *raided(const char *over)
{
    return stage_only("ambient", over);
}

static void raid(struct stage *stage)
{
    stage_kill_some(stage, "thug", 999);
    assert_null(stage_override(stage, "{'action': 'start_encounter', 'name': 'ambush'}"));
    stage_run(stage, 1);
}

static const struct list *spawns_of(const struct stage *stage)
{
    struct list *spawns = arena_take(test_arena(), sizeof *spawns);
    FOR_EACH (struct cued, cued, &stage->commands)
        if (cued->command.type == COMMAND_SPAWN)
            list_push_in(test_arena(), spawns, cued);
    return spawns;
}

TEST(among_eight_clustered_players_a_spawn_keeps_its_distance_from_all)
{
    struct stage *stage = raided(RAID(""));
    for (int i = 1; i < 8; i++)
        stage_add_player(stage, 30 * cos(i), 30 * sin(i));
    raid(stage);
    assert_at_least(stage_count(stage, "type=spawn"), 40);
    const struct list *spawns = spawns_of(stage);
    FOR_EACH (const struct cued, cued, spawns)
        for (int i = 0; i < 8; i++)
            assert_at_least(vec_distance(cued->command.pos, stage->players[i].pos) -
                                cued->command.radius_m,
                            24.5);
}

TEST(the_distance_still_holds_when_a_moving_player_has_gone_on)
{
    struct stage *stage = raided(RAID(""));
    stage->players[0].velocity = (struct vec){-20, 0, 0}; /* backwards, into what is hidden */
    stage->players[0].pos.y = 1000;
    stage_run(stage, 1);
    for (int i = 0; i < 10; i++)
        raid(stage);
    assert_at_least(stage_count(stage, "type=spawn"), 50);
    const struct list *spawns = spawns_of(stage);
    FOR_EACH (const struct cued, cued, spawns)
        for (int tenths = 0; tenths <= 20; tenths++)
            assert_at_least(vec_distance(cued->command.pos,
                                         (struct vec){-20 * cued->time_s - 2 * tenths, 1000, 0}),
                            24.9);
}

static void watch_all_round(struct stage *stage)
{
    stage_add_player(stage, 0, 0)->facing = (struct vec){0, 1, 0};
    stage_add_player(stage, 0, 0)->facing = (struct vec){-1, 0, 0};
    stage_add_player(stage, 0, 0)->facing = (struct vec){0, -1, 0};
}

TEST(with_every_place_watched_it_falls_back_to_a_visible_delivery_or_says_it_is_starved)
{
    struct stage *stage = raided(RAID(""));
    watch_all_round(stage);
    raid(stage);
    assert_int_equal(stage_count(stage, "type=spawn delivery=drop"), 24);

    stage = raided(RAID(", 'delivery': 'offscreen'"));
    watch_all_round(stage);
    raid(stage);
    assert_int_equal(stage_count(stage, "type=spawn"), 0);
    assert_contains(text_at(stage_verdict(stage, "ambient", "starved"), "message"), "watched");
}

TEST(a_narrow_gap_in_the_view_is_found)
{
    struct stage *stage = raided(RAID(""));
    stage_add_player(stage, 0, 0)->facing = vec_around((struct vec){0}, 2.0, 1);
    stage_add_player(stage, 0, 0)->facing = vec_around((struct vec){0}, -2.0, 1);
    raid(stage);
    assert_int_equal(stage_count(stage, "type=spawn delivery=offscreen"), 18);
}

static int arrivals_at(const struct stage *stage, double since_s, double x, double y)
{
    int count = 0;
    const struct list *spawns = spawns_of(stage);
    FOR_EACH (const struct cued, cued, spawns)
        count +=
            cued->time_s > since_s && vec_within(cued->command.pos, (struct vec){x, y, 0}, 0.01);
    return count;
}

TEST(the_games_spawn_points_are_preferred_and_a_camped_one_gives_way_to_the_others)
{
    struct stage *stage = raided(RAID(""));
    stage->frame_extra =
        "{'spawn_points': [{'pos': [-30, 0, 0]}, {'pos': [-40, 0, 40]}, {'pos': [-40, 0, -40]},"
        "{'pos': [-5, 0, 0]}, {'pos': [-60, 0, 0], 'visible': true}]}";
    stage_override(stage, "{'action': 'start_encounter', 'name': 'ambush'}");
    stage_run(stage, 1);
    assert_int_equal(arrivals_at(stage, -1, -30, 0) + arrivals_at(stage, -1, -40, 40) +
                         arrivals_at(stage, -1, -40, -40),
                     6);
    FOR_EACH (struct extra, npc, &stage->npcs)
        npc->pos = (struct vec){-29, 0, 0};
    stage_run(stage, 1);
    raid(stage);
    assert_int_equal(arrivals_at(stage, 2, -30, 0), 0);
    assert_int_equal(arrivals_at(stage, 2, -40, 40) + arrivals_at(stage, 2, -40, -40), 6);
}

TEST(flying_over_ten_sites_makes_few_commands)
{
    const char *sites = "'docks': {}";
    for (int i = 1; i < 10; i++)
        sites =
            quoted("%s, 's%d': {'extends': 'docks', 'pos': [%d, 0, 0]}", sites, i, 600 + 300 * i);
    struct stage *stage = stage_city(quoted("'spawners': {'flashpoint': {'sites': {%s}}}", sites));
    stage->players[0].pos.z = 40;
    stage->players[0].velocity.x = 200;
    stage_run(stage, 19);
    assert_int_equal(stage_count(stage, "spawner=flashpoint"), 0);
    assert_at_most((double)stage->commands.count, 45);
}

TEST(circles_boxes_and_polygons_keep_spawns_out)
{
    struct stage *stage = raided(RAID(
        "") ", 'regions': {"
            "'pond': {'circle': {'center': [-50, 0, 0], 'radius_m': 25}, 'tags': ['no_spawn']},"
            "'park': {'box': {'min': [-100, 0, 20], 'max': [100, 0, 100]}, 'tags': ['no_spawn']},"
            "'yard': {'polygon': [[0, 0, 0], [-100, 0, -100], [100, 0, -100]], 'tags': "
            "['no_spawn']}}");
    for (int i = 0; i < 5; i++)
        raid(stage);
    assert_int_equal(stage_count(stage, "type=spawn"), 30);
    const struct list *spawns = spawns_of(stage);
    FOR_EACH (const struct cued, cued, spawns) {
        struct vec pos = cued->command.pos;
        assert_false(vec_within(pos, (struct vec){-50, 0, 0}, 25) || pos.y > 20 ||
                     pos.y < -fabs(pos.x));
    }
}

TEST(units_and_the_up_axis_are_the_games)
{
    struct stage *stage = raided(RAID("") ", 'space': {'up_axis': 'z', 'units_per_meter': 100}");
    stage->players[0].pos = (struct vec){300, 0, 7};
    stage_override(stage, "{'action': 'start_encounter', 'name': 'ambush'}");
    stage_run(stage, 0);
    json_t *spawn = json_at(stage->reply, "commands.0");
    assert_near(number_at(spawn, "pos.z"), 700, 0.001);
    assert_between(hypot(number_at(spawn, "pos.x") - 30000, number_at(spawn, "pos.y")), 2500, 7000);
    assert_near(number_at(spawn, "radius"), 500, 0.001);
}

/* The share of spawns within 10 m of the line along which the player has come. */
static double share_on_path(const char *tags)
{
    struct stage *stage =
        raided(RAID("") ", 'placement': {'squad_size': 1, 'memory': {'places': 16}}");
    stage_override(stage, "{'action': 'suspend', 'duration_s': 9999}");
    stage->players[0].extra = tags;
    stage->players[0].velocity.x = 5;
    stage_run(stage, 60);
    stage->players[0].velocity.x = 0;
    stage->fps = 1;
    for (int i = 0; i < 10; i++) {
        raid(stage);
        stage_run(stage, 1);
        stage->npcs.count = 0;
        stage_run(stage, 60);
    }
    assert_at_most((double)stage->game->world->scene.places.walked.count, 16);
    double on_path = 0;
    const struct list *spawns = spawns_of(stage);
    FOR_EACH (const struct cued, cued, spawns)
        on_path += fabs(cued->command.pos.y) <= 10;
    return on_path / stage_count(stage, "type=spawn");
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
    struct stage *stage = raided(BY_SPEED);
    raid(stage);
    assert_int_equal(stage_count(stage, "type=spawn delivery=offscreen"), 6);
    stage->players[0].velocity.x = 30;
    stage_run(stage, 1);
    raid(stage);
    assert_int_equal(stage_count(stage, "type=spawn delivery=intercept"), 6);
    const struct command *last = &stage_last(stage, "type=spawn")->command;
    assert_string_equal(last->delivery_kind, "drop");
    assert_between(last->pos.x - stage->players[0].pos.x, 65, 145);
}

TEST(a_portal_emits_within_the_budget_until_it_is_killed)
{
    struct stage *stage =
        raided(RAID(", 'delivery': 'rift'") ", 'archetypes': {'gate': {'extends': 'thug'}},"
                                            "'deliveries': {'rift': {'kind': 'portal', 'portal': "
                                            "'gate', 'emit_every_s': 1}}");
    stage_override(stage, "{'action': 'set_phase', 'phase': 'calm', 'duration_s': 500}");
    raid(stage);
    stage_run(stage, 20);
    assert_int_equal(stage_alive(stage, "gate"), 1);
    assert_int_equal(stage_alive(stage, "thug"), 5);
    assert_true(vec_within(stage_last(stage, "archetype=thug")->command.pos,
                           stage_last(stage, "archetype=gate delivery=rift")->command.pos, 4));
    stage_kill_some(stage, "thug", 3);
    stage_run(stage, 5);
    assert_int_equal(stage_count(stage, "archetype=thug"), 8);
    stage_kill_some(stage, NULL, 99);
    stage_run(stage, 20);
    assert_int_equal(stage_count(stage, "archetype=thug"), 8);
}

TEST(a_transform_turns_those_who_are_there_and_then_falls_back)
{
    struct stage *stage = raided(RAID(", 'delivery': {'reasoner': 'priority', 'options': ['turn', "
                                      "'offscreen']}") ", 'deliveries': {'turn': {'kind': "
                                                       "'transform', 'from': ['civilian']}}");
    stage_add_npc(stage, "civilian", 10, 0);
    stage_add_npc(stage, "civilian", 20, 0);
    stage_add_npc(stage, "civilian", 15, 0)->extra = "{'tags': ['scripted']}";
    raid(stage);
    assert_int_equal(stage_count(stage, "type=transform archetype=thug player=p0"), 2);
    assert_int_equal(stage_count(stage, "type=spawn"), 4);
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
