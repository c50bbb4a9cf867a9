/* Clients that ask too much, or too slowly, while the others are served. */
#include <curl/curl.h>
#include <limits.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/daemon/daemon_fixture.h"
#include "tests/support/listener.h"

static const char HEALTH[] = "GET /healthz HTTP/1.1\r\n\r\n";

static bool has_input(int connection)
{
    char byte;
    return recv(connection, &byte, 1, MSG_PEEK | MSG_DONTWAIT) > 0;
}

static const char *repeated(const char *text, int times)
{
    char *all = arena_take(test_arena(), strlen(text) * (size_t)times + 1);
    for (char *at = all; times-- > 0;)
        at = stpcpy(at, text);
    return all;
}

TEST(a_frame_past_a_limit_is_refused_by_the_name_of_the_limit)
{
    static const char *const lists[] = {"players", "npcs", "items", "events", "spawn_points"};
    struct running_daemon daemon =
        daemon_start(config_with("'max_players': 2, 'max_npcs': 2, 'max_events': 2, "
                                 "'max_items': 2, 'max_spawn_points': 2, 'max_worlds': 1"));
    ok(post_to(&daemon, "w", "open", "{}"));
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        ok(post_to(&daemon, "w", "frames", quoted("{'time': 0, '%s': [{}, {}]}", lists[i])));
        struct response refusal =
            post_to(&daemon, "w", "frames", quoted("{'time': 9, '%s': [{}, {}, {}]}", lists[i]));
        assert_contains(assert_refused(refusal, 413, "too_large"),
                        FORMAT("server.max_%s", lists[i]));
    }
    struct response deep = post_to(&daemon, "w", "frames", repeated("[", 100000));
    assert_contains(assert_refused(deep, 400, "bad_json"), "64 deep");
    assert_refused(post_to(&daemon, repeated("w", 65), "open", "{}"), 400, "bad_world_id");
    assert_contains(assert_refused(post_to(&daemon, "x", "open", "{}"), 429, "too_many_worlds"),
                    "server.max_worlds");
    assert_near(number_at(world_of(&daemon, "w"), "time"), 0, 0);
    daemon_stop(&daemon);
}

TEST(a_body_that_is_too_large_is_refused_before_it_is_sent_and_also_after)
{
    struct running_daemon daemon = daemon_start(config_with("'max_body_bytes': 100000"));
    int connection = http_connect(&daemon);
    send_text(connection,
              "POST /v1/worlds/w/frames HTTP/1.1\r\nContent-Length: 9999999999\r\n\r\n");
    assert_contains(receive(connection), "server.max_body_bytes");
    close(connection);

    connection = http_connect(&daemon);
    send_text(connection, "POST /v1/worlds/w/frames HTTP/1.1\r\nContent-Length: 8000000\r\n\r\n");
    send_text(connection, repeated("        ", 1000000));
    assert_contains(receive(connection), "HTTP/1.1 413");
    close(connection);
    ok(post_to(&daemon, "w", "frames", quoted("{'time': 0}%s", repeated(" ", 99989))));
    daemon_stop(&daemon);
}

TEST(each_refusal_of_evhttps_own_becomes_one_reply_in_json)
{
    static const char *const cases[][3] = {
        {"nonsense\r\n\r\n", "HTTP/1.1 400", "bad_http"},
        {"GET /healthz HTTP/1.1\r\nno colon\r\n\r\n", "HTTP/1.1 400", "bad_http"},
        {"POST / HTTP/1.1\r\nExpect: much\r\nContent-Length: 1\r\n\r\n", "HTTP/1.1 400",
         "bad_http"},
        {"POST / HTTP/1.0\r\nContent-Length: 2000\r\n\r\n", "HTTP/1.1 413", "too_large"},
        {"POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\nfff\r\n", "HTTP/1.1 413",
         "too_large"},
    };
    struct running_daemon daemon = daemon_start(config_with("'max_body_bytes': 1024"));
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        int connection = http_connect(&daemon);
        /* A route's own refusal is left as it is, and keeps the connection. */
        send_text(connection, "GET /nothing HTTP/1.1\r\n\r\n");
        assert_contains(receive(connection), "unknown_route");
        send_text(connection, cases[i][0]);
        const char *reply = receive(connection);
        assert_ptr_equal(strstr(reply, cases[i][1]), reply);
        const json_t *body = kept(json_loads(strstr(reply, "\r\n\r\n"), 0, NULL));
        assert_string_equal(text_at(body, "error.code"), cases[i][2]);
        close(connection);
    }
    WAIT_UNTIL(metric(&daemon, "director_connections") == 1);
    daemon_stop(&daemon);
}

TEST(a_client_that_drips_is_cut_off_and_one_that_rests_between_requests_is_not)
{
    static const char *const starts[] = {
        "GET /healthz HTTP/1.1\r\nX-Slow: ",
        "POST /v1/worlds/w/frames HTTP/1.1\r\nContent-Length: 999999\r\n\r\n"};
    struct running_daemon daemon = daemon_start(config_with("'request_s': 1"));
    int resting = http_connect(&daemon);
    send_text(resting, HEALTH);
    assert_contains(receive(resting), "200 OK");
    int dripping[] = {http_connect(&daemon), http_connect(&daemon)};
    for (size_t i = 0; i < COUNT_OF(dripping); i++)
        send_text(dripping[i], starts[i]);
    for (size_t i = 0; i < COUNT_OF(dripping); i++) {
        WAIT_UNTIL((send(dripping[0], "1", 1, MSG_NOSIGNAL),
                    send(dripping[1], "1", 1, MSG_NOSIGNAL), has_input(dripping[i])));
        assert_contains(receive(dripping[i]), "server.request_s");
    }
    send_text(resting, HEALTH);
    assert_contains(receive(resting), "200 OK");
    assert_near(metric(&daemon, "director_requests_timed_out_total"), 2, 0);
    daemon_stop(&daemon);
    close(resting), close(dripping[0]), close(dripping[1]);
}

TEST(a_client_that_sends_and_never_reads_is_held_back_and_then_cut_off)
{
    struct running_daemon daemon =
        daemon_start(config_with("'request_s': 1, 'max_body_bytes': 1024"));
    const char *requests = repeated("GET /v1/config HTTP/1.1\r\n\r\n", 10000);
    int connection = http_connect(&daemon);
    size_t sent = 0;
    ssize_t took;
    while (sent < (size_t)1 << 30 &&
           (took = send(connection, requests, strlen(requests), MSG_NOSIGNAL)) > 0)
        sent += (size_t)took;
    assert_at_most((double)sent, 64e6); /* what the kernel's buffers may hold */
    WAIT_UNTIL(metric(&daemon, "director_connections") == 1);
    close(connection);
    daemon_stop(&daemon);
}

TEST(a_connection_past_the_limit_is_told_so_and_the_others_are_served)
{
    struct running_daemon daemon = daemon_start(config_with("'max_connections': 2"));
    int held[] = {http_connect(&daemon), http_connect(&daemon)};
    assert_contains(assert_refused(http_get(&daemon, "/healthz"), 503, "too_many_connections"),
                    "server.max_connections");
    send_text(held[1], HEALTH);
    assert_contains(receive(held[1]), "200 OK");
    close(held[0]);
    WAIT_UNTIL(http_get(&daemon, "/healthz").status == 200);
    daemon_stop(&daemon);
    close(held[1]);
}

TEST(out_of_descriptors_it_serves_who_it_has_and_lets_the_rest_wait)
{
    struct running_daemon daemon = daemon_start(NULL);
    int early = http_connect(&daemon);
    send_text(early, HEALTH);
    assert_contains(receive(early), "200 OK");
    daemon_limit(&daemon, RLIMIT_NOFILE, 3);
    int late = http_connect(&daemon);
    send_text(late, HEALTH);
    WAIT_UNTIL(strstr(daemon_log(&daemon), "cannot accept connections"));
    send_text(early, HEALTH);
    assert_contains(receive(early), "200 OK");

    daemon_limit(&daemon, RLIMIT_NOFILE, ULONG_MAX);
    assert_contains(receive(late), "200 OK");
    daemon_stop(&daemon);
    assert_null(strstr(strstr(daemon_log(&daemon), "cannot accept") + 1, "cannot accept"));
    close(early), close(late);
}

TEST(a_silent_connection_is_closed_whether_or_not_it_has_been_used)
{
    struct running_daemon daemon = daemon_start(config_with("'idle_s': 1"));
    int unused = http_connect(&daemon);
    int used = http_connect(&daemon);
    send_text(used, HEALTH);
    assert_contains(receive(used), "200 OK");
    char byte;
    WAIT_UNTIL(recv(unused, &byte, 1, MSG_DONTWAIT) == 0 &&
               recv(used, &byte, 1, MSG_DONTWAIT) == 0);
    daemon_stop(&daemon);
    close(unused), close(used);
}

/* The lookup never ends, so a daemon that waited for it would answer nothing more. */
TEST(a_slow_name_lookup_holds_up_no_timeout_no_open_and_no_stop)
{
    if (!CURL_AT_LEAST_VERSION(7, 87, 0)) {
        print_message("skipped, for libcurl before 7.87 cannot abandon a lookup\n");
        skip();
    }
    struct running_daemon daemon = {
        .config_path = temp_file(
            "config.json",
            quoted("{'extends': 'city', 'push': {'hosts': ['slow.test'], 'timeout_s': 0.2}}"))};
    daemon_launch(&daemon, "tests/daemon/directord_with_test_names", (const char *[]){NULL});
    for (int i = 0; i < 2; i++) {
        ok(post_to(&daemon, "w", "open", quoted("{'callback': 'http://slow.test/'}")));
        ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
        WAIT_UNTIL(number_at(world_of(&daemon, "w"), "push.failures") > 0);
    }
    assert_contains(daemon_log(&daemon), "a slow lookup has begun");
    daemon_stop(&daemon);
}

TEST(a_push_that_was_given_up_during_its_lookup_is_not_sent_when_the_lookup_ends)
{
    struct listener game = listener_bind();
    listener_listen(&game);
    const char *end = temp_path("end");
    setenv("LOOKUPS_END", end, 1);
    struct running_daemon daemon = {
        .config_path = temp_file(
            "config.json",
            quoted("{'extends': 'city', 'push': {'hosts': ['slow.test'], 'timeout_s': 60}}"))};
    daemon_launch(&daemon, "tests/daemon/directord_with_test_names", (const char *[]){NULL});
    unsetenv("LOOKUPS_END");
    ok(post_to(&daemon, "w", "open",
               quoted("{'callback': 'http://slow.test%s'}", strrchr(game.url, ':'))));
    ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
    WAIT_UNTIL(strstr(daemon_log(&daemon), "a slow lookup has begun"));
    ok(post_to(&daemon, "w", "open", "{}"));
    const char *count_threads = FORMAT("ls /proc/%d/task | wc -l", daemon.process.pid);
    const char *threads = shell("%s", count_threads);
    write_text(end, "");
    WAIT_UNTIL(!text_equal(shell("%s", count_threads), threads));
    for (int i = 0; i < 3; i++) /* turns of its loop, in which it would connect */
        ok(http_get(&daemon, "/v1/status"));
    assert_false(listener_has_caller(&game));
    daemon_stop(&daemon);
    listener_close(&game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frame_past_a_limit_is_refused_by_the_name_of_the_limit),
        cmocka_unit_test(a_body_that_is_too_large_is_refused_before_it_is_sent_and_also_after),
        cmocka_unit_test(each_refusal_of_evhttps_own_becomes_one_reply_in_json),
        cmocka_unit_test(a_client_that_drips_is_cut_off_and_one_that_rests_between_requests_is_not),
        cmocka_unit_test(a_client_that_sends_and_never_reads_is_held_back_and_then_cut_off),
        cmocka_unit_test(a_connection_past_the_limit_is_told_so_and_the_others_are_served),
        cmocka_unit_test(out_of_descriptors_it_serves_who_it_has_and_lets_the_rest_wait),
        cmocka_unit_test(a_silent_connection_is_closed_whether_or_not_it_has_been_used),
        cmocka_unit_test(a_slow_name_lookup_holds_up_no_timeout_no_open_and_no_stop),
        cmocka_unit_test(
            a_push_that_was_given_up_during_its_lookup_is_not_sent_when_the_lookup_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
