/* The index and the grid, held to a walk through the whole list. */
#include "director/base/rng.h"
#include "director/space/grid.h"
#include "tests/support/check.h"

enum { THINGS = 400, KEYS = 30 };

struct thing {
    struct vec pos;
    bool keys[KEYS], dropped;
};

static void add_all(struct index *index, struct thing things[THINGS])
{
    for (int i = 0; i < THINGS; i++)
        assert_int_equal(index_add(index, &things[i]), i + 1);
}

TEST(a_lookup_gives_each_item_of_its_keys_once_and_in_order_however_they_were_filed)
{
    static struct thing things[THINGS];
    struct rng rng = {1};
    struct index index = {0};
    add_all(&index, things);
    for (int i = 0; i < 3 * THINGS; i++) {
        size_t thing = rng_below(&rng, THINGS);
        size_t key = rng_below(&rng, KEYS);
        things[thing].keys[key] = true;
        index_file(&index, (uint32_t)thing + 1, key);
    }
    for (uint32_t i = 0; i < THINGS; i += 7) {
        things[i].dropped = true;
        index_drop(&index, i + 1);
    }
    for (size_t key = 0; key + 1 < KEYS; key++) {
        struct lookup lookup = lookup_in(&index.items, &index);
        lookup_add_key(&lookup, key);
        lookup_add_key(&lookup, key + 1);
        for (int i = 0; i < THINGS; i++)
            if ((things[i].keys[key] || things[i].keys[key + 1]) && !things[i].dropped)
                assert_ptr_equal(lookup_next(&lookup), &things[i]);
        assert_null(lookup_next(&lookup));
    }

    index_clear(&index);
    struct lookup lookup = lookup_in(&index.items, &index);
    lookup_add_key(&lookup, 0);
    assert_null(lookup_next(&lookup));
    index_free(&index);
}

/* Returns how many things the lookup gave. */
static int check_about(const struct index *index, const struct thing things[THINGS], struct vec pos,
                       double within_m)
{
    struct lookup lookup = lookup_in(&index->items, index);
    grid_look_about(&lookup, 100, pos, within_m);
    struct list found = lookup_list(lookup, test_arena());
    for (int i = 0; i < THINGS; i++)
        if (vec_within(things[i].pos, pos, within_m))
            assert_true(list_has(&found, &things[i]));
    for (size_t i = 1; i < found.count; i++)
        assert_true(found.items[i - 1] < found.items[i]);
    return (int)found.count;
}

TEST(the_grid_finds_all_that_is_near_at_any_distance_and_little_else)
{
    static struct thing things[THINGS];
    struct rng rng = {2};
    struct index index = {0};
    add_all(&index, things);
    for (uint32_t i = 0; i < THINGS; i++) {
        /* Many lie just on a square's edge, or just at the distance that is asked for. */
        things[i].pos = (struct vec){50 * floor(rng_between(&rng, -20, 20)),
                                     50 * floor(rng_between(&rng, -20, 20)), 0};
        things[i].pos.x += i == 0 ? 1e18 : 0;
        grid_file(&index, i + 1, 100, things[i].pos);
    }
    for (int i = 0; i < THINGS; i++) {
        assert_between(check_about(&index, things, things[i].pos, 0), 1, THINGS / 20.0);
        assert_between(check_about(&index, things, things[i].pos, 100), 1, THINGS / 10.0);
        check_about(&index, things, things[i].pos, 50 * (i % 30));
    }
    assert_int_equal(check_about(&index, things, things[1].pos, 1e30), THINGS);
    index_free(&index);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_lookup_gives_each_item_of_its_keys_once_and_in_order_however_they_were_filed),
        cmocka_unit_test(the_grid_finds_all_that_is_near_at_any_distance_and_little_else),
    };
    return cmocka_run_group_tests_name("index", tests, NULL, NULL);
}
