/* Tokens, hosts, origins and callbacks. */
#include <sys/socket.h>
#include <unistd.h>

#include "daemon/routes/routes.h"
#include "tests/daemon/daemon_fixture.h"
#include "tests/support/listener.h"

#define ADMIN "admin-0123456789abcdef"
#define GAME "game-0123456789abcdef"
#define MONITOR "monitor-0123456789abcdef"

static const char TOKENS[] = "\xef\xbb\xbf# who may call\r\nadmin " ADMIN "\r\n\r\n"
                             "game " GAME " arena eu-* # two kinds\r\nmonitor " MONITOR;

static struct running_daemon start_with_tokens(const char *token_file, const char *server_keys)
{
    struct running_daemon daemon = {.config_path =
                                        temp_file("config.json", config_with(server_keys))};
    daemon_launch(&daemon, "directord", (const char *[]){"-t", token_file, NULL});
    return daemon;
}

static struct response call_as(const struct running_daemon *daemon, const char *token, bool posts,
                               const char *path)
{
    return http_request(daemon, posts ? "POST" : "GET", path,
                        token ? FORMAT("Authorization: Bearer %s", token) : NULL,
                        posts ? lone_frame(0, NULL) : NULL);
}

static const char *path_for(const struct route *route, const char *world)
{
    const char *slot = strstr(route->path, "ID");
    return slot ? FORMAT("%.*s%s%s", (int)(slot - route->path), route->path, world, slot + 2)
                : route->path;
}

TEST(listening_beyond_loopback_needs_tokens)
{
    struct finished run = RUN_DAEMON("-l", "0.0.0.0:0", "-s", temp_path("state"));
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "need tokens");

    struct running_daemon daemon = {0};
    daemon_launch(&daemon, "directord",
                  (const char *[]){"-l", "0.0.0.0:0", "-t", temp_file("tokens", TOKENS), NULL});
    assert_contains(daemon_log(&daemon), "listening on http://0.0.0.0:");
    ok(call_as(&daemon, ADMIN, false, "/v1/status"));
    daemon_stop(&daemon);
}

TEST(every_route_that_tells_anything_needs_a_known_token)
{
    struct running_daemon daemon = start_with_tokens(temp_file("tokens", TOKENS), "");
    const char *const strangers[] = {NULL, "x", ADMIN "0", "admin-0123456789abcde"};
    for (const struct route *route = routes; route->path; route++) {
        if (text_equal(route->path, "/healthz") || text_equal(route->path, "/"))
            continue;
        for (size_t i = 0; i < COUNT_OF(strangers); i++)
            assert_refused(call_as(&daemon, strangers[i], route->posts, path_for(route, "arena")),
                           401, "unauthorized");
    }
    ok(http_get(&daemon, "/healthz"));
    assert_int_equal(
        json_array_size(json_at(ok(call_as(&daemon, ADMIN, false, "/v1/worlds")), "worlds")), 0);
    daemon_stop(&daemon);
}

TEST(a_large_body_is_read_only_behind_a_known_token)
{
    struct running_daemon daemon = start_with_tokens(temp_file("tokens", TOKENS), "");
    const char *body = FORMAT("%200000s", lone_frame(0, NULL));
    const char *head =
        FORMAT("POST /v1/worlds/arena/frames HTTP/1.1\r\nContent-Length: %zu\r\n", strlen(body));
    const char *const strangers[] = {"", "Authorization: Bearer x\r\n", "X: Bearer " GAME "\r\n"};
    for (size_t i = 0; i < COUNT_OF(strangers); i++) {
        int connection = http_connect(&daemon);
        /* A header may come in two pieces. Another caller's answer shows that the first is in. */
        send_text(connection, FORMAT("%sauthorization:  bearer %.5s", head, GAME));
        ok(http_get(&daemon, "/healthz"));
        send_text(connection, FORMAT("%s \r\n\r\n%s", &GAME[5], body));
        assert_contains(receive(connection), "200 OK");

        /* The token does not count for the next request, which is refused without its body. */
        send_text(connection, FORMAT("%s%s\r\n", head, strangers[i]));
        const char *refusal = receive(connection);
        assert_contains(refusal, "HTTP/1.1 401");
        assert_contains(refusal, "WWW-Authenticate: Bearer");
        assert_contains(refusal, "unauthorized");
        close(connection);
    }
    daemon_stop(&daemon);
}

TEST(a_body_past_the_limit_is_refused_as_that_on_a_used_connection_with_a_token)
{
    struct running_daemon daemon =
        start_with_tokens(temp_file("tokens", TOKENS), "'max_body_bytes': 1024");
    int connection = http_connect(&daemon);
    send_text(connection, "GET /healthz HTTP/1.1\r\n\r\n");
    assert_contains(receive(connection), "200 OK");
    send_text(connection, "POST /v1/worlds/arena/frames HTTP/1.1\r\nAuthorization: Bearer " GAME
                          "\r\nContent-Length: 1025\r\n\r\n{");
    assert_contains(receive(connection), "too_large");
    close(connection);
    daemon_stop(&daemon);
}

TEST(a_games_token_reaches_its_own_worlds_and_nothing_else)
{
    struct running_daemon daemon = start_with_tokens(temp_file("tokens", TOKENS), "");
    ok(call_as(&daemon, GAME, true, "/v1/worlds/arena/frames"));
    ok(call_as(&daemon, GAME, true, "/v1/worlds/eu-7/frames"));
    ok(call_as(&daemon, GAME, false, "/v1/worlds/eu-7/why"));
    ok(call_as(&daemon, ADMIN, true, "/v1/worlds/arena2/frames"));
    for (const struct route *route = routes; route->path; route++) {
        static const char *const for_any_game[] = {"/v1/worlds", "/v1/story", "/v1/story/preview",
                                                   NULL};
        if (route->access == ACCESS_ANYONE || text_index(for_any_game, route->path) >= 0)
            continue;
        assert_refused(call_as(&daemon, GAME, route->posts, path_for(route, "arena2")), 403,
                       "forbidden");
        long status = call_as(&daemon, MONITOR, route->posts, path_for(route, "arena")).status;
        assert_int_equal(status, text_equal(route->path, "/metrics") ? 200 : 403);
    }
    struct response listed = call_as(&daemon, GAME, false, "/v1/worlds");
    assert_int_equal(json_array_size(json_at(ok(listed), "worlds")), 2);
    assert_null(strstr(listed.text, "arena2"));
    daemon_stop(&daemon);
}

TEST(directorctl_works_with_a_token)
{
    struct running_daemon daemon = start_with_tokens(temp_file("tokens", TOKENS), "");
    assert_int_equal(RUN_CTL("--url", daemon.url, "status").status, 1);
    assert_int_equal(RUN_CTL("--url", daemon.url, "--token", ADMIN, "status").status, 0);
    assert_int_equal(RUN_CTL("--url", daemon.url, "--token", GAME, "reload").status, 1);
    daemon_stop(&daemon);
}

TEST(a_reload_changes_the_tokens_whole_or_not_at_all_and_shows_none)
{
    const char *file = temp_file("tokens", TOKENS);
    struct running_daemon daemon = start_with_tokens(file, "");
    ok(call_as(&daemon, GAME, true, "/v1/worlds/arena/frames"));
    const char *const unsound[] = {"",
                                   "# none\n",
                                   ADMIN "\n",
                                   "admin short\n",
                                   "game " GAME "\n",
                                   "admin " ADMIN " " GAME "\n",
                                   "game " GAME " a*b\n",
                                   "admin " ADMIN "\nmonitor " ADMIN "\n"};
    const char *shown = "";
    for (size_t i = 0; i < COUNT_OF(unsound); i++) {
        write_text(file, unsound[i]);
        struct response refusal = call_as(&daemon, ADMIN, true, "/v1/reload");
        assert_contains(assert_refused(refusal, 422, "bad_config"), file);
        shown = FORMAT("%s%s", shown, refusal.text);
    }
    ok(call_as(&daemon, GAME, false, "/v1/worlds/arena"));

    write_text(file, "admin " ADMIN "\n");
    shown = FORMAT("%s%s", shown, call_as(&daemon, ADMIN, true, "/v1/reload").text);
    assert_refused(call_as(&daemon, GAME, false, "/v1/worlds/arena"), 401, "unauthorized");
    shown = FORMAT("%s%s%s", shown, call_as(&daemon, ADMIN, false, "/v1/config").text,
                   call_as(&daemon, ADMIN, false, "/v1/status").text);
    daemon_stop(&daemon);
    assert_null(strstr(FORMAT("%s%s", shown, daemon_log(&daemon)), "0123456789abcdef"));
}

static const char *raw_call(const struct running_daemon *daemon, const char *line,
                            const char *headers)
{
    const char *request = FORMAT("%s HTTP/1.1\r\n%s\r\nConnection: close\r\n\r\n", line, headers);
    return http_raw(daemon, request, strlen(request));
}

TEST(a_host_is_served_only_if_it_is_listed)
{
    struct running_daemon daemon = daemon_start(config_with("'hosts': ['director.example']"));
    ok(http_request(&daemon, "GET", "/v1/status", "Host: Director.Example:443", NULL));
    const char *const foreign[] = {"other.example", "director.example.other.example",
                                   "127.0.0.1.other.example", "192.0.2.1"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++)
        assert_refused(
            http_request(&daemon, "GET", "/v1/status", FORMAT("Host: %s", foreign[i]), NULL), 403,
            "forbidden_host");
    daemon_stop(&daemon);
}

TEST(a_listed_origin_gets_cors_and_any_other_403)
{
    static const char allowed[] = "Access-Control-Allow-Origin: https://game.example\r\n";
    static const char listed[] = "Host: localhost\r\nOrigin: https://game.example";
    struct running_daemon daemon =
        start_with_tokens(temp_file("tokens", TOKENS), "'origins': ['https://game.example']");
    const char *preflight = raw_call(&daemon, "OPTIONS /v1/worlds/arena/frames", listed);
    assert_contains(preflight, "HTTP/1.1 204");
    assert_contains(preflight, allowed);
    assert_contains(preflight, "Access-Control-Allow-Headers: Authorization, Content-Type");
    const char *refusal = raw_call(&daemon, "GET /v1/worlds", listed);
    assert_contains(refusal, "HTTP/1.1 401");
    assert_contains(refusal, allowed);

    const char *const foreign[] = {"http://game.example", "https://game.example:8443", "null"};
    for (size_t i = 0; i < COUNT_OF(foreign); i++) {
        refusal = raw_call(&daemon, "OPTIONS /v1/worlds/arena/frames",
                           FORMAT("Host: localhost\r\nOrigin: %s", foreign[i]));
        assert_contains(refusal, "forbidden_origin");
        assert_null(strstr(refusal, "Access-Control"));
    }
    daemon_stop(&daemon);
}

TEST(a_secret_must_be_fit_for_a_header_and_lasts_for_one_epoch)
{
    struct running_daemon daemon = daemon_start(NULL);
    const char *const unfit[] = {"a\\r\\nX-Other: b", " a", "caf\\u00e9", FORMAT("%0257d", 0)};
    for (size_t i = 0; i < COUNT_OF(unfit); i++)
        assert_refused(post_to(&daemon, "w", "open", quoted("{'secret': '%s'}", unfit[i])), 400,
                       "bad_request");

    struct listener listener = listener_bind();
    listener_listen(&listener);
    const char *const secrets[] = {FORMAT("%0256d", 7), "two words", ""};
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        ok(post_to(
            &daemon, "w", "open",
            quoted("{'callback': '%s', 'secret': '%s', 'reset': true}", listener.url, secrets[i])));
        ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
        struct push_received push = listener_take(&listener);
        if (secrets[i][0])
            assert_contains(push.head, FORMAT("\r\nX-Director-Secret: %s\r\n", secrets[i]));
        else
            assert_null(strstr(push.head, "X-Director-Secret"));
        push_answer(push, 200);
        WAIT_UNTIL(number_at(world_of(&daemon, "w"), "push.delivered") > 0);
    }
    daemon_stop(&daemon);
    assert_null(strstr(daemon_log(&daemon), "two words"));
    listener_close(&listener);
}

TEST(a_push_takes_no_proxy_and_follows_no_redirect)
{
    struct listener game = listener_bind();
    struct listener elsewhere = listener_bind();
    listener_listen(&game);
    listener_listen(&elsewhere);
    unsetenv("no_proxy");
    unsetenv("NO_PROXY");
    setenv("http_proxy", elsewhere.url, 1);
    struct running_daemon daemon = daemon_start(NULL);
    unsetenv("http_proxy");
    ok(post_to(&daemon, "w", "open", quoted("{'callback': '%s'}", game.url)));
    ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));

    struct push_received push = listener_take(&game);
    const char *redirect = FORMAT(
        "HTTP/1.1 307 Moved\r\nLocation: %s\r\nContent-Length: 0\r\nConnection: close\r\n\r\n",
        elsewhere.url);
    assert_int_equal(send(push.connection, redirect, strlen(redirect), 0), strlen(redirect));
    close(push.connection);
    push_answer(listener_take(&game), 200);
    assert_false(listener_has_caller(&elsewhere));
    daemon_stop(&daemon);
    listener_close(&game);
    listener_close(&elsewhere);
}

/* The test's own daemon finds every name under .test at loopback. */
TEST(a_callback_is_used_only_while_its_host_is_listed)
{
    const char *listing = quoted("{'extends': 'city', 'push': {'hosts': ['game.test']}}");
    struct running_daemon daemon = {.config_path = temp_file("config.json", listing)};
    daemon_launch(&daemon, "tests/daemon/directord_with_test_names", (const char *[]){NULL});
    struct listener listener = listener_bind();
    listener_listen(&listener);
    const char *port = strrchr(listener.url, ':');
    const char *const refused[] = {"http://other.test", "http://game.test@other.test",
                                   "http://game.test.other.test", "ftp://game.test"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_refused(
            post_to(&daemon, "w", "open", quoted("{'callback': '%s%s'}", refused[i], port)), 400,
            "bad_callback");
    ok(post_to(&daemon, "w", "open", quoted("{'callback': 'http://game.test%s'}", port)));

    write_text(daemon.config_path, quoted("{'extends': 'city'}"));
    ok(http_post(&daemon, "/v1/reload", "{}"));
    ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
    assert_contains(text_at(world_of(&daemon, "w"), "push.error"), "push.hosts");
    assert_false(listener_has_caller(&listener));

    write_text(daemon.config_path, listing);
    ok(http_post(&daemon, "/v1/reload", "{}"));
    push_answer(listener_take(&listener), 200);
    daemon_stop(&daemon);
    listener_close(&listener);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(listening_beyond_loopback_needs_tokens),
        cmocka_unit_test(every_route_that_tells_anything_needs_a_known_token),
        cmocka_unit_test(a_large_body_is_read_only_behind_a_known_token),
        cmocka_unit_test(
            a_body_past_the_limit_is_refused_as_that_on_a_used_connection_with_a_token),
        cmocka_unit_test(a_games_token_reaches_its_own_worlds_and_nothing_else),
        cmocka_unit_test(directorctl_works_with_a_token),
        cmocka_unit_test(a_reload_changes_the_tokens_whole_or_not_at_all_and_shows_none),
        cmocka_unit_test(a_host_is_served_only_if_it_is_listed),
        cmocka_unit_test(a_listed_origin_gets_cors_and_any_other_403),
        cmocka_unit_test(a_secret_must_be_fit_for_a_header_and_lasts_for_one_epoch),
        cmocka_unit_test(a_push_takes_no_proxy_and_follows_no_redirect),
        cmocka_unit_test(a_callback_is_used_only_while_its_host_is_listed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
