/* Tuning by file: the real daemon with -w, and files saved as editors and clusters save them. */
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/http.h"

static const char *city_with(int npcs)
{
    return quoted("{'extends': 'city',\n'limits': {'npcs': %d}}", npcs);
}

static const char *extending(const char *path)
{
    return quoted("{'extends': '%s'}", strrchr(path, '/') + 1);
}

static struct running_daemon watch(const char *path)
{
    struct running_daemon daemon = {
        .state_dir = temp_path("state"), .config_path = path, .watches = true};
    daemon_start_again(&daemon);
    return daemon;
}

static int npcs_of(const struct running_daemon *daemon)
{
    return (int)number_at(ok(http_get(daemon, "/v1/config")), "limits.npcs");
}

static const char *error_of(const struct running_daemon *daemon)
{
    return text_at(ok(http_get(daemon, "/v1/status")), "config.errors.0.message");
}

static int times_logged(const struct running_daemon *daemon, const char *text)
{
    int times = 0;
    for (const char *at = daemon_log(daemon); (at = strstr(at, text)); at++)
        times++;
    return times;
}

TEST(each_way_of_saving_reloads_once_and_logs_the_old_and_new_value)
{
    const char *path = temp_file("mine.json", city_with(50));
    struct running_daemon daemon = watch(path);
    write_text(path, city_with(51));
    WAIT_UNTIL(npcs_of(&daemon) == 51);
    assert_int_equal(rename(temp_file("new", city_with(52)), path), 0);
    WAIT_UNTIL(npcs_of(&daemon) == 52);
    assert_int_equal(rename(path, temp_path("backup")), 0);
    assert_int_equal(npcs_of(&daemon), 52);
    write_text(path, city_with(53));
    WAIT_UNTIL(npcs_of(&daemon) == 53);
    write_text(path, "");
    assert_int_equal(npcs_of(&daemon), 53);
    write_text(path, city_with(54));
    WAIT_UNTIL(npcs_of(&daemon) == 54);

    assert_contains(daemon_log(&daemon), "changed: limits.npcs: 52 -> 53\n");
    assert_int_equal(times_logged(&daemon, "reloaded"), 4);
    assert_int_equal(times_logged(&daemon, "failed"), 0);
    daemon_stop(&daemon);
}

TEST(a_copy_that_keeps_the_size_and_the_time_of_the_file_is_noticed)
{
    const char *path = temp_file("mine.json", city_with(50));
    const char *other = temp_file("other.json", city_with(60));
    assert_int_equal(process_run((const char *[]){"touch", "-r", path, other, NULL}).status, 0);
    struct running_daemon daemon = watch(path);
    assert_int_equal(process_run((const char *[]){"cp", "-p", other, path, NULL}).status, 0);
    WAIT_UNTIL(npcs_of(&daemon) == 60);
    daemon_stop(&daemon);
}

/* The kubelet writes a new folder, and renames a link to it over ..data. */
static void publish(const char *volume, int npcs)
{
    const char *folder = quoted("%s/..%d", volume, npcs);
    assert_int_equal(mkdir(folder, 0700), 0);
    write_text(quoted("%s/mine.json", folder), city_with(npcs));
    assert_int_equal(symlink(folder, quoted("%s/..data_tmp", volume)), 0);
    assert_int_equal(rename(quoted("%s/..data_tmp", volume), quoted("%s/..data", volume)), 0);
}

TEST(a_link_that_is_swapped_as_in_a_kubernetes_volume_reloads)
{
    const char *volume = temp_path("volume");
    const char *path = quoted("%s/mine.json", volume);
    assert_int_equal(mkdir(volume, 0700), 0);
    publish(volume, 50);
    assert_int_equal(symlink("..data/mine.json", path), 0);
    struct running_daemon daemon = watch(path);
    for (int npcs = 51; npcs <= 52; npcs++) {
        publish(volume, npcs);
        WAIT_UNTIL(npcs_of(&daemon) == npcs);
    }
    daemon_stop(&daemon);
}

TEST(a_parent_that_is_broken_shows_in_status_until_it_is_mended)
{
    const char *base = temp_file("base.json", city_with(50));
    const char *middle = temp_file("middle.json", extending(base));
    struct running_daemon daemon = watch(temp_file("mine.json", extending(middle)));
    write_text(base, quoted("{'extends': 'city',\n'limits': {'npcs': 6,5}}"));
    WAIT_UNTIL(error_of(&daemon)[0]);
    assert_contains(RUN_CTL("--url", daemon.url, "status").out, "base.json:2: a decimal comma");
    assert_int_equal(npcs_of(&daemon), 50);
    write_text(base, city_with(65));
    WAIT_UNTIL(npcs_of(&daemon) == 65);
    assert_string_equal(error_of(&daemon), "");
    assert_int_equal(times_logged(&daemon, "reload failed"), 1);
    daemon_stop(&daemon);
}

TEST(a_parent_that_is_named_before_it_exists_is_waited_for)
{
    const char *path = temp_file("mine.json", city_with(50));
    const char *base = temp_path("base.json");
    struct running_daemon daemon = watch(path);
    write_text(path, extending(base));
    WAIT_UNTIL(strstr(error_of(&daemon), "no file"));
    write_text(base, city_with(60));
    WAIT_UNTIL(npcs_of(&daemon) == 60);
    daemon_stop(&daemon);
}

TEST(a_config_that_stays_missing_is_reported_and_loads_when_it_is_back)
{
    const char *path = temp_file("mine.json", city_with(50));
    struct running_daemon daemon = watch(path);
    assert_int_equal(remove(path), 0);
    WAIT_UNTIL(strstr(error_of(&daemon), "cannot be read"));
    assert_int_equal(npcs_of(&daemon), 50);
    write_text(path, city_with(60));
    WAIT_UNTIL(npcs_of(&daemon) == 60);
    daemon_stop(&daemon);
}

static const char *second_level_at(int points)
{
    return quoted("{'extends': 'city', 'spawners': {'notoriety': {'levels': ["
                  "{'points': 5, 'roster': 'cop'}, {'points': %d, 'roster': 'cop'}]}}}",
                  points);
}

TEST(reload_names_the_very_value_that_changed_within_a_list)
{
    struct running_daemon daemon = daemon_start(second_level_at(80));
    write_text(daemon.config_path, second_level_at(60));
    assert_string_equal(RUN_CTL("--url", daemon.url, "reload").out,
                        "Reloaded:\n  spawners.notoriety.levels[1].points: 80 -> 60\n");
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_way_of_saving_reloads_once_and_logs_the_old_and_new_value),
        cmocka_unit_test(a_copy_that_keeps_the_size_and_the_time_of_the_file_is_noticed),
        cmocka_unit_test(a_link_that_is_swapped_as_in_a_kubernetes_volume_reloads),
        cmocka_unit_test(a_parent_that_is_broken_shows_in_status_until_it_is_mended),
        cmocka_unit_test(a_parent_that_is_named_before_it_exists_is_waited_for),
        cmocka_unit_test(a_config_that_stays_missing_is_reported_and_loads_when_it_is_back),
        cmocka_unit_test(reload_names_the_very_value_that_changed_within_a_list),
    };
    return cmocka_run_group_tests_name("reload", tests, NULL, NULL);
}
