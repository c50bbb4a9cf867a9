/* Loading stored worlds: which are read at a start, and that none holds up or sinks the others. */
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/daemon/daemon_fixture.h"

static double notoriety_of(const struct running_daemon *daemon, const char *world)
{
    return number_at(world_of(daemon, world), "players.0.notoriety");
}

static struct running_daemon crash_with_two_worlds(void)
{
    struct running_daemon daemon = daemon_start(config_with(""));
    ok(post_to(&daemon, "big", "frames", lone_frame(0, "murder")));
    ok(post_to(&daemon, "small", "frames", lone_frame(0, "murder")));
    daemon_signal_and_wait(&daemon, SIGKILL);
    return daemon;
}

/* The daemon reads a world's secret last, and waits at a pipe until the test opens it. */
static const char *make_slow(const struct running_daemon *daemon, const char *world)
{
    const char *pipe = FORMAT("%s/worlds/%s/secret", daemon->state_dir, world);
    shell("mkfifo %s", pipe);
    return pipe;
}

/* Returns once the daemon is reading the world, which it does until the pipe is closed. */
static FILE *hold(const char *pipe)
{
    return fopen(pipe, "w");
}

static int send_frame(const struct running_daemon *daemon, const char *world, double time_s)
{
    const char *frame = lone_frame(time_s, NULL);
    int connection = http_connect(daemon);
    send_text(connection,
              FORMAT("POST /v1/worlds/%s/frames HTTP/1.1\r\nContent-Length: %zu\r\n\r\n%s", world,
                     strlen(frame), frame));
    /* Replies to another caller show that the daemon has read it. */
    ok(http_get(daemon, "/healthz"));
    ok(http_get(daemon, "/healthz"));
    return connection;
}

static void expect_ok(int connection)
{
    assert_contains(receive(connection), "200 OK");
    close(connection);
}

TEST(other_worlds_and_reloads_are_served_while_one_recovers_and_its_frames_wait_in_order)
{
    struct running_daemon daemon = crash_with_two_worlds();
    const char *pipe = make_slow(&daemon, "big");
    daemon_start_listening(&daemon);
    FILE *held = hold(pipe);
    int waiting[] = {send_frame(&daemon, "big", 1), send_frame(&daemon, "big", 2)};
    ok(post_to(&daemon, "small", "frames", lone_frame(1, NULL)));
    WAIT_UNTIL(metric(&daemon, "director_worlds_resuming") == 1);
    assert_contains(out_of(RUN_CTL("--url", daemon.url, "status")), "still to be resumed: 1");
    write_text(daemon.config_path, config_with("'max_players': 1"));
    ok(http_post(&daemon, "/v1/reload", "{}"));

    unlink(pipe);
    fclose(held);
    expect_ok(waiting[0]);
    expect_ok(waiting[1]);
    assert_near(number_at(world_of(&daemon, "big"), "frames"), 3, 0);
    const char *second_player =
        quoted("{'time': 3, 'partial': true, 'players': [{'id': 'p2', 'pos': [0, 0, 0]}]}");
    assert_refused(post_to(&daemon, "big", "frames", second_player), 413, "too_large");
    assert_near(metric(&daemon, "director_recoveries_total{outcome=\"exact\"}"), 2, 0);
    daemon_stop(&daemon);
}

TEST(the_list_of_worlds_waits_until_it_is_whole)
{
    struct running_daemon daemon = crash_with_two_worlds();
    const char *pipe = make_slow(&daemon, "big");
    daemon_start_listening(&daemon);
    FILE *held = hold(pipe);
    int waiting = http_connect(&daemon);
    send_text(waiting, "GET /v1/worlds HTTP/1.1\r\n\r\n");
    ok(post_to(&daemon, "small", "frames", lone_frame(1, NULL)));
    assert_near(number_at(ok(http_get(&daemon, "/v1/status")), "worlds_resuming"), 1, 0);
    unlink(pipe);
    fclose(held);
    const char *list = receive(waiting);
    assert_contains(list, "\"big\"");
    assert_contains(list, "\"small\"");
    close(waiting);
    daemon_stop(&daemon);
}

TEST(a_world_that_waits_its_turn_to_be_resumed_is_in_use_and_cannot_be_deleted)
{
    enum { SLOW_WORLDS = 6 }; /* as many as a start ever loads at once */
    struct running_daemon daemon = daemon_start(NULL);
    for (int i = 0; i <= SLOW_WORLDS; i++)
        ok(post_to(&daemon, FORMAT("w%d", i), "frames", lone_frame(0, "murder")));
    daemon_stop(&daemon);
    for (int i = 0; i < SLOW_WORLDS; i++)
        make_slow(&daemon, FORMAT("w%d", i));
    daemon_start_listening(&daemon);
    assert_refused(post_to(&daemon, "w6", "delete", "{}"), 409, "world_in_use");
    assert_near(notoriety_of(&daemon, "w6"), 1, 0);
    daemon_signal_and_wait(&daemon, SIGKILL);
}

TEST(a_closed_world_is_read_only_when_it_is_asked_for_and_then_holds_up_nobody)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "old", "frames", lone_frame(0, "murder")));
    ok(post_to(&daemon, "old", "close", "{}"));
    daemon_stop(&daemon);
    const char *pipe = make_slow(&daemon, "old");
    daemon_start_again(&daemon);
    int waiting = send_frame(&daemon, "old", 0);
    FILE *held = hold(pipe);
    ok(post_to(&daemon, "new", "frames", lone_frame(0, NULL)));
    unlink(pipe);
    fclose(held);
    expect_ok(waiting);
    assert_near(notoriety_of(&daemon, "old"), 1, 0);
    daemon_stop(&daemon);
}

TEST(a_world_whose_mark_is_lost_comes_back_with_its_next_request)
{
    struct running_daemon daemon = crash_with_two_worlds();
    shell("rm %s/awake/big", daemon.state_dir);
    daemon_start_again(&daemon);
    assert_near(metric(&daemon, "director_worlds"), 1, 0);
    assert_near(notoriety_of(&daemon, "big"), 1, 0);
    assert_near(metric(&daemon, "director_recoveries_total{outcome=\"exact\"}"), 2, 0);
    daemon_stop(&daemon);
}

TEST(a_folder_with_no_marks_is_searched_once)
{
    struct running_daemon daemon = crash_with_two_worlds();
    daemon_start_again(&daemon);
    ok(post_to(&daemon, "small", "close", "{}"));
    daemon_stop(&daemon);
    shell("rm -r %s/awake", daemon.state_dir);
    for (int to_resume = 2; to_resume >= 1; to_resume--) {
        daemon_start_again(&daemon);
        assert_contains(daemon_log(&daemon), FORMAT("to resume: %d\n", to_resume));
        assert_near(metric(&daemon, "director_worlds"), 1, 0);
        daemon_stop(&daemon);
    }
}

static void expect_big_set_aside(struct running_daemon *daemon)
{
    assert_contains(problems_of(daemon), "world big: is set aside as ");
    assert_contains(problems_of(daemon), "the daemon died while loading it");
    assert_near(notoriety_of(daemon, "small"), 1, 0);
    assert_refused(http_get(daemon, "/v1/worlds/big"), 404, "unknown_world");
    shell("ls %s/damaged/big.1/*.journal", daemon->state_dir);
}

TEST(a_world_that_runs_the_daemon_out_of_memory_is_set_aside_at_the_next_start)
{
#if defined(__SANITIZE_ADDRESS__) || !defined(__linux__)
    skip(); /* the sanitizer needs more address space, and other systems do not limit it */
#endif
    struct running_daemon daemon = crash_with_two_worlds();
    /* Without its mark, the other world is sure not to be loading at the same time. */
    shell("cd %s && rm awake/small && truncate -s 900M worlds/big/*.journal", daemon.state_dir);
    const char *command =
        FORMAT("ulimit -c 0 && ulimit -v 500000 && exec %s -l 127.0.0.1:0 -s %s -c %s",
               build_path("directord"), daemon.state_dir, daemon.config_path);
    const char *const capped[] = {"sh", "-c", command, NULL};
    struct finished died = process_run(capped);
    assert_int_equal(died.status, 128 + SIGABRT);
    assert_contains(died.err, "directord: out of memory\n");

    server_start(&daemon, capped);
    daemon_await_resumption(&daemon);
    expect_big_set_aside(&daemon);
    daemon_stop(&daemon);
}

static void kill_while_big_loads(struct running_daemon *daemon, const char *pipe)
{
    daemon_start_listening(daemon);
    FILE *held = hold(pipe);
    daemon_signal_and_wait(daemon, SIGKILL);
    fclose(held);
}

/* The system kills a process that takes too much memory just as an operator would. */
TEST(a_world_is_set_aside_after_three_kills_in_a_row_while_it_loads_and_can_be_put_back)
{
    struct running_daemon daemon = crash_with_two_worlds();
    const char *pipe = make_slow(&daemon, "big");
    for (int kills = 0; kills < 2; kills++)
        kill_while_big_loads(&daemon, pipe);
    unlink(pipe);
    daemon_start_again(&daemon);
    assert_near(notoriety_of(&daemon, "big"), 1, 0);
    assert_string_equal(problems_of(&daemon), "[]");
    daemon_signal_and_wait(&daemon, SIGKILL);

    make_slow(&daemon, "big");
    for (int kills = 0; kills < 3; kills++)
        kill_while_big_loads(&daemon, pipe);
    daemon_start_again(&daemon);
    expect_big_set_aside(&daemon);
    shell("cd %s && rm damaged/big.1/secret && mv damaged/big.1 worlds/big", daemon.state_dir);
    assert_near(notoriety_of(&daemon, "big"), 1, 0);
    daemon_stop(&daemon);
}

#ifdef F_SETLEASE
/* The daemon's event loop waits at a leased file, and is aborted there. */
static void abort_as_it_stores_a_secret(struct running_daemon *daemon)
{
    int draft = open(FORMAT("%s/worlds/w/secret.new", daemon->state_dir), O_RDONLY | O_CREAT, 0600);
    signal(SIGIO, SIG_IGN);
    assert_int_equal(fcntl(draft, F_SETLEASE, F_RDLCK), 0);
    daemon_limit(daemon, RLIMIT_CORE, 0);
    int waiting = http_connect(daemon);
    send_text(waiting,
              "POST /v1/worlds/w/open HTTP/1.1\r\nContent-Length: 14\r\n\r\n{\"secret\":\"s\"}");
    WAIT_UNTIL(fcntl(draft, F_GETLEASE) == F_UNLCK);
    daemon_signal_and_wait(daemon, SIGABRT);
    close(waiting);
    close(draft);
}
#endif

TEST(an_abort_in_the_request_that_loaded_a_world_is_not_blamed_on_its_files)
{
#ifndef F_SETLEASE
    skip();
#else
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
    ok(post_to(&daemon, "w", "close", "{}"));
    abort_as_it_stores_a_secret(&daemon);
    daemon_start_again(&daemon);
    assert_string_equal(problems_of(&daemon), "[]");
    ok(post_to(&daemon, "w", "open", "{}"));
    assert_near(notoriety_of(&daemon, "w"), 1, 0);
    daemon_stop(&daemon);
#endif
}

TEST(a_stop_while_a_world_loads_counts_nothing_against_it)
{
    struct running_daemon daemon = crash_with_two_worlds();
    const char *pipe = make_slow(&daemon, "big");
    for (int stops = 0; stops < 3; stops++) {
        daemon_start_listening(&daemon);
        FILE *held = hold(pipe);
        int listing = http_connect(&daemon);
        send_text(listing, "GET /v1/worlds HTTP/1.1\r\n\r\n");
        int waiting = send_frame(&daemon, "big", 1);
        kill(daemon.process.pid, SIGTERM);
        WAIT_UNTIL(strstr(daemon_log(&daemon), "stopping"));
        fclose(held);
        assert_int_equal(process_wait(&daemon.process), 0);
        close(waiting);
        close(listing);
    }
    unlink(pipe);
    daemon_start_again(&daemon);
    assert_near(metric(&daemon, "director_recoveries_total{outcome=\"exact\"}"), 2, 0);
    assert_near(number_at(world_of(&daemon, "big"), "frames"), 1, 0);
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            other_worlds_and_reloads_are_served_while_one_recovers_and_its_frames_wait_in_order),
        cmocka_unit_test(the_list_of_worlds_waits_until_it_is_whole),
        cmocka_unit_test(a_world_that_waits_its_turn_to_be_resumed_is_in_use_and_cannot_be_deleted),
        cmocka_unit_test(a_closed_world_is_read_only_when_it_is_asked_for_and_then_holds_up_nobody),
        cmocka_unit_test(a_world_whose_mark_is_lost_comes_back_with_its_next_request),
        cmocka_unit_test(a_folder_with_no_marks_is_searched_once),
        cmocka_unit_test(a_world_that_runs_the_daemon_out_of_memory_is_set_aside_at_the_next_start),
        cmocka_unit_test(
            a_world_is_set_aside_after_three_kills_in_a_row_while_it_loads_and_can_be_put_back),
        cmocka_unit_test(an_abort_in_the_request_that_loaded_a_world_is_not_blamed_on_its_files),
        cmocka_unit_test(a_stop_while_a_world_loads_counts_nothing_against_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
