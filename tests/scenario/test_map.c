/* The map's graph: distance along it, doors, islands, influence, objectives and roads. */
#include "director/space/influence.h"
#include "tests/support/scenario.h"

#define RAID(keys) \
    "'learning': {'enabled': false}, 'pacing': {'threat': 6}, 'spawners': {'ambient': " \
    "{'populations': null, 'encounters': {'ambush': {'roster': ['thug']" keys "}}}}, "

/* The player stands in the hall. The vault is next to it, but is reached only the long way. */
#define HOUSE \
    "{'areas': {'hall': {'pos': [0, 0, 0], 'radius_m': 15}, 'north': {'pos': [0, 0, 45], " \
    "'radius_m': 15}," \
    "'south': {'pos': [0, 0, -45], 'radius_m': 15}, 'vault': {'pos': [-35, 0, 0], 'radius_m': " \
    "15}," \
    "'island': {'pos': [-45, 0, 40], 'radius_m': 15}}," \
    "'links': [{'from': 'hall', 'to': 'north', 'door': 'gate'}, {'from': 'hall', 'to': 'south'}," \
    "{'from': 'south', 'to': 'vault', 'length_m': 80}], 'objectives': {'exit': {'pos': [0, 0, " \
    "55]}}}"

static const struct vec north = {0, 45, 0}, south = {0, -45, 0};

static int raid_and_count_near(struct scenario *scenario, struct vec center)
{
    scenario_kill_some(scenario, "thug", 999);
    scenario_override(scenario, "{'action': 'start_encounter', 'name': 'ambush'}");
    scenario_run(scenario, 1);
    assert_int_equal(scenario_alive(scenario, "thug"), 6);
    int count = 0;
    FOR_EACH (const struct test_npc, npc, &scenario->npcs) {
        assert_true(vec_within(npc->pos, north, 15) || vec_within(npc->pos, south, 15));
        count += vec_within(npc->pos, center, 15);
    }
    return count;
}

static double threat_from(const char *over, struct vec pos)
{
    struct scenario *scenario = scenario_only("", over);
    scenario_add_npc(scenario, "brute", pos.x, pos.y)->state = "alert";
    scenario_run(scenario, 0);
    return scenario_meter(scenario, "threat");
}

TEST(threat_goes_by_distance_along_the_graph)
{
    struct vec vault = {-35, 0, 0};
    assert_between(threat_from("'map': " HOUSE, vault), 0.001, threat_from("", vault) / 10);
    assert_near(threat_from("'map': " HOUSE, north), threat_from("", north), 1e-6);
    assert_true(threat_from("'map': " HOUSE, (struct vec){-45, 40, 0}) == 0);
}

TEST(islands_and_what_lies_behind_a_closed_door_are_never_used)
{
    struct scenario *scenario = scenario_only("ambient", RAID("") "'map': " HOUSE);
    int in_north = 0;
    for (int i = 0; i < 6; i++)
        in_north += raid_and_count_near(scenario, north);
    assert_between(in_north, 1, 35);
    scenario_event(scenario, "{'type': 'door', 'name': 'gate', 'open': false}");
    for (int i = 0; i < 4; i++)
        assert_int_equal(raid_and_count_near(scenario, north), 0);
}

TEST(a_world_can_be_given_a_map_of_its_own)
{
    struct scenario *scenario = scenario_only("ambient", RAID("") "'map': {}");
    struct fault fault = {0};
    assert_false(session_set_map(
        scenario->session,
        kept(json_loads(quoted("{'links': [{'from': 'a', 'to': 'b'}]}"), 0, NULL)), &fault));
    assert_contains(fault.message, "map.links[0].from");
    assert_true(session_set_map(scenario->session, kept(json_loads(quoted(HOUSE), 0, NULL)),
                                &(struct fault){0}));
    raid_and_count_near(scenario, north);
}

TEST(spawns_can_prefer_the_way_to_an_objective)
{
    struct scenario *scenario = scenario_only(
        "ambient", RAID(", 'prefer': [{'input': 'toward_objective', 'min': 0.7}]") "'map': " HOUSE);
    assert_int_equal(raid_and_count_near(scenario, north), 6);
}

static struct influence influence_in(const struct scenario *scenario, struct vec pos)
{
    struct location location = nav_locate(&scenario->session->world->scene.graph, pos, NULL);
    return influence_at(&scenario->session->world->scene.influences, &location);
}

TEST(danger_spreads_along_links_stops_at_closed_doors_and_fades)
{
    struct scenario *scenario = scenario_only("", "'map': " HOUSE);
    scenario_event(scenario, "{'type': 'door', 'name': 'gate'}");
    scenario_event(scenario, "{'type': 'player_died', 'player': 'p0'}");
    scenario_run(scenario, 2);
    assert_at_least(influence_in(scenario, (struct vec){0}).danger, 0.9);
    assert_between(influence_in(scenario, south).danger, 0.4, 0.7);
    assert_between(influence_in(scenario, (struct vec){-35, 0, 0}).danger, 0.1, 0.3);
    assert_true(influence_in(scenario, north).danger == 0);
    scenario_run(scenario, 300);
    assert_at_most(influence_in(scenario, south).danger, 0.01);
}

TEST(spawns_can_prefer_where_the_player_is_heading)
{
    struct scenario *scenario = scenario_only(
        "ambient", RAID(", 'prefer': [{'input': 'heading', 'min': 0.9}]") "'map': " HOUSE);
    scenario->players[0].velocity.y = -2;
    scenario_run(scenario, 1);
    assert_int_equal(raid_and_count_near(scenario, south), 6);
}

#define ROADS(lanes) \
    "'map': {'areas': {'a': {'pos': [-100, 0, 500]}, 'b': {'pos': [150, 0, 500]}, 'c': {'pos': " \
    "[900, 0, 500]}," \
    "'side': {'pos': [150, 0, 900]}}, 'links': [{'from': 'a', 'to': 'b', 'lanes': 2}," \
    "{'from': 'b', 'to': 'side', 'lanes': 1}, {'from': 'b', 'to': 'c', 'lanes': " #lanes "}]}"

TEST(a_roadblock_goes_ahead_of_a_moving_player_and_fits_the_lanes)
{
    const char *const maps[] = {ROADS(3), ROADS(5)};
    for (int i = 0; i < 2; i++) {
        struct scenario *scenario = scenario_only(
            "notoriety",
            quoted("%s, 'spawners': {'notoriety': {'roadblocks': {'roster': ['swat']}}}", maps[i]));
        struct test_player *player = &scenario->players[0];
        player->pos = (struct vec){50, 500, 0};
        player->velocity.x = 25;
        scenario_crime(scenario, "assault");
        RUN_UNTIL(scenario, 5, scenario_alive(scenario, "swat") > 0);
        int lanes = 3 + 2 * i;
        assert_int_equal(scenario_alive(scenario, "swat"), lanes);
        FOR_EACH (const struct test_npc, npc, &scenario->npcs) {
            assert_near(npc->pos.x - player->pos.x, 125, 1);
            assert_near(npc->pos.y, 500 + 3.5 * ((double)npc_index - (lanes - 1) / 2.0), 0.01);
        }
        scenario_run(scenario, 1);
        assert_int_equal(scenario_count(scenario, "type=order name=hold"), lanes);
    }
}

TEST(a_drive_in_keeps_to_the_road)
{
    struct scenario *scenario = scenario_only("ambient", RAID(", 'delivery': 'drive_in'") ROADS(3));
    scenario->players[0].pos = (struct vec){0, 490, 0};
    scenario_override(scenario, "{'action': 'start_encounter', 'name': 'ambush'}");
    scenario_run(scenario, 1);
    assert_int_equal(scenario_count(scenario, "type=spawn delivery=drive_in"), 6);
    FOR_EACH (const struct test_npc, npc, &scenario->npcs)
        assert_near(npc->pos.y, 500, 0.01);
}

static int area_by_scan(const struct map *map, struct vec pos)
{
    int nearest = 0;
    double nearest_m = INFINITY;
    FOR_EACH (const struct map_area, area, &map->areas) {
        double edge_m = vec_distance(pos, area->pos) - area->radius_m;
        nearest = edge_m < nearest_m ? (int)area_index : nearest;
        nearest_m = lesser(nearest_m, edge_m);
    }
    return nearest;
}

TEST(a_position_belongs_to_the_area_whose_edge_is_nearest_wherever_it_was_before)
{
    struct rng rng = {7};
    const char *areas = "'a': {'pos': [0, 0, 0]}";
    for (int i = 0; i < 60; i++)
        areas = quoted("%s, 'a%d': {'pos': [%d, %d, %d], 'radius_m': %d}", areas, i,
                       50 * (int)rng_below(&rng, 9), 10 * (int)rng_below(&rng, 3),
                       50 * (int)rng_below(&rng, 9), 20 * (int)rng_below(&rng, 4));
    const struct map *map =
        &config_of(quoted("{'extends': 'city', 'map': {'areas': {%s}}}", areas))->rules.map;
    struct nav_graph graph = {0};
    struct location location = {0};
    nav_graph_build(&graph, map, &(struct list){0});
    for (int i = 0; i < 2000; i++) {
        struct vec pos = {25.0 * (double)rng_below(&rng, 48) - 600,
                          25.0 * (double)rng_below(&rng, 48) - 600, rng_between(&rng, 0, 30)};
        nav_relocate(&graph, &location, pos, NULL);
        assert_int_equal(location.node - 1, area_by_scan(map, pos));
    }
    nav_graph_free(&graph);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_position_belongs_to_the_area_whose_edge_is_nearest_wherever_it_was_before),
        cmocka_unit_test(threat_goes_by_distance_along_the_graph),
        cmocka_unit_test(islands_and_what_lies_behind_a_closed_door_are_never_used),
        cmocka_unit_test(a_world_can_be_given_a_map_of_its_own),
        cmocka_unit_test(spawns_can_prefer_the_way_to_an_objective),
        cmocka_unit_test(danger_spreads_along_links_stops_at_closed_doors_and_fades),
        cmocka_unit_test(spawns_can_prefer_where_the_player_is_heading),
        cmocka_unit_test(a_roadblock_goes_ahead_of_a_moving_player_and_fits_the_lanes),
        cmocka_unit_test(a_drive_in_keeps_to_the_road),
    };
    return cmocka_run_group_tests_name("map", tests, NULL, NULL);
}
