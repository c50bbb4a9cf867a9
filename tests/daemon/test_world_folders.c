/* The names of worlds' folders, on Windows and in a state folder that comes from there. */
#include <strings.h>

#include "storage/world_folder.h"
#include "tests/daemon/daemon_fixture.h"

TEST(only_an_id_that_windows_would_refuse_or_confuse_gets_another_name)
{
    static const char *const names[][2] = {
        {"w1", "w1"},      {"console", "console"},    {"com", "com"},         {"a.b", "a.b"},
        {"con", "+con+0"}, {"nul.txt", "+nul.txt+0"}, {"lpt1", "+lpt1+0"},    {"CON", "+CON+7"},
        {"a.", "+a.+0"},   {"Arena", "+Arena+1"},     {"arenA", "+arenA+10"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char id[WORLD_ID_SIZE];
        assert_string_equal(world_folder_on_windows(names[i][0]).name, names[i][1]);
        assert_true(world_folder_id(names[i][1], id));
        assert_string_equal(id, names[i][0]);
    }
}

TEST(the_longest_ids_stay_apart_whatever_their_case)
{
    char upper[WORLD_ID_SIZE] = "";
    char mixed[WORLD_ID_SIZE] = "";
    char id[WORLD_ID_SIZE];
    memset(upper, 'A', sizeof upper - 1);
    memset(mixed, 'A', sizeof mixed - 1);
    mixed[sizeof mixed - 2] = 'a';
    assert_int_not_equal(
        strcasecmp(world_folder_on_windows(upper).name, world_folder_on_windows(mixed).name), 0);
    assert_true(world_folder_id(world_folder_on_windows(upper).name, id));
    assert_string_equal(id, upper);
}

TEST(other_names_are_not_those_of_worlds)
{
    static const char *const names[] = {"", "+", "+w+0", "+Arena+2", "+Arena", "a+1", "+..+0"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_false(world_folder_id(names[i], (char[WORLD_ID_SIZE]){0}));
}

TEST(a_world_that_windows_stored_continues_here_under_its_id)
{
    struct running_daemon daemon = daemon_start(NULL);
    const char *epoch =
        text_at(ok(post_to(&daemon, "Arena", "frames", lone_frame(0, NULL))), "epoch");
    daemon_stop(&daemon);
    shell("cd %s && mv worlds/Arena worlds/+Arena+1 && mv telemetry/Arena telemetry/+Arena+1 && "
          "mv awake/Arena awake/+Arena+1 && echo windows >naming",
          daemon.state_dir);
    assert_contains(out_of(RUN_CTL("export", "Arena", "--state", daemon.state_dir)), "Arena");
    assert_contains(out_of(RUN_CTL("replay", "Arena", "--state", daemon.state_dir)), "Arena");
    assert_contains(out_of(RUN_CTL("replay", "--state", daemon.state_dir)), "Arena");
    daemon_start_again(&daemon);
    assert_string_equal(text_at(world_of(&daemon, "Arena"), "epoch"), epoch);
    assert_string_equal(shell("cd %s && echo worlds/* telemetry/* awake/*", daemon.state_dir),
                        "worlds/Arena telemetry/Arena awake/Arena");
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_an_id_that_windows_would_refuse_or_confuse_gets_another_name),
        cmocka_unit_test(the_longest_ids_stay_apart_whatever_their_case),
        cmocka_unit_test(other_names_are_not_those_of_worlds),
        cmocka_unit_test(a_world_that_windows_stored_continues_here_under_its_id),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
