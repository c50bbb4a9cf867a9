/* The simulated game on a level, checked against geometry that is not the mesh's. */
#include "config/map_mesh.h"
#include "sim/games.h"
#include "sim/level/town.h"
#include "sim/sim.h"
#include "sim/wire.h"
#include "tests/support/level.h"
#include "tests/support/scenario.h"

static const double STEP_S = 0.1;

/* The players start in the north-west corner. The east room is an island. */
static const struct tiled_level hairpin = {
    (const char *const[]){"........#..", "#######.#..", "........#..", NULL}, 4};
static const struct vec BEHIND_THE_WALL = {2, 10, 0}, IN_THE_WALL = {2, 6, 0}, ISLAND = {38, 6, 0};

static struct mesh *mesh;
static struct map_mesh town;
static struct sim_level *level;
static struct game_params *params;
static struct sim *sim;

static int end_game(void **state)
{
    (void)state;
    if (sim)
        sim_free(sim);
    game_params_free(params);
    sim_level_free(level);
    mesh_free(mesh);
    map_mesh_release(&town);
    sim = NULL;
    params = NULL;
    level = NULL;
    mesh = NULL;
    return 0;
}

/* Takes the mesh. NULL stands for the town. */
static void begin_game(struct mesh *ground, const char *style, const char *keys)
{
    end_game(NULL);
    const struct config *config =
        config_of(quoted("{'resources': {'health': {'kind': 'defensive', 'max': 100}},"
                         " 'factions': {'gang': {'stance': 'hostile'}},"
                         " 'archetypes': {'thug': {'faction': 'gang', 'threat': 1}},"
                         " 'items': {'medkit': {'restores': {'health': 40}}}, %s}",
                         keys ? keys : "'version': 1"));
    mesh = ground;
    if (!mesh) {
        town.shape = town_shape(&config->rules.units);
        town.mesh = mesh_shape_build(town.shape, &config->rules.units, TOWN_STEP_M,
                                     &(struct mesh_fault){0});
    }
    level = sim_level_new(mesh ? mesh : town.mesh, &config->rules.map);
    params = game_params_load("no-regen", &(struct problems){0});
    sim = sim_new(&(struct sim_setup){.config = config,
                                      .params = params,
                                      .level = level,
                                      .tells = TELLS_POINTS,
                                      .skills = {entry_find(&params->skills, "average")},
                                      .players = 1,
                                      .style = entry_find(&params->styles, style),
                                      .difficulty = 1});
}

static void begin_standing_in_the_hairpin(void)
{
    begin_game(level_mesh(&hairpin), "explorer", NULL);
    params->player.walk_mps = 0;
    sim_player_start(sim, &sim->players[0], (struct vec){2, 2, 0});
}

/* NULL if the spawn failed. `player` may be empty. */
static struct sim_npc *spawn_thug(struct vec pos, double radius_m, const char *player)
{
    struct command command = {
        .type = COMMAND_SPAWN, .archetype = "thug", .pos = pos, .radius_m = radius_m};
    TEXT_FORMAT(command.npc, "n%d", sim->arrivals.asked);
    TEXT_SET(command.player, player);
    sim_carry_out(sim, &command);
    return sim_npc_named(sim, command.npc);
}

static void place_medkit(struct vec pos)
{
    sim_carry_out(sim, &(struct command){
                           .type = COMMAND_PLACE_ITEM, .item = "i1", .name = "medkit", .pos = pos});
}

static struct vec any_floor(struct rng *rng)
{
    int patch = level->home_patches.items[rng_below(rng, level->home_patches.count)];
    return mesh_point_in(level->mesh, patch, rng, &(int){0});
}

/* Bodies may brush along the very face of a wall, so each check tries four points a hair apart. */
static struct vec beside(struct vec pos, int corner)
{
    return vec_around(pos, (corner + 0.5) * TURN_RADIANS / 4, 1e-4);
}

static int clear_lines(const struct tiled_level *tiles, struct vec from, struct vec to)
{
    int clear = 0;
    for (int i = 0; i < 4; i++)
        clear += level_is_clear(tiles, beside(from, i), beside(to, i));
    return clear;
}

static void assert_walked(const struct tiled_level *tiles, struct vec from, struct vec to)
{
    double walk_m = clear_lines(tiles, from, to) ? vec_distance(from, to) : INFINITY;
    for (int i = 0; i < 4 && isinf(walk_m); i++)
        walk_m = level_walk_m(tiles, beside(from, i), beside(to, i));
    assert_at_most(walk_m, params->player.run_mps * STEP_S + 0.01);
}

/* One step of a game with one NPC. NPCs move and shoot before the players do. */
static void check_step(const struct tiled_level *tiles, int *shots)
{
    const struct sim_player *player = &sim->players[0];
    struct sim_player was = *player;
    struct sim_npc npc_was = *(const struct sim_npc *)sim->npcs.items[0];
    sim_advance(sim, STEP_S);
    if (!was.dead)
        assert_walked(tiles, was.pos, player->pos);
    if (!sim->npcs.count)
        return;
    const struct sim_npc *npc = sim->npcs.items[0];
    assert_walked(tiles, npc_was.pos, npc->pos);
    if (player->facts.lost > 0 || npc->health < npc_was.health) {
        assert_true(clear_lines(tiles, was.pos, npc->pos));
        ++*shots;
    }
    struct frame frame;
    sim_frame(sim, &frame);
    bool ahead = vec_dot(player->facing, vec_unit(vec_sub(npc->pos, player->pos))) >= 0.5;
    int clear = !player->dead && ahead ? clear_lines(tiles, player->pos, npc->pos) : 0;
    assert_true(((const struct npc_report *)frame.npcs.items[0])->visible ? clear > 0 : clear < 4);
}

TEST(nobody_walks_sees_or_shoots_through_a_wall)
{
    struct rng rng = {1};
    for (int game = 0; game < 4; game++) {
        struct tiled_level tiles = level_by_chance(14, 4, 0.25, &rng);
        begin_game(level_mesh(&tiles), game % 2 ? "runner" : "explorer", NULL);
        params->player.regen_share_per_s = 0.001; /* so that the runner retreats */
        int shots = 0;
        while (sim->time_s < 300) {
            if (!sim->npcs.count)
                assert_non_null(spawn_thug(any_floor(&rng), 0, "p1"));
            check_step(&tiles, &shots);
        }
        assert_at_least(shots, 100);
        assert_at_least(sim->arrivals.reached, 5);
    }
}

TEST(walkers_arrive_by_nearly_the_shortest_way)
{
    struct rng rng = {2};
    struct tiled_level tiles = level_by_chance(16, 3, 0.3, &rng);
    begin_game(level_mesh(&tiles), "explorer", NULL);
    double all_m = 0;
    double shortest_m = 0;
    for (int i = 0; i < 40; i++) {
        struct vec pos = any_floor(&rng);
        struct vec goal = any_floor(&rng);
        struct walker walker = {0};
        double route_m = sim_walk_m(sim, pos, goal);
        shortest_m += level_walk_m(&tiles, pos, goal);
        all_m += route_m;
        for (int steps = 0; !sim_walk(sim, &walker, &pos, goal, 0.5, 0); steps++)
            assert_at_most(steps * 0.5, route_m * 1.1);
        assert_near(vec_distance(pos, goal), 0, 1e-6);
    }
    assert_at_least(all_m, shortest_m);
    assert_at_most(all_m, shortest_m * 1.1);
}

TEST(an_enemy_behind_a_wall_notices_nobody_and_comes_round_it_when_sent)
{
    begin_standing_in_the_hairpin();
    const struct sim_npc *idle = spawn_thug(BEHIND_THE_WALL, 0, "");
    sim_advance(sim, 20);
    assert_int_equal(idle->alertness, NPC_IDLE);

    spawn_thug(BEHIND_THE_WALL, 0, "p1");
    assert_near(arrivals_median_walk_m(&sim->arrivals), 57, 2);
    sim_advance(sim, 6);
    assert_int_equal(sim->arrivals.reached, 0);
    sim_advance(sim, 2);
    assert_near(arrivals_reached_share(&sim->arrivals), 1, 0);
}

TEST(spawns_and_items_need_ground_within_their_radius)
{
    begin_standing_in_the_hairpin();
    assert_null(spawn_thug(IN_THE_WALL, 1.5, "p1"));
    place_medkit(IN_THE_WALL);
    struct frame frame;
    sim_frame(sim, &frame);
    json_t *json = kept(wire_write_frame(sim->rules, &frame));
    assert_string_equal(text_at(json, "events.0.type"), "spawn_failed");
    assert_string_equal(text_at(json, "events.0.npc"), "n0");
    assert_string_equal(text_at(json, "events.1.item"), "i1");
    assert_int_equal(frame.npcs.count + frame.items.count, 0);

    for (int i = 0; i < 9; i++) {
        struct vec pos = spawn_thug(IN_THE_WALL, 3, "p1")->pos;
        assert_true(level_is_clear(&hairpin, pos, (struct vec){2, 2, 0}) ||
                    level_is_clear(&hairpin, pos, BEHIND_THE_WALL));
        assert_at_most(vec_distance(pos, IN_THE_WALL), 3.1);
    }
    assert_near(arrivals_rejected_share(&sim->arrivals), 0.1, 1e-9);
}

TEST(an_enemy_on_an_island_never_arrives)
{
    begin_game(level_mesh(&hairpin), "explorer", NULL);
    const struct sim_npc *npc = spawn_thug(ISLAND, 0, "p1");
    sim_advance(sim, 300);
    assert_at_least(npc->pos.x, 36);
    assert_near(npc->health, npc->body.health, 0);
    assert_near(sim_player_defenses(sim, &sim->players[0]), 1, 0);
    assert_int_equal(sim->arrivals.sent, 1);
    assert_int_equal(sim->arrivals.reached, 0);
}

TEST(a_link_joins_an_island_but_opens_no_wall_within_one_and_its_door_is_reported_open)
{
    begin_game(level_mesh(&hairpin), "explorer",
               "'map': {'areas': {'start': {'pos': [2, 0, 2]}, 'bend': {'pos': [30, 0, 2]}, 'end': "
               "{'pos': [2, 0, 10]}, 'island': {'pos': [38, 0, 2]}},"
               " 'links': [{'from': 'start', 'to': 'end'}, {'from': 'bend', 'to': 'island', "
               "'length_m': 45, 'door': 'hatch'}],"
               " 'closed_doors': ['hatch']}");
    const struct event *door = sim->events.items[0];
    assert_true(door->type == EVENT_DOOR && door->open);
    struct vec start = {2, 2, 0};
    assert_near(sim_walk_m(sim, BEHIND_THE_WALL, start), 57, 2);
    assert_near(sim_walk_m(sim, ISLAND, start), 4 + 45 + 28, 0.5);

    struct vec pos = ISLAND;
    struct walker walker = {0};
    int metres = 1;
    while (!sim_walk(sim, &walker, &pos, start, 1, 0)) {
        walker.has_route = false; /* as when the goal moves */
        assert_at_most(++metres, 100);
    }
    assert_near(metres, 77, 1);
}

TEST(an_item_is_fetched_once_it_has_been_seen)
{
    begin_standing_in_the_hairpin();
    sim->players[0].levels[0] = 50;
    place_medkit(BEHIND_THE_WALL);
    assert_false(sim_item_fetch(sim, &sim->players[0], STEP_S));
    params->player.walk_mps = 4.5;
    sim_advance(sim, 300);
    assert_int_equal(sim->supplies.picked_up, 1);
}

TEST(offered_points_have_ground_and_say_truly_whether_they_are_visible)
{
    struct tiled_level tiles = level_by_chance(20, 4, 0.1, &(struct rng){3});
    begin_game(level_mesh(&tiles), "explorer", NULL);
    struct frame frame;
    sim_frame(sim, &frame);
    size_t visible = 0;
    FOR_EACH (const struct point_report, point, &frame.spawn_points) {
        assert_true(isfinite(level_walk_m(&tiles, sim->players[0].pos, point->pos)));
        assert_true(!point->visible || clear_lines(&tiles, sim->players[0].pos, point->pos));
        visible += point->visible;
    }
    assert_in_range(visible, 1, frame.spawn_points.count - 1);
    sim->setup.tells = TELLS_NOTHING;
    sim_frame(sim, &frame);
    assert_int_equal(frame.spawn_points.count, 0);
}

/* Two rooms of the town, one above the other. */
static const struct vec DOWNSTAIRS = {-42, 42, 0}, UPSTAIRS = {-42, 42, 5};

TEST(the_towns_upper_floor_is_reached_by_its_ramp_and_not_seen_from_below)
{
    begin_game(NULL, "explorer", NULL);
    assert_int_equal(town.mesh->islands, 3); /* the two yards */
    assert_false(sim_can_see(sim, DOWNSTAIRS, UPSTAIRS));
    struct vec pos = DOWNSTAIRS;
    struct walker walker = {0};
    int metres = 0;
    for (struct vec was = pos; !sim_walk(sim, &walker, &pos, UPSTAIRS, 1, 0); was = pos) {
        assert_near(pos.z, was.z, 0.2);
        assert_at_most(++metres, 200);
    }
    assert_near(pos.z, 5, 1e-6);
    assert_at_least(metres, 70);
}

TEST(players_go_to_the_places_that_they_can_reach)
{
    begin_game(
        NULL, "runner",
        "'map': {'objectives': {'attic': {'pos': [-42, 5, 42]}, 'far': {'pos': [900, 0, 0]}}}");
    assert_int_equal(sim->landmarks.unreachable.count, 1);
    assert_string_equal(sim->landmarks.unreachable.items[0], "far");
    bool ran = false;
    while (!ran || !vec_within(sim->players[0].pos, UPSTAIRS, 4.5)) {
        sim_advance(sim, STEP_S);
        ran = ran || sim->trip.travel == TRAVEL_RUNNING;
        assert_at_most(sim->players[0].pos.z, 5.001);
        assert_at_most(sim->time_s, 1200);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(nobody_walks_sees_or_shoots_through_a_wall, end_game),
        cmocka_unit_test_teardown(walkers_arrive_by_nearly_the_shortest_way, end_game),
        cmocka_unit_test_teardown(
            an_enemy_behind_a_wall_notices_nobody_and_comes_round_it_when_sent, end_game),
        cmocka_unit_test_teardown(spawns_and_items_need_ground_within_their_radius, end_game),
        cmocka_unit_test_teardown(an_enemy_on_an_island_never_arrives, end_game),
        cmocka_unit_test_teardown(
            a_link_joins_an_island_but_opens_no_wall_within_one_and_its_door_is_reported_open,
            end_game),
        cmocka_unit_test_teardown(an_item_is_fetched_once_it_has_been_seen, end_game),
        cmocka_unit_test_teardown(offered_points_have_ground_and_say_truly_whether_they_are_visible,
                                  end_game),
        cmocka_unit_test_teardown(
            the_towns_upper_floor_is_reached_by_its_ramp_and_not_seen_from_below, end_game),
        cmocka_unit_test_teardown(players_go_to_the_places_that_they_can_reach, end_game),
    };
    return cmocka_run_group_tests_name("walls", tests, NULL, NULL);
}
