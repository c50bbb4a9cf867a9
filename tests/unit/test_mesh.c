/* Building a navigation mesh, and finding one's way on it. */
#include "tests/support/level.h"

struct quad {
    struct vec corners[4];
};

static struct quad flat(double left, double bottom, double right, double top, double z)
{
    return (struct quad){{{left, bottom, z}, {right, bottom, z}, {right, top, z}, {left, top, z}}};
}

static struct mesh *mesh_of(const struct quad *quads, size_t count, struct mesh_fault *fault)
{
    struct vec *vertices = arena_take(test_arena(), 4 * count * sizeof *vertices);
    int *corners = arena_take(test_arena(), 4 * count * sizeof *corners);
    size_t *firsts = arena_take(test_arena(), (count + 1) * sizeof *firsts);
    for (size_t i = 0; i < 4 * count; i++) {
        vertices[i] = quads[i / 4].corners[i % 4];
        corners[i] = (int)i;
        firsts[i / 4 + 1] = i + 1;
    }
    return mesh_build(&(struct mesh_source){vertices, 4 * count, corners, firsts, count, 0.5},
                      fault);
}

static int islands_of(struct quad first, struct quad second)
{
    struct mesh *mesh = mesh_of((struct quad[]){first, second}, 2, &(struct mesh_fault){0});
    assert_non_null(mesh);
    int islands = mesh->islands;
    mesh_free(mesh);
    return islands;
}

TEST(polygons_join_where_their_edges_overlap_within_a_step)
{
    struct quad room = flat(0, 0, 8, 6, 0);
    assert_int_equal(islands_of(room, flat(8, 0, 16, 6, 0)), 1);
    assert_int_equal(islands_of(room, flat(8, 2, 30, 3, 0)), 1);
    assert_int_equal(islands_of(room, flat(8.004, 5, 16, 9, 0)), 1);
    assert_int_equal(islands_of(room, flat(16, 0, 8, 6, 0.5)), 1);
    assert_int_equal(islands_of(room, flat(8, 0, 16, 6, 0.6)), 2);
    assert_int_equal(islands_of(room, flat(8.2, 0, 16, 6, 0)), 2);
    assert_int_equal(islands_of(room, flat(8, 6, 16, 12, 0)), 2);
    assert_int_equal(islands_of(room, flat(0, 0, 8, 6, 4)), 2);
}

TEST(a_ramp_beside_a_floor_can_be_entered_only_where_it_is_low)
{
    struct quad ramp = {{{0, 6, 0}, {8, 6, 4}, {8, 9, 4}, {0, 9, 0}}};
    struct mesh *mesh =
        mesh_of((struct quad[]){flat(0, 0, 8, 6, 0), ramp}, 2, &(struct mesh_fault){0});
    assert_true(mesh_is_clear(mesh, 0, (struct vec){0.5, 1, 0}, (struct vec){0.5, 8, 0.25}));
    struct mesh_reach reach = mesh_trace(mesh, 0, (struct vec){4, 1, 0}, (struct vec){4, 8, 0});
    assert_true(reach.blocked);
    assert_near(reach.pos.y, 6, 1e-9);
    assert_near(mesh_snap(mesh, 1, (struct vec){6, 7, 0}).z, 3, 1e-9);
    mesh_free(mesh);
}

TEST(a_position_is_on_the_floor_under_it_or_close_beside_it)
{
    struct mesh *mesh = mesh_of((struct quad[]){flat(0, 0, 8, 8, 0), flat(0, 0, 4, 8, 3)}, 2,
                                &(struct mesh_fault){0});
    assert_int_equal(mesh_locate(mesh, (struct vec){2, 2, 0}), 0);
    assert_int_equal(mesh_locate(mesh, (struct vec){2, 2, 1.7}), 0);
    assert_int_equal(mesh_locate(mesh, (struct vec){2, 2, 2.8}), 1);
    assert_int_equal(mesh_locate(mesh, (struct vec){4.3, 2, 3}), 1);
    assert_int_equal(mesh_locate(mesh, (struct vec){7, 2, 100}), 0);
    assert_int_equal(mesh_locate(mesh, (struct vec){9, 2, 0}), 0);
    assert_int_equal(mesh_locate(mesh, (struct vec){12, 2, 0}), -1);
    assert_int_equal(mesh_locate(mesh, (struct vec){2, 2, -40}), -1);
    mesh_free(mesh);
}

static void assert_refused(struct quad bad, const char *part)
{
    struct mesh_fault fault = {0};
    assert_null(mesh_of((struct quad[]){flat(20, 0, 28, 8, 0), bad}, 2, &fault));
    assert_int_equal(fault.polygon, 1);
    assert_contains(fault.text, part);
}

TEST(a_bad_polygon_is_named)
{
    assert_refused((struct quad){{{0, 0, 0}, {8, 0, 0}, {2, 2, 0}, {0, 8, 0}}}, "not convex");
    assert_refused((struct quad){{{0, 0, 0}, {8, 8, 0}, {8, 0, 0}, {0, 8, 0}}}, "not convex");
    assert_refused(flat(0, 0, 1e30, 8, 0), "of the origin");
    assert_refused(flat(0, 0, NAN, 8, 0), "of the origin");

    struct mesh_fault fault = {0};
    struct quad quad = flat(0, 0, 1, 1, 0);
    struct mesh_source source = {quad.corners, 4, (int[]){0, 1, 4}, (size_t[]){0, 3}, 1, 0.5};
    assert_null(mesh_build(&source, &fault));
    assert_contains(fault.text, "names vertex 4");
    source.first_corner = (size_t[]){0, 2};
    assert_null(mesh_build(&source, &fault));
    assert_contains(fault.text, "has 2 corners");
}

TEST(a_sliver_is_passed_over_but_a_mesh_on_its_side_is_refused)
{
    struct mesh_fault fault = {0};
    struct quad upright = {{{8, 0, 0}, {8, 8, 0}, {8, 8, 3}, {8, 0, 3}}};
    struct mesh *mesh =
        mesh_of((struct quad[]){flat(0, 0, 8, 8, 0), upright, flat(8, 0, 16, 8, 0)}, 3, &fault);
    assert_int_equal(mesh->islands, 1);
    mesh_free(mesh);
    assert_null(mesh_of(&upright, 1, &fault));
    assert_contains(fault.text, "space.up_axis");
}

TEST(a_vast_polygon_makes_a_bounded_number_of_cells)
{
    struct quad quads[] = {flat(0, 0, 1e6, 1e6, 0), flat(0, 0, 5e6, 1, 0)};
    for (size_t i = 0; i < COUNT_OF(quads); i++) {
        struct mesh *mesh = mesh_of(&quads[i], 1, &(struct mesh_fault){0});
        assert_at_most((double)mesh->cells.count, 120000);
        assert_int_equal(mesh->islands, 1);
        mesh_free(mesh);
    }
}

TEST(a_straight_walk_is_clear_exactly_where_no_wall_is_in_the_way)
{
    struct rng rng = {14};
    int clear = 0;
    for (int round = 0; round < 10; round++) {
        struct tiled_level level = level_by_chance(16, rng_between(&rng, 0.5, 12), 0.15, &rng);
        struct mesh *mesh = level_mesh(&level);
        for (int i = 0; i < 300; i++) {
            int cell, other;
            struct vec from =
                mesh_point_in(mesh, (int)rng_below(&rng, mesh->patches.count), &rng, &cell);
            struct vec to =
                mesh_point_in(mesh, (int)rng_below(&rng, mesh->patches.count), &rng, &other);
            assert_true(level_has_floor(&level, from));
            assert_int_equal(mesh_locate(mesh, from), cell);
            assert_int_equal(mesh_is_clear(mesh, cell, from, to), level_is_clear(&level, from, to));
            clear += level_is_clear(&level, from, to);
        }
        mesh_free(mesh);
    }
    assert_between(clear, 300, 2700);
}

/* Floors of square tiles, one above another. */
static struct mesh *tower_of(size_t floors, double storey_m, struct mesh_fault *fault)
{
    enum { SIDE = 24, TILES = SIDE * SIDE };
    size_t count = floors * TILES;
    struct quad *quads = arena_take(test_arena(), count * sizeof *quads);
    for (size_t i = 0; i < count; i++) {
        size_t storey = i / TILES, row = i % TILES / SIDE;
        double x = (double)(i % SIDE), y = (double)row;
        quads[i] = flat(x, y, x + 1, y + 1, (double)storey * storey_m);
    }
    return mesh_of(quads, count, fault);
}

TEST(a_tower_is_not_taken_for_a_heap)
{
    struct mesh_fault fault;
    struct mesh *mesh = tower_of(40, 3, &fault);
    assert_non_null(mesh);
    assert_int_equal(mesh->islands, 40);
    mesh_free(mesh);
    assert_null(tower_of(40, 0, &fault));
    assert_contains(fault.text, "heap");
}

/* A restored world has no guesses, and must go on as the original does. */
TEST(a_guess_never_changes_the_cell_that_is_found)
{
    enum { QUADS = 12, SIDE_M = 16 };
    struct rng rng = {9};
    for (int round = 0; round < 40; round++) {
        struct quad quads[QUADS];
        for (size_t i = 0; i < QUADS; i++) {
            double x = floor(rng_between(&rng, 0, SIDE_M)), y = floor(rng_between(&rng, 0, SIDE_M));
            quads[i] = flat(x, y, x + 4, y + 3, floor(rng_between(&rng, 0, 12)) / 2);
            quads[i].corners[2].x += floor(rng_between(&rng, 0, 2));
        }
        struct mesh *mesh = mesh_of(quads, QUADS, &(struct mesh_fault){0});
        for (int i = 0; i < 300; i++) {
            double grain_m = i % 2 ? 0.5 : 1e-4, jitter_m = i % 3 * 6e-4;
            struct vec pos = {grain_m * floor(rng_between(&rng, 0, SIDE_M) / grain_m) + jitter_m,
                              grain_m * floor(rng_between(&rng, 0, SIDE_M) / grain_m),
                              grain_m * floor(rng_between(&rng, -2, 9) / grain_m)};
            int cell = mesh_locate(mesh, pos);
            for (int guess = 0; guess <= (int)mesh->cells.count; guess++)
                assert_int_equal(mesh_locate_near(mesh, pos, guess), cell);
        }
        mesh_free(mesh);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_guess_never_changes_the_cell_that_is_found),
        cmocka_unit_test(a_tower_is_not_taken_for_a_heap),
        cmocka_unit_test(polygons_join_where_their_edges_overlap_within_a_step),
        cmocka_unit_test(a_ramp_beside_a_floor_can_be_entered_only_where_it_is_low),
        cmocka_unit_test(a_position_is_on_the_floor_under_it_or_close_beside_it),
        cmocka_unit_test(a_bad_polygon_is_named),
        cmocka_unit_test(a_sliver_is_passed_over_but_a_mesh_on_its_side_is_refused),
        cmocka_unit_test(a_vast_polygon_makes_a_bounded_number_of_cells),
        cmocka_unit_test(a_straight_walk_is_clear_exactly_where_no_wall_is_in_the_way),
    };
    return cmocka_run_group_tests_name("mesh", tests, NULL, NULL);
}
