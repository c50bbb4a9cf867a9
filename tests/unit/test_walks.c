/* Walks over a mesh, against the true shortest ones, and with gates and lifts. */
#include "director/space/nav_graph.h"
#include "tests/support/level.h"

struct bench {
    struct map map;
    struct list doors;
    struct nav_graph graph;
};

static void add_link(struct bench *bench, struct vec from, struct vec to, const char *door)
{
    struct map_link *link = arena_take(test_arena(), sizeof *link);
    const struct vec ends[] = {from, to};
    const char *names[2];
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        struct map_area *area = arena_take(test_arena(), sizeof *area);
        names[i] = arena_format(test_arena(), "a%zu", bench->map.areas.count);
        *area = (struct map_area){.entry = {names[i], names[i]}, .pos = ends[i]};
        list_push_in(test_arena(), &bench->map.areas, area);
    }
    *link = (struct map_link){.from = names[0], .to = names[1], .door = door};
    list_push_in(test_arena(), &bench->map.links, link);
}

static void lay(struct bench *bench, const struct tiled_level *level)
{
    bench->map.mesh = level_mesh(level);
    nav_graph_build(&bench->graph, &bench->map, &bench->doors);
}

static void set_door(struct bench *bench, const char *name, bool open)
{
    TABLE_ENSURE(&bench->doors, struct door, name, name)->open = open;
    nav_set_doors(&bench->graph, &bench->doors);
}

static void clear(struct bench *bench)
{
    nav_graph_free(&bench->graph);
    mesh_free((struct mesh *)bench->map.mesh);
    list_free(&bench->doors);
}

static double walk_m(struct bench *bench, struct vec from, struct vec to)
{
    struct location start = nav_locate(&bench->graph, from, NULL);
    struct location end = nav_locate(&bench->graph, to, NULL);
    return nav_route_m(&bench->graph, &start, &end);
}

static struct vec anywhere(const struct mesh *mesh, struct rng *rng)
{
    int cell;
    return mesh_point_in(mesh, (int)rng_below(rng, mesh->patches.count), rng, &cell);
}

TEST(a_walk_is_close_to_the_shortest_and_exists_only_where_that_does)
{
    struct rng rng = {31};
    double true_sum_m = 0, found_sum_m = 0;
    int unreachable = 0;
    for (int round = 0; round < 12; round++) {
        struct tiled_level level =
            level_by_chance(16, rng_between(&rng, 3, 12), round % 2 ? 0.15 : 0.33, &rng);
        struct bench bench = {0};
        lay(&bench, &level);
        for (int i = 0; i < 25; i++) {
            struct vec from = anywhere(bench.map.mesh, &rng);
            struct vec to = anywhere(bench.map.mesh, &rng);
            double true_m = level_walk_m(&level, from, to);
            double found_m = walk_m(&bench, from, to);
            assert_int_equal(isinf(true_m) != 0, found_m >= NO_BOUND);
            unreachable += found_m >= NO_BOUND;
            if (isinf(true_m))
                continue;
            assert_between(found_m, true_m - 8, 1.35 * true_m + 4);
            true_sum_m += true_m;
            found_sum_m += found_m;
        }
        clear(&bench);
    }
    assert_between(unreachable, 10, 150);
    assert_between(found_sum_m / true_sum_m, 1, 1.15);
}

TEST(what_was_asked_before_changes_no_answer)
{
    struct rng rng = {7};
    struct tiled_level level = level_by_chance(24, 5, 0.2, &rng);
    struct bench bench = {0};
    lay(&bench, &level);
    struct location from = nav_locate(&bench.graph, anywhere(bench.map.mesh, &rng), NULL);
    for (int i = 0; i < 200; i++) {
        struct location to = nav_locate(&bench.graph, anywhere(bench.map.mesh, &rng), NULL);
        double most_m = rng_between(&rng, 10, 150);
        double kept_m = nav_route_within_m(&bench.graph, &from, &to, most_m);
        walk_cache_forget(&bench.graph.walks);
        assert_true(kept_m == nav_route_within_m(&bench.graph, &from, &to, most_m));
        double whole_m = nav_route_m(&bench.graph, &from, &to);
        assert_true(kept_m == (whole_m <= most_m ? whole_m : NO_BOUND));
    }
    clear(&bench);
}

static const char *const two_rooms[] = {"..........##..........", "..........##..........",
                                        "......................", "..........##..........",
                                        "..........##..........", NULL};

TEST(a_closed_door_on_a_link_cuts_the_mesh_at_the_doorway)
{
    struct bench bench = {0};
    add_link(&bench, (struct vec){2, 5, 0}, (struct vec){26, 5, 0}, "gate");
    lay(&bench, &(struct tiled_level){two_rooms, 2});
    struct vec west = {1, 1, 0};
    struct vec east = {43, 9, 0};
    assert_near(walk_m(&bench, west, east), 44, 3);
    set_door(&bench, "gate", false);
    for (int row = 0; row < 10; row++) {
        for (int column = 0; column < 20; column++) {
            double x = column + 0.5, y = row + 0.5;
            assert_at_most(walk_m(&bench, west, (struct vec){x, y, 0}), 30);
            assert_at_least(walk_m(&bench, west, (struct vec){x + 24, y, 0}), NO_BOUND);
            assert_at_most(walk_m(&bench, east, (struct vec){x + 24, y, 0}), 30);
        }
    }
    set_door(&bench, "gate", true);
    assert_near(walk_m(&bench, east, west), 44, 3);
    clear(&bench);
}

TEST(a_link_joins_islands_while_its_door_is_open)
{
    struct bench bench = {0};
    add_link(&bench, (struct vec){19, 1, 0}, (struct vec){25, 1, 0}, "lift");
    ((struct map_link *)bench.map.links.items[0])->length_m = 100;
    lay(&bench, &(struct tiled_level){(const char *const[]){two_rooms[0], two_rooms[1], NULL}, 2});
    assert_near(walk_m(&bench, (struct vec){9, 1, 0}, (struct vec){35, 1, 0}), 120, 2);
    set_door(&bench, "lift", false);
    assert_at_least(walk_m(&bench, (struct vec){9, 1, 0}, (struct vec){35, 1, 0}), NO_BOUND);
    clear(&bench);
}

static bool hides(struct bench *bench, struct vec viewer, struct vec spot)
{
    struct location from = nav_locate(&bench->graph, viewer, NULL);
    struct location to = nav_locate(&bench->graph, spot, NULL);
    return nav_hides(&bench->graph, &from, &to, 0);
}

TEST(a_wall_hides_a_place_but_a_post_does_not_nor_does_anything_from_the_air)
{
    struct bench bench = {0};
    lay(&bench, &(struct tiled_level){two_rooms, 2});
    assert_true(hides(&bench, (struct vec){18, 1, 0}, (struct vec){26, 1, 0}));
    assert_false(hides(&bench, (struct vec){2, 5, 0}, (struct vec){40, 5, 0}));
    assert_false(hides(&bench, (struct vec){18, 1, 30}, (struct vec){26, 1, 0}));
    clear(&bench);

    const char *open = "........................";
    bench = (struct bench){0};
    lay(&bench,
        &(struct tiled_level){
            (const char *const[]){open, open, "....................#...", open, open, NULL}, 1});
    assert_false(hides(&bench, (struct vec){1, 2.5, 0}, (struct vec){22, 2.5, 0}));
    clear(&bench);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walk_is_close_to_the_shortest_and_exists_only_where_that_does),
        cmocka_unit_test(what_was_asked_before_changes_no_answer),
        cmocka_unit_test(a_closed_door_on_a_link_cuts_the_mesh_at_the_doorway),
        cmocka_unit_test(a_link_joins_islands_while_its_door_is_open),
        cmocka_unit_test(a_wall_hides_a_place_but_a_post_does_not_nor_does_anything_from_the_air),
    };
    return cmocka_run_group_tests_name("walks", tests, NULL, NULL);
}
