/* Worlds that are deleted: on request, for their age, or behind the daemon's back. */
#include <signal.h>
#include <sys/stat.h>

#include "platform/folder.h"
#include "tests/daemon/forge.h"

static void play_and_close(const struct running_daemon *daemon, const char *world)
{
    ok(post_to(daemon, world, "frames", lone_frame(0, "murder")));
    ok(post_to(daemon, world, "close", "{}"));
}

static const char *stored_of(const struct running_daemon *daemon)
{
    return shell("cd %s && find worlds/ telemetry/ awake deleting -mindepth 1 -maxdepth 1 "
                 "! -name .complete 2>/dev/null | LC_ALL=C sort | xargs",
                 daemon->state_dir);
}

TEST(a_world_that_is_deleted_as_soon_as_it_closes_leaves_nothing_and_begins_afresh)
{
    struct running_daemon daemon = daemon_start(NULL);
    play_and_close(&daemon, "kept");
    for (int i = 0; i < 30; i++) {
        json_t *reply = ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
        assert_near(number_at(reply, "players.0.notoriety"), 0, 0);
        play_and_close(&daemon, "w");
        ok(post_to(&daemon, "w", "delete", "{}"));
    }
    assert_refused(post_to(&daemon, "w", "delete", "{}"), 404, "unknown_world");
    daemon_stop(&daemon);
    assert_string_equal(stored_of(&daemon), "telemetry/kept worlds/kept");
}

TEST(the_command_deletes_a_world_in_use_only_when_told_to_close_it)
{
    struct running_daemon daemon = daemon_start(NULL);
    play_and_close(&daemon, "old");
    ok(post_to(&daemon, "live", "frames", lone_frame(0, NULL)));
    assert_refused(post_to(&daemon, "live", "delete", "{}"), 409, "world_in_use");
    assert_refused(post_to(&daemon, "old", "delete", "{\"epoch\": \"stale\"}"), 400, "bad_request");
    struct finished run = RUN_CTL("--url", daemon.url, "delete", "live", "none", "old");
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "--close");
    assert_contains(run.err, "no world \"none\" is stored");
    assert_string_equal(run.out, "Deleted old.\n");
    ok(http_get(&daemon, "/v1/worlds/live"));
    out_of(RUN_CTL("--url", daemon.url, "delete", "--close", "live"));
    daemon_stop(&daemon);
    assert_string_equal(stored_of(&daemon), "");
}

TEST(only_an_admin_may_delete)
{
    const char *tokens =
        temp_file("tokens", "admin admin-0123456789abcdef\ngame game-0123456789abcdef w\n");
    const char *game = "Authorization: Bearer game-0123456789abcdef";
    struct running_daemon daemon = {0};
    daemon_launch(&daemon, "directord", (const char *[]){"-t", tokens, NULL});
    ok(http_request(&daemon, "POST", "/v1/worlds/w/open", game, "{}"));
    ok(http_request(&daemon, "POST", "/v1/worlds/w/close", game, "{}"));
    assert_refused(http_request(&daemon, "POST", "/v1/worlds/w/delete", game, "{}"), 403,
                   "forbidden");
    out_of(RUN_CTL("--url", daemon.url, "--token", "admin-0123456789abcdef", "delete", "w"));
    daemon_stop(&daemon);
}

TEST(deleting_follows_no_link_out_of_the_folder)
{
    struct running_daemon daemon = daemon_start(NULL);
    const char *outside = temp_path("outside");
    play_and_close(&daemon, "w");
    shell("mkdir %s && touch %s/mine && cd %s/worlds/w && ln -s %s link && touch .hidden", outside,
          outside, daemon.state_dir, outside);
    ok(post_to(&daemon, "w", "delete", "{}"));
    assert_string_equal(stored_of(&daemon), "");
    assert_string_equal(shell("ls %s", outside), "mine");
    daemon_stop(&daemon);
}

static char elsewhere[PATH_SIZE];

static int remove_elsewhere(void **state)
{
    (void)state;
    return elsewhere[0] && !folder_remove_all(elsewhere);
}

TEST(a_world_is_deleted_whole_when_its_telemetry_is_on_another_file_system)
{
    struct running_daemon daemon = {.state_dir = temp_path("state")};
    struct stat here;
    struct stat there;
    shell("mkdir %s", daemon.state_dir);
    assert_int_equal(stat(daemon.state_dir, &here), 0);
    TEXT_SET(elsewhere, "/dev/shm/director-test.XXXXXX");
    if (stat("/dev/shm", &there) != 0 || there.st_dev == here.st_dev || !mkdtemp(elsewhere)) {
        elsewhere[0] = '\0';
        print_message("skipped, for /dev/shm is not another file system to write in\n");
        skip();
    }
    shell("ln -s %s %s/telemetry", elsewhere, daemon.state_dir);
    daemon_start_again(&daemon);
    play_and_close(&daemon, "kept");
    play_and_close(&daemon, "w");
    ok(post_to(&daemon, "w", "delete", "{}"));
    daemon_stop(&daemon);
    assert_string_equal(stored_of(&daemon), "telemetry/kept worlds/kept");
}

TEST(a_world_stays_whole_if_its_telemetry_cannot_be_deleted)
{
    struct running_daemon daemon = daemon_start(NULL);
    play_and_close(&daemon, "w");
    daemon_stop(&daemon); /* so that all of its telemetry has been written */
    daemon_start_again(&daemon);
    shell("cd %s && mv telemetry away && touch telemetry", daemon.state_dir);
    assert_refused(post_to(&daemon, "w", "delete", "{}"), 507, "cannot_delete");
    shell("cd %s && rm telemetry && mv away telemetry", daemon.state_dir);
    assert_string_equal(stored_of(&daemon), "telemetry/w worlds/w");
    json_t *reply = ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
    assert_near(number_at(reply, "players.0.notoriety"), 1, 0);
    daemon_stop(&daemon);
}

TEST(a_start_finishes_the_deletions_that_a_crash_cut_short)
{
    struct running_daemon daemon = daemon_start(NULL);
    play_and_close(&daemon, "one_moved");
    play_and_close(&daemon, "both_moved");
    play_and_close(&daemon, "telemetry_removed");
    play_and_close(&daemon, "begun_again");
    daemon_stop(&daemon);
    shell("cd %s/worlds && mv one_moved both_moved telemetry_removed ../deleting && "
          "cp -R begun_again ../deleting && cd ../telemetry && rm -r telemetry_removed && "
          "mv both_moved .deleting-both_moved",
          daemon.state_dir);
    daemon_start_again(&daemon);
    assert_string_equal(stored_of(&daemon), "telemetry/begun_again worlds/begun_again");
    daemon_stop(&daemon);
}

TEST(retention_deletes_old_closed_and_idle_worlds_and_no_others)
{
    struct running_daemon daemon = daemon_start(config_with("'world_idle_s': 0.1"));
    ok(post_to(&daemon, "idle", "frames", lone_frame(0, NULL)));
    WAIT_UNTIL(metric(&daemon, "director_worlds") == 0);
    write_text(daemon.config_path, config_with(""));
    ok(http_post(&daemon, "/v1/reload", "{}"));
    play_and_close(&daemon, "closed");
    play_and_close(&daemon, "later");
    play_and_close(&daemon, "recent");
    ok(post_to(&daemon, "open", "frames", lone_frame(0, NULL)));
    daemon_stop(&daemon);
    forge_checkpoint(FORMAT("%s/worlds/later/checkpoint", daemon.state_dir), "{\"format\": 99}");
    shell("cd %s/worlds && touch -d 2001-01-01 */* && touch recent/*.journal", daemon.state_dir);

    daemon_start_again(&daemon);
    WAIT_UNTIL(metric(&daemon, "director_checkpoint_bytes") > 0); /* so its timers have run */
    assert_string_equal(shell("ls %s/worlds | xargs", daemon.state_dir),
                        "closed idle later open recent");
    daemon_stop(&daemon);
    shell("touch -d 2001-01-01 %s/worlds/open/*", daemon.state_dir);
    write_text(daemon.config_path, config_with("'world_retention_s': 86400"));
    daemon_start_again(&daemon);
    /* They go from the last to the first. */
    WAIT_UNTIL(strstr(daemon_log(&daemon), "world closed: deleted (server.world_retention_s)"));
    daemon_stop(&daemon);
    assert_string_equal(stored_of(&daemon),
                        "awake/open telemetry/later telemetry/open telemetry/recent worlds/later "
                        "worlds/open worlds/recent");
}

/* As is one that is copied in, or put back from damaged/. */
TEST(retention_spares_an_open_world_that_has_no_mark)
{
    struct running_daemon daemon = daemon_start(config_with(""));
    play_and_close(&daemon, "closed");
    ok(post_to(&daemon, "open", "frames", lone_frame(0, "murder")));
    daemon_stop(&daemon);
    shell("cd %s && rm awake/open && touch -d 2001-01-01 worlds/*/*", daemon.state_dir);
    write_text(daemon.config_path, config_with("'world_retention_s': 86400"));
    daemon_start_again(&daemon);
    WAIT_UNTIL(strstr(daemon_log(&daemon), "world closed: deleted"));
    assert_near(number_at(world_of(&daemon, "open"), "players.0.notoriety"), 1, 0);
    daemon_stop(&daemon);
}

TEST(checkpoints_count_toward_the_bound_and_are_a_problem_once_they_alone_pass_it)
{
    struct running_daemon daemon = daemon_start(config_with(""));
    play_and_close(&daemon, "big");
    play_and_close(&daemon, "w");
    daemon_stop(&daemon);
    shell("truncate -s 1M %s/worlds/big/checkpoint", daemon.state_dir);
    write_text(daemon.config_path, config_with("'journal': {'max_total_bytes': 1e6}"));
    daemon_start_again(&daemon);
    WAIT_UNTIL(strstr(problems_of(&daemon), "checkpoints alone take"));
    assert_string_equal(shell("ls %s/worlds/w", daemon.state_dir), "checkpoint");
    ok(post_to(&daemon, "big", "delete", "{}"));
    assert_string_equal(problems_of(&daemon), "[]");
    daemon_stop(&daemon);
}

TEST(a_state_folder_that_is_deleted_is_a_problem_and_the_open_worlds_are_stored_again)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "w", "open", quoted("{'secret': 'hush'}")));
    ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
    shell("mv %s %s", daemon.state_dir, temp_path("gone"));
    assert_contains(problems_of(&daemon), "was deleted or moved while the daemon ran");
    WAIT_UNTIL(strstr(daemon_log(&daemon), "every journal is written again"));
    assert_contains(problems_of(&daemon), "world w: its files were deleted or moved");
    assert_contains(problems_of(&daemon), "restart the daemon");
    daemon_kill_and_restart(&daemon);
    assert_near(number_at(world_of(&daemon, "w"), "players.0.notoriety"), 1, 0);
    assert_string_equal(read_text(FORMAT("%s/worlds/w/secret", daemon.state_dir)), "hush");
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_world_that_is_deleted_as_soon_as_it_closes_leaves_nothing_and_begins_afresh),
        cmocka_unit_test(the_command_deletes_a_world_in_use_only_when_told_to_close_it),
        cmocka_unit_test(only_an_admin_may_delete),
        cmocka_unit_test(deleting_follows_no_link_out_of_the_folder),
        cmocka_unit_test_teardown(
            a_world_is_deleted_whole_when_its_telemetry_is_on_another_file_system,
            remove_elsewhere),
        cmocka_unit_test(a_world_stays_whole_if_its_telemetry_cannot_be_deleted),
        cmocka_unit_test(a_start_finishes_the_deletions_that_a_crash_cut_short),
        cmocka_unit_test(retention_deletes_old_closed_and_idle_worlds_and_no_others),
        cmocka_unit_test(retention_spares_an_open_world_that_has_no_mark),
        cmocka_unit_test(
            checkpoints_count_toward_the_bound_and_are_a_problem_once_they_alone_pass_it),
        cmocka_unit_test(
            a_state_folder_that_is_deleted_is_a_problem_and_the_open_worlds_are_stored_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
