/* The real daemon, killed, and with its files damaged. */
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/daemon/forge.h"
#include "tests/daemon/load_game.h"
#include "tests/support/listener.h"

/* Two daemons that get the same requests. Nothing ever happens to the steady one. */
struct twins {
    struct running_daemon steady, shaken;
    struct load_game *game;
    const char *epoch;
};

static void post_to_both(const struct twins *twins, const char *route, const char *body)
{
    ok(post_to(&twins->steady, "w", route, body));
    ok(post_to(&twins->shaken, "w", route, body));
}

static void reload_both(const struct twins *twins, const char *config)
{
    const struct running_daemon *both[] = {&twins->steady, &twins->shaken};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        write_text(both[i]->config_path, config);
        ok(http_post(both[i], "/v1/reload", "{}"));
    }
}

/* The kill falls before, while or after the frame is journalled, as it happens. */
static void kill_with_frame_in_flight(struct running_daemon *daemon, const char *frame,
                                      int delay_us)
{
    const char *request = FORMAT(
        "POST /v1/worlds/w/frames HTTP/1.1\r\nContent-Length: %zu\r\n\r\n%s", strlen(frame), frame);
    int connection = http_connect(daemon);
    assert_int_equal(send(connection, request, strlen(request), 0), strlen(request));
    usleep((useconds_t)delay_us);
    daemon_kill_and_restart(daemon);
    close(connection);
}

static void play_both(struct twins *twins, int frames, int kill_every)
{
    for (int i = 1; i <= frames; i++) {
        size_t length;
        const char *frame = load_game_next_frame(twins->game, &length);
        if (i % kill_every == 0)
            kill_with_frame_in_flight(&twins->shaken, frame, i * 37 % 600);
        struct response expected = post_to(&twins->steady, "w", "frames", frame);
        struct response got = post_to(&twins->shaken, "w", "frames", frame);
        assert_string_equal(text_at(ok(got), "epoch"), twins->epoch);
        if (!json_equal(json_at(got.json, "commands"), json_at(ok(expected), "commands")) ||
            !json_equal(json_at(got.json, "players"), json_at(expected.json, "players")))
            FAIL("after a kill: %s\nwith none: %s", got.text, expected.text);
        load_game_obey(twins->game, expected.text);
    }
}

TEST(killed_at_any_moment_it_goes_on_as_if_it_had_not_stopped)
{
    const char *config = config_with("'journal': {'checkpoint_frames': 60}");
    struct twins twins = {daemon_start(config), daemon_start(config), load_game_new(1, 1), NULL};
    post_to_both(&twins, "open", quoted("{'seed': 7, 'difficulty': 1.5}"));
    twins.epoch = text_at(world_of(&twins.shaken, "w"), "epoch");
    play_both(&twins, 100, 43);
    post_to_both(&twins, "override", quoted("{'action': 'set_notoriety', 'value': 2}"));
    post_to_both(&twins, "map", "{}");
    play_both(&twins, 100, 23);
    reload_both(&twins, quoted("{'extends': 'city', 'limits': {'npcs': 120}}"));
    play_both(&twins, 10, 100);
    reload_both(&twins, config);
    play_both(&twins, 150, 31);

    assert_at_least(metric(&twins.steady, "director_commands_total"), 10);
    assert_string_equal(text_at(ok(post_to(&twins.shaken, "w", "save", "{}")), "save"),
                        text_at(ok(post_to(&twins.steady, "w", "save", "{}")), "save"));
    assert_string_equal(problems_of(&twins.shaken), "[]");
    load_game_free(twins.game);
    daemon_stop(&twins.steady);
    daemon_stop(&twins.shaken);
}

TEST(more_worlds_than_are_replayed_at_once_each_come_back_as_they_were)
{
    enum { WORLDS = 130 };
    struct running_daemon daemon = daemon_start(NULL);
    for (int i = 0; i < WORLDS; i++)
        ok(post_to(&daemon, FORMAT("w%d", i), "frames", lone_frame(i, "murder")));
    daemon_kill_and_restart(&daemon);
    assert_near(metric(&daemon, "director_worlds"), WORLDS, 0);
    assert_near(metric(&daemon, "director_recoveries_total{outcome=\"exact\"}"), WORLDS, 0);
    for (int i = 0; i < WORLDS; i++)
        assert_near(number_at(world_of(&daemon, FORMAT("w%d", i)), "time"), i, 0);
    daemon_stop(&daemon);
}

TEST(after_a_kill_it_pushes_to_the_same_callback_with_the_same_secret)
{
    struct running_daemon daemon = daemon_start(NULL);
    struct listener listener = listener_bind();
    json_t *opened = ok(post_to(&daemon, "w", "open",
                                quoted("{'callback': '%s', 'secret': 'hush'}", listener.url)));
    json_t *reply = ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
    daemon_kill_and_restart(&daemon);
    listener_listen(&listener);

    struct push_received push = listener_take(&listener);
    assert_contains(push.head, "\r\nX-Director-Secret: hush\r\n");
    assert_string_equal(text_at(push.body, "epoch"), text_at(opened, "epoch"));
    assert_true(json_equal(json_at(push.body, "commands"), json_at(reply, "commands")));
    push_answer(push, 200);
    daemon_stop(&daemon);
    listener_close(&listener);
    shell("cd %s/worlds/w && [ $(stat -c %%a secret) = 600 ]", daemon.state_dir);
}

/* A daemon that was killed after three frames of "w", with a crime in the first. */
struct crashed_daemon {
    struct running_daemon daemon;
    const char *epoch, *journal;
    const char *size_before_last;
    double notoriety_points;
};

static struct crashed_daemon crash_a_daemon(const char *last_crime)
{
    struct crashed_daemon crashed = {.daemon = daemon_start(NULL)};
    struct running_daemon *daemon = &crashed.daemon;
    ok(post_to(daemon, "other", "frames", lone_frame(0, NULL)));
    crashed.epoch = text_at(ok(post_to(daemon, "w", "frames", lone_frame(0, "murder"))), "epoch");
    crashed.journal = shell("echo %s/worlds/w/*.journal", daemon->state_dir);
    ok(post_to(daemon, "w", "frames", lone_frame(1, NULL)));
    crashed.size_before_last = shell("stat -c %%s %s", crashed.journal);
    ok(post_to(daemon, "w", "frames", lone_frame(2, last_crime)));
    crashed.notoriety_points = number_at(world_of(daemon, "w"), "players.0.notoriety_points");
    daemon_signal_and_wait(daemon, SIGKILL);
    return crashed;
}

static void expect_new_epoch(struct crashed_daemon *crashed, const char *cause)
{
    struct running_daemon *daemon = &crashed->daemon;
    daemon_start_again(daemon);
    json_t *world = world_of(daemon, "w");
    assert_string_not_equal(text_at(world, "epoch"), crashed->epoch);
    assert_at_least(number_at(world, "players.0.notoriety_points"), 40);
    assert_contains(problems_of(daemon), "world w: resumed from");
    assert_contains(problems_of(daemon), "in a new epoch");
    assert_contains(problems_of(daemon), cause);
    assert_contains(daemon_log(daemon), cause);
    assert_at_least(metric(daemon, "director_recoveries_total{outcome=\"new_epoch\"}"), 1);
    assert_refused(
        post_to(daemon, "w", "frames", quoted("{'time': 3, 'epoch': '%s'}", crashed->epoch)), 409,
        "wrong_epoch");

    daemon_kill_and_restart(daemon);
    assert_string_equal(text_at(world_of(daemon, "w"), "epoch"), text_at(world, "epoch"));
    daemon_stop(daemon);
}

static void expect_same_epoch(struct crashed_daemon *crashed)
{
    daemon_start_again(&crashed->daemon);
    json_t *world = world_of(&crashed->daemon, "w");
    assert_string_equal(text_at(world, "epoch"), crashed->epoch);
    assert_near(number_at(world, "time"), 2, 0);
    daemon_stop(&crashed->daemon);
}

TEST(a_torn_tail_begins_a_new_epoch)
{
    struct crashed_daemon crashed = crash_a_daemon(NULL);
    shell("truncate -s -5 %s", crashed.journal);
    expect_new_epoch(&crashed, "torn tail");
}

TEST(so_does_a_tail_that_was_lost_between_records)
{
    struct crashed_daemon crashed = crash_a_daemon(NULL);
    shell("truncate -s %s %s", crashed.size_before_last, crashed.journal);
    expect_new_epoch(&crashed, "torn tail");
}

TEST(a_write_that_the_kill_cut_short_was_never_answered_and_costs_nothing)
{
    struct crashed_daemon crashed = crash_a_daemon(NULL);
    shell("printf 'f\\100\\0\\0\\0half' >>%s", crashed.journal);
    expect_same_epoch(&crashed);
}

TEST(a_power_cut_begins_a_new_epoch_though_the_journal_looks_whole)
{
    struct crashed_daemon crashed = crash_a_daemon(NULL);
    shell("sed -i \"s/$(cat /proc/sys/kernel/random/boot_id)/%036d/\" %s/lineage", 0,
          crashed.daemon.state_dir);
    expect_new_epoch(&crashed, "power cut");
}

/* The second murder, in the last frame, comes after the journal has parted from this release. */
static void expect_every_input(struct forgery forgery, const char *cause)
{
    struct crashed_daemon crashed = crash_a_daemon("murder");
    forge_journal(crashed.journal, forgery);
    expect_new_epoch(&crashed, cause);
    daemon_start_again(&crashed.daemon);
    json_t *world = world_of(&crashed.daemon, "w");
    assert_near(number_at(world, "time"), 2, 0);
    assert_near(number_at(world, "players.0.notoriety_points"), crashed.notoriety_points, 0);
    daemon_stop(&crashed.daemon);
}

TEST(a_journal_that_replays_to_other_decisions_is_applied_whole_in_a_new_epoch)
{
    expect_every_input((struct forgery){.differs_from_frame = 1}, "same decisions");
}

TEST(a_journal_whose_config_is_now_refused_is_applied_under_the_daemons)
{
    expect_every_input((struct forgery){.config = "{\"bygone\": 1}"},
                       "a config that this release refuses");
}

TEST(after_a_clean_stop_no_journal_is_needed)
{
    struct crashed_daemon crashed = crash_a_daemon(NULL);
    expect_same_epoch(&crashed);
    shell("rm %s/worlds/w/*.journal", crashed.daemon.state_dir);
    expect_same_epoch(&crashed);
}

TEST(a_damaged_checkpoint_is_set_aside_and_the_journal_serves)
{
    struct crashed_daemon crashed = crash_a_daemon(NULL);
    expect_same_epoch(&crashed);
    shell("echo rubbish >%s/worlds/w/checkpoint", crashed.daemon.state_dir);
    expect_same_epoch(&crashed);
    assert_string_equal(shell("cat %s/damaged/w.1.checkpoint", crashed.daemon.state_dir),
                        "rubbish");
}

TEST(a_damaged_world_is_set_aside_and_the_others_run)
{
    struct crashed_daemon crashed = crash_a_daemon(NULL);
    struct running_daemon *daemon = &crashed.daemon;
    shell("cd %s/worlds/w && echo rubbish | tee checkpoint *.journal", daemon->state_dir);
    daemon_start_again(daemon);
    assert_contains(problems_of(daemon), "world w: is damaged, and set aside");
    assert_near(metric(daemon, "director_recoveries_total{outcome=\"damaged\"}"), 1, 0);
    assert_refused(http_get(daemon, "/v1/worlds/w"), 404, "unknown_world");
    assert_near(number_at(world_of(daemon, "other"), "frames"), 1, 0);
    ok(post_to(daemon, "w", "frames", lone_frame(0, NULL)));
    daemon_stop(daemon);
    assert_string_equal(shell("cat %s/damaged/w.1/*.journal", daemon->state_dir), "rubbish");
}

TEST(files_that_cannot_be_read_just_now_are_not_taken_for_damaged)
{
    struct crashed_daemon crashed = crash_a_daemon(NULL);
    struct running_daemon *daemon = &crashed.daemon;
    shell("mv %s %s/kept && mkdir %s", crashed.journal, daemon->state_dir, crashed.journal);
    daemon_start_again(daemon);
    assert_refused(post_to(daemon, "w", "frames", lone_frame(3, NULL)), 503, "cannot_load");
    shell("rmdir %s && mv %s/kept %s", crashed.journal, daemon->state_dir, crashed.journal);
    assert_string_equal(text_at(world_of(daemon, "w"), "epoch"), crashed.epoch);
    daemon_stop(daemon);
}

TEST(a_world_closed_just_before_a_kill_stays_closed_and_keeps_its_state)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
    ok(post_to(&daemon, "w", "close", "{}"));
    daemon_kill_and_restart(&daemon);
    assert_refused(http_get(&daemon, "/v1/worlds/w"), 404, "unknown_world");
    json_t *reply = ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
    assert_near(number_at(reply, "players.0.notoriety"), 1, 0);
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(killed_at_any_moment_it_goes_on_as_if_it_had_not_stopped),
        cmocka_unit_test(more_worlds_than_are_replayed_at_once_each_come_back_as_they_were),
        cmocka_unit_test(after_a_kill_it_pushes_to_the_same_callback_with_the_same_secret),
        cmocka_unit_test(a_torn_tail_begins_a_new_epoch),
        cmocka_unit_test(so_does_a_tail_that_was_lost_between_records),
        cmocka_unit_test(a_write_that_the_kill_cut_short_was_never_answered_and_costs_nothing),
        cmocka_unit_test(a_power_cut_begins_a_new_epoch_though_the_journal_looks_whole),
        cmocka_unit_test(a_journal_that_replays_to_other_decisions_is_applied_whole_in_a_new_epoch),
        cmocka_unit_test(a_journal_whose_config_is_now_refused_is_applied_under_the_daemons),
        cmocka_unit_test(after_a_clean_stop_no_journal_is_needed),
        cmocka_unit_test(a_damaged_checkpoint_is_set_aside_and_the_journal_serves),
        cmocka_unit_test(a_damaged_world_is_set_aside_and_the_others_run),
        cmocka_unit_test(files_that_cannot_be_read_just_now_are_not_taken_for_damaged),
        cmocka_unit_test(a_world_closed_just_before_a_kill_stays_closed_and_keeps_its_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
