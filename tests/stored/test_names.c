/* The checked-in lists of names against the tables. With --update, it adds new names to them. */
#include "config/key_path.h"
#include "lib/migrate.h"
#include "tests/stored/names.h"

static bool is_released(const json_t *release)
{
    return !text_equal(json_string_value(release), UNRELEASED);
}

static bool is_replaced(const char *name, const struct migration *steps)
{
    for (; steps && steps->apply; steps++)
        for (const char *const *path = steps->replaces; path && *path; path++)
            if (key_lies_in(name_path(name), *path))
                return true;
    return false;
}

/* A line for each released name that is no longer read. `steps` may be NULL. */
static const char *lost_names(json_t *listed, json_t *declared, const struct migration *steps)
{
    const char *lines = "";
    const char *name;
    json_t *release;
    json_object_foreach (listed, name, release)
        if (is_released(release) && !json_object_get(declared, name) && !is_replaced(name, steps))
            lines = arena_format(test_arena(), "%s  %s\n", lines, name);
    return lines;
}

/* The released lines stay, whatever has become of their names. */
static json_t *updated(json_t *listed, json_t *declared)
{
    json_t *names = kept(json_copy(declared));
    const char *name;
    json_t *release;
    json_object_foreach (listed, name, release)
        if (is_released(release))
            json_object_set(names, name, release);
    return names;
}

static void expect_up_to_date(const char *list, json_t *declared)
{
    json_t *listed = names_read(list);
    if (!json_equal(listed, updated(listed, declared)))
        FAIL("%s is out of date. Run `make update-names` in the build folder, and commit the list.",
             list);
}

TEST(every_released_field_is_still_read)
{
    const char *lost = lost_names(names_read(FIELDS_LIST), names_of_fields(), migrations);
    if (lost[0])
        FAIL("These stored fields or words are gone, or have another type:\n%s"
             "Users' worlds hold them. Give each its stored name and type back, or add a step to "
             "src/lib/migrate.c that converts it and lists its path in `replaces`.",
             lost);
}

TEST(every_released_key_is_still_read)
{
    const char *lost = lost_names(names_read(KEYS_LIST), names_of_keys(), NULL);
    if (lost[0])
        FAIL("These config keys or words are gone, or have another type:\n%s"
             "Users' configs hold them. Give a renamed key its old name as `.alias`. If a new type "
             "takes every value that the old one did, change the type in " KEYS_LIST ".",
             lost);
}

TEST(every_name_is_listed)
{
    expect_up_to_date(FIELDS_LIST, names_of_fields());
    expect_up_to_date(KEYS_LIST, names_of_keys());
}

static void rename_heat(json_t *stored)
{
    json_t *world = json_object_get(stored, "world");
    json_object_set(world, "warmth", json_object_get(world, "heat"));
    json_object_del(world, "heat");
}

static void double_warmth(json_t *stored)
{
    json_t *world = json_object_get(stored, "world");
    json_put(world, "warmth", json_real(2 * json_get_number(world, "warmth")));
}

static const struct migration steps[] = {
    {rename_heat, (const char *const[]){"world.heat", NULL}},
    {double_warmth, NULL},
    {0},
};

static json_t *parsed(const char *text)
{
    return kept(json_loads(quoted("%s", text), 0, NULL));
}

TEST(a_lost_name_needs_a_migration_and_updating_does_not_hide_it)
{
    json_t *listed = parsed("{'world.heat real': '0.1.0', 'world.heater int': '0.1.0', "
                            "'world.draft int': 'unreleased'}");
    json_t *declared =
        parsed("{'world.warmth real': 'unreleased', 'world.heater real': 'unreleased'}");
    assert_string_equal(lost_names(listed, declared, NULL),
                        "  world.heat real\n  world.heater int\n");
    assert_string_equal(lost_names(updated(listed, declared), declared, steps),
                        "  world.heater int\n");
}

TEST(a_document_takes_each_step_after_its_own_format_in_order)
{
    json_t *first = parsed("{'format': 1, 'world': {'heat': 3.0}}");
    json_t *second = parsed("{'format': 2, 'world': {'warmth': 3.0}}");
    json_t *third = parsed("{'format': 3, 'world': {'warmth': 6.0}}");
    json_t *later = parsed("{'format': 4, 'world': {'heat': 1.0}}");
    assert_true(json_equal(kept(migrate(first, steps)), third));
    assert_true(json_equal(kept(migrate(second, steps)), third));
    assert_true(json_equal(kept(migrate(third, steps)), third));
    assert_true(json_equal(kept(migrate(later, steps)), later));
    assert_near(number_at(first, "world.heat"), 3, 0);
}

int main(int argc, char **argv)
{
    if (argc > 1 && text_equal(argv[1], "--update")) {
        names_write(FIELDS_LIST, updated(names_read(FIELDS_LIST), names_of_fields()));
        names_write(KEYS_LIST, updated(names_read(KEYS_LIST), names_of_keys()));
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_released_field_is_still_read),
        cmocka_unit_test(every_released_key_is_still_read),
        cmocka_unit_test(every_name_is_listed),
        cmocka_unit_test(a_lost_name_needs_a_migration_and_updating_does_not_hide_it),
        cmocka_unit_test(a_document_takes_each_step_after_its_own_format_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
