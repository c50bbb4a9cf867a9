/* The daemon with the tools that it is run with: Prometheus, systemd and HAProxy. */
#include <fcntl.h>
#include <signal.h>

#include "tests/daemon/daemon_fixture.h"
#include "tests/support/listener.h"

enum { WORLDS = 12 };

TEST(metrics_count_what_happened_and_name_no_world_or_player)
{
    struct running_daemon daemon = daemon_start(NULL);
    json_t *reply = ok(post_to(&daemon, "nameless", "frames", lone_frame(1, "murder")));
    assert_refused(post_to(&daemon, "nameless", "frames", lone_frame(0, NULL)), 409,
                   "time_went_backwards");
    assert_near(metric(&daemon, "director_frames_total"), 1, 0);
    assert_near(metric(&daemon, "director_frame_duration_seconds_bucket{le=\"+Inf\"}"), 1, 0);
    assert_near(metric(&daemon, "director_commands_total"),
                (double)json_array_size(json_at(reply, "commands")), 0);
    assert_near(metric(&daemon, "director_http_replies_total{code=\"409\"}"), 1, 0);
    assert_near(metric(&daemon, "director_players"), 1, 0);
    const char *page = http_get(&daemon, "/metrics").text;
    assert_null(strstr(page, "nameless"));
    assert_null(strstr(page, "p1"));
    daemon_stop(&daemon);
    assert_string_equal(
        shell("%s check metrics <%s 2>&1", tool_path("promtool"), temp_file("metrics", page)), "");
}

TEST(systemd_finds_no_fault_with_the_unit_and_calls_it_safe)
{
    const char *analyze = tool_path("systemd-analyze");
    const char *unit = temp_path("directord.service");
    shell("sed 's|/usr/local/bin/directord|%s|' %s >%s", build_path("directord"),
          source_path("config/deploy/directord.service"), unit);
    assert_string_equal(
        shell("%s verify --man=no --recursive-errors=no %s 2>&1 | grep directord || true", analyze,
              unit),
        "");
    shell("%s verify --man=no --recursive-errors=no %s", analyze, unit);
    shell("%s security --offline=true --threshold=20 %s", analyze, unit);
}

struct proxy {
    struct process process;
    struct listener socket;
    const char *certificate, *curl;
};

static struct proxy start_proxy(const struct running_daemon daemons[2])
{
    const char *haproxy = tool_path("haproxy");
    const char *pem = temp_path("pem");
    struct proxy proxy = {.certificate = temp_path("certificate"), .curl = tool_path("curl")};
    shell("%s req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
          "-addext subjectAltName=IP:127.0.0.1 -keyout %s -out %s && cat %s >>%s",
          tool_path("openssl"), pem, proxy.certificate, proxy.certificate, pem);
    proxy.socket = listener_bind();
    listener_listen(&proxy.socket);
    fcntl(proxy.socket.socket, F_SETFD, 0);
    setenv("DIRECTOR_BIND", FORMAT("fd@%d", proxy.socket.socket), 1);
    setenv("DIRECTOR_PEM", pem, 1);
    setenv("DIRECTOR_ONE", FORMAT("127.0.0.1:%d", daemons[0].port), 1);
    setenv("DIRECTOR_TWO", FORMAT("127.0.0.1:%d", daemons[1].port), 1);
    proxy.process = process_start(
        (const char *[]){haproxy, "-db", "-f", source_path("config/deploy/haproxy.cfg"), NULL});
    return proxy;
}

static void stop_proxy(struct proxy *proxy)
{
    kill(proxy->process.pid, SIGTERM);
    process_wait(&proxy->process);
    listener_close(&proxy->socket);
}

static json_t *post_through(const struct proxy *proxy, const char *path, const char *body)
{
    const char *port = strrchr(proxy->socket.url, ':') + 1;
    const char *text =
        shell("%s -sS --noproxy '*' --cacert %s -d @%s https://127.0.0.1:%ld%s", proxy->curl,
              proxy->certificate, temp_file("body", body), strtol(port, NULL, 10), path);
    return kept(json_loads(text, 0, NULL));
}

static json_t *post_for_world(const struct proxy *proxy, int world, const char *route,
                              const char *body)
{
    return post_through(proxy, FORMAT("/v1/worlds/w%d/%s", world, route), body);
}

/* What a game does: it sends its epoch, and on wrong_epoch opens again with its last save. */
static bool carry_on(const struct proxy *proxy, int world, const char *epoch, const char *save)
{
    const char *frame =
        quoted("{'time': 1, 'epoch': '%s', 'players': [{'id': 'p1', 'pos': [0, 0, 0]}]}", epoch);
    json_t *reply = post_for_world(proxy, world, "frames", frame);
    bool moved = text_equal(text_at(reply, "error.code"), "wrong_epoch");
    if (moved) {
        post_for_world(proxy, world, "open", quoted("{'save': '%s'}", save));
        reply = post_for_world(proxy, world, "frames", lone_frame(1, NULL));
    }
    assert_near(number_at(reply, "players.0.notoriety"), 1, 0);
    return moved;
}

TEST(behind_haproxy_the_games_of_a_stopped_daemon_carry_on_from_their_saves)
{
    tool_path("haproxy");
    struct running_daemon daemons[] = {daemon_start(NULL), daemon_start(NULL)};
    struct proxy proxy = start_proxy(daemons);
    const char *epochs[WORLDS];
    const char *saves[WORLDS];
    bool on_first[WORLDS];
    for (int i = 0; i < WORLDS; i++) {
        epochs[i] = text_at(post_for_world(&proxy, i, "frames", lone_frame(0, "murder")), "epoch");
        saves[i] = text_at(post_for_world(&proxy, i, "save", "{}"), "save");
        on_first[i] = http_get(&daemons[0], FORMAT("/v1/worlds/w%d", i)).status == 200;
    }
    double held_by_first = metric(&daemons[0], "director_worlds");
    assert_between(held_by_first, 1, WORLDS - 1);
    assert_near(metric(&daemons[1], "director_worlds"), WORLDS - held_by_first, 0);
    assert_string_equal(text_at(post_through(&proxy, "/v1/reload", "{}"), "error.code"),
                        "unknown_route");

    daemon_stop(&daemons[0]);
    WAIT_UNTIL(strstr(read_text(proxy.process.err_path), "daemons/one is DOWN"));
    for (int i = 0; i < WORLDS; i++)
        assert_int_equal(carry_on(&proxy, i, epochs[i], saves[i]), on_first[i]);
    assert_near(metric(&daemons[1], "director_worlds"), WORLDS, 0);
    stop_proxy(&proxy);
    daemon_stop(&daemons[1]);
}

/* The proxy stands in for a game's listener. */
TEST(a_push_over_https_goes_only_to_one_whose_certificate_is_trusted)
{
    tool_path("haproxy");
    struct running_daemon daemon = daemon_start(quoted("{'extends': 'city'}"));
    struct proxy proxy = start_proxy((struct running_daemon[]){daemon, daemon});
    ok(post_to(&daemon, "w", "open",
               quoted("{'callback': 'https%s'}", proxy.socket.url + strlen("http"))));
    ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
    WAIT_UNTIL(strstr(http_get(&daemon, "/v1/worlds/w").text, "certificate"));
    assert_near(number_at(world_of(&daemon, "w"), "push.delivered"), 0, 0);
    write_text(daemon.config_path,
               quoted("{'extends': 'city', 'push': {'ca_file': '%s'}}", proxy.certificate));
    ok(http_post(&daemon, "/v1/reload", "{}"));
    WAIT_UNTIL(strstr(http_get(&daemon, "/v1/worlds/w").text, "answered with status 404"));
    stop_proxy(&proxy);
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metrics_count_what_happened_and_name_no_world_or_player),
        cmocka_unit_test(systemd_finds_no_fault_with_the_unit_and_calls_it_safe),
        cmocka_unit_test(behind_haproxy_the_games_of_a_stopped_daemon_carry_on_from_their_saves),
        cmocka_unit_test(a_push_over_https_goes_only_to_one_whose_certificate_is_trusted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
