/* The protocol's routes and refusals, against the real daemon. */
#include <signal.h>
#include <unistd.h>

#include "tests/support/http.h"

#define FRAMES "/v1/worlds/w/frames"
#define PLAYER "'players': [{'id': 'p', 'pos': [0, 0, 0]}]"
#define MURDER "'events': [{'type': 'crime', 'player': 'p', 'name': 'murder'}]"

TEST(one_frame_opens_a_world_and_is_answered)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(http_get(&daemon, "/healthz"));
    struct response reply = http_post(&daemon, FRAMES, quoted("{'time': 12.3, " PLAYER "}"));
    assert_string_equal(text_at(ok(reply), "world"), "w");
    assert_contains(reply.text, "\"time\":12.3,");
    assert_null(strstr(reply.text, "null"));
    assert_string_equal(text_at(reply.json, "players.0.phase"), "calm");
    assert_string_equal(text_at(reply.json, "commands.0.type"), "spawn");
    assert_string_equal(text_at(ok(http_get(&daemon, "/v1/worlds")), "worlds.0.world"), "w");
    assert_string_equal(text_at(ok(http_get(&daemon, "/v1/worlds/w")), "players.0.id"), "p");
    assert_non_null(json_at(ok(http_get(&daemon, "/v1/worlds/w/why")), "verdicts.0.key"));
    assert_int_equal(number_at(ok(http_get(&daemon, "/v1/config")), "limits.npcs"), 75);
    daemon_stop(&daemon);
}

/* Posts a frame that answers each spawn of the reply before: with the NPC, or with a failure. */
static json_t *answer_spawns(struct running_daemon *daemon, const json_t *reply, bool fail)
{
    const char *answers = "";
    const json_t *commands = json_at(reply, "commands");
    for (size_t i = 0; i < json_array_size(commands); i++) {
        const json_t *command = json_array_get(commands, i);
        if (text_equal(text_at(command, "type"), "spawn"))
            answers =
                quoted(fail ? "%s%s{'type': 'spawn_failed', 'npc': '%s', 'reason': 'in a wall'}"
                            : "%s%s{'id': '%s', 'archetype': 'civilian', 'pos': [-40, 0, 0]}",
                       answers, answers[0] ? ", " : "", text_at(command, "npc"));
    }
    return ok(http_post(daemon, FRAMES,
                        quoted("{'time': %g, " PLAYER ", '%s': [%s]}", number_at(reply, "time") + 2,
                               fail ? "events" : "npcs", answers)));
}

TEST(status_tells_of_spawns_that_keep_failing_until_they_work_again)
{
    struct running_daemon daemon = daemon_start(NULL);
    json_t *reply = ok(http_post(&daemon, FRAMES, quoted("{'time': 1, " PLAYER "}")));
    assert_null(json_at(ok(http_get(&daemon, "/v1/status")), "problems.0"));
    reply = answer_spawns(&daemon, reply, true);
    const char *problem =
        "world w: the last 16 spawns of the ambient spawner failed; the last reason: in a wall";
    assert_string_equal(text_at(ok(http_get(&daemon, "/v1/status")), "problems.0"), problem);
    assert_contains(RUN_CTL("--url", daemon.url, "status").out, problem);
    answer_spawns(&daemon, answer_spawns(&daemon, reply, false), false);
    assert_null(json_at(ok(http_get(&daemon, "/v1/status")), "problems.0"));
    daemon_stop(&daemon);
}

TEST(bad_json_names_its_cause_and_changes_nothing)
{
    struct running_daemon daemon = daemon_start(NULL);
    assert_contains(
        assert_refused(http_post(&daemon, FRAMES, quoted("{'time': 1")), 400, "bad_json"),
        "ends too soon");
    assert_refused(http_post(&daemon, FRAMES, quoted("{" PLAYER "}")), 400, "bad_frame");
    assert_int_equal(json_array_size(json_at(ok(http_get(&daemon, "/v1/worlds")), "worlds")), 0);

    ok(http_post(&daemon, FRAMES, quoted("{'time': 1, " PLAYER "}")));
    const char *before = http_get(&daemon, "/v1/worlds/w").text;
    assert_refused(http_post(&daemon, FRAMES, quoted("{'time': 2, " MURDER ", " PLAYER " 'x'}")),
                   400, "bad_json");
    assert_refused(http_post(&daemon, "/v1/worlds/w/open", quoted("{'reset': true, 'save': 'x'}")),
                   400, "bad_save");
    assert_refused(
        http_post(&daemon, "/v1/worlds/w/open", quoted("{'callback': 'ftp://localhost/'}")), 400,
        "bad_callback");
    assert_string_equal(http_get(&daemon, "/v1/worlds/w").text, before);
    daemon_stop(&daemon);
}

TEST(frames_out_of_order_or_from_another_epoch_are_refused)
{
    struct running_daemon daemon = daemon_start(NULL);
    const char *frame = quoted("{'seq': 2, 'time': 5, " PLAYER ", " MURDER "}");
    json_t *first = ok(http_post(&daemon, FRAMES, frame));
    json_t *again = ok(http_post(&daemon, FRAMES, frame));
    assert_true(json_is_true(json_at(again, "duplicate")));
    assert_true(json_equal(json_at(again, "commands"), json_at(first, "commands")));
    assert_int_equal(number_at(ok(http_get(&daemon, "/v1/worlds/w")), "players.0.notoriety_points"),
                     45);

    assert_refused(http_post(&daemon, FRAMES, quoted("{'seq': 1, 'time': 6}")), 409, "stale_frame");
    assert_contains(assert_refused(http_post(&daemon, FRAMES, quoted("{'time': 4}")), 409,
                                   "time_went_backwards"),
                    "open");
    ok(http_post(&daemon, "/v1/worlds/w/open", "{}"));
    assert_refused(
        http_post(&daemon, FRAMES, quoted("{'time': 6, 'epoch': '%s'}", text_at(first, "epoch"))),
        409, "wrong_epoch");
    json_t *reopened = ok(http_post(&daemon, FRAMES, quoted("{'seq': 1, 'time': 0, " PLAYER "}")));
    assert_int_equal(number_at(reopened, "players.0.notoriety"), 1);
    daemon_stop(&daemon);
}

TEST(every_refusal_is_json)
{
    struct running_daemon daemon = daemon_start(
        quoted("{'server': {'max_body_bytes': 2000, 'max_worlds': 1, 'max_players': 1}}"));
    assert_refused(http_get(&daemon, "/v2/nothing"), 404, "unknown_route");
    assert_refused(http_get(&daemon, "/v1/worlds/w"), 404, "unknown_world");
    assert_refused(http_get(&daemon, FRAMES), 405, "bad_method");
    assert_refused(http_request(&daemon, "DELETE", "/v1/worlds", NULL, NULL), 405, "bad_method");
    static const char deletions[] = "DELETE /v1/reload HTTP/1.1\r\n\r\n"
                                    "DELETE /healthz HTTP/1.1\r\nConnection: close\r\n\r\n";
    const char *refusals = http_raw(&daemon, deletions, strlen(deletions));
    assert_contains(refusals, "Allow: POST, PUT\r\n");
    assert_contains(refusals, "Allow: GET, HEAD\r\n");
    assert_refused(http_post(&daemon, "/v1/worlds/../open", "{}"), 400, "bad_world_id");
    assert_refused(http_post(&daemon, quoted("/v1/worlds/%065d/open", 1), "{}"), 400,
                   "bad_world_id");
    assert_contains(
        assert_refused(http_post(&daemon, FRAMES, quoted("%50000s", "")), 413, "too_large"),
        "server.max_body_bytes");
    assert_refused(http_post(&daemon, FRAMES, quoted("{'time': 0, 'players': [{}, {}]}")), 413,
                   "too_large");
    assert_contains(http_raw(&daemon, "nonsense\r\n\r\n", 12), "\"code\":\"bad_http\"");
    ok(http_post(&daemon, "/v1/worlds/w/open", "{}"));
    assert_refused(http_post(&daemon, "/v1/worlds/x/open", "{}"), 429, "too_many_worlds");
    daemon_stop(&daemon);
}

TEST(a_closed_world_and_a_stopped_daemon_keep_their_state)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(http_post(&daemon, FRAMES, quoted("{'time': 5, " PLAYER ", " MURDER "}")));
    ok(http_post(&daemon, "/v1/worlds/w/close", "{}"));
    assert_refused(http_get(&daemon, "/v1/worlds/w"), 404, "unknown_world");
    ok(http_post(&daemon, "/v1/worlds/w/open", "{}"));
    json_t *before = ok(http_post(&daemon, FRAMES, quoted("{'time': 0, " PLAYER "}")));
    assert_int_equal(number_at(before, "players.0.notoriety"), 1);

    daemon_stop(&daemon);
    daemon_start_again(&daemon);
    json_t *after = ok(http_post(&daemon, FRAMES, quoted("{'time': 0, " PLAYER "}")));
    assert_true(json_equal(after, before));
    daemon_stop(&daemon);
}

TEST(a_bad_reload_leaves_the_config_in_force)
{
    struct running_daemon daemon = daemon_start(quoted("{'extends': 'city'}"));
    write_text(daemon.config_path, quoted("{'extends': 'city',\n'limits': {'npc': 3}, 'arcs': 1}"));
    struct response refused = http_post(&daemon, "/v1/reload", "{}");
    assert_refused(refused, 422, "bad_config");
    assert_int_equal(json_array_size(json_at(refused.json, "error.errors")), 2);
    assert_int_equal(number_at(ok(http_get(&daemon, "/v1/status")), "config.errors.0.line"), 2);
    assert_int_equal(number_at(ok(http_get(&daemon, "/v1/config")), "limits.npcs"), 75);

    write_text(daemon.config_path, quoted("{'extends': 'city', 'limits': {'npcs': 30}}"));
    kill(daemon.process.pid, SIGHUP);
    WAIT_UNTIL(number_at(ok(http_get(&daemon, "/v1/config")), "limits.npcs") == 30);
    assert_contains(daemon_log(&daemon), "changed: limits.npcs");
    daemon_stop(&daemon);
}

TEST(a_bad_config_or_a_port_in_use_is_named_and_nothing_is_made)
{
    const char *state_dir = temp_path("state");
    const char *config = temp_file("bad.json", quoted("{\n'limits': {'npcs': -1}}"));
    struct finished run = RUN_DAEMON("-c", config, "-l", "127.0.0.1:0", "-s", state_dir);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "bad.json:2: limits.npcs: -1 is out of range");
    assert_int_equal(RUN_DAEMON("-n", "-c", config).status, 1);
    assert_int_equal(RUN_DAEMON("-n").status, 0);

    struct running_daemon daemon = daemon_start(NULL);
    run = RUN_DAEMON("-l", quoted("127.0.0.1:%d", daemon.port), "-s", state_dir);
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "Address already in use");
    assert_int_not_equal(access(state_dir, F_OK), 0);
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_frame_opens_a_world_and_is_answered),
        cmocka_unit_test(status_tells_of_spawns_that_keep_failing_until_they_work_again),
        cmocka_unit_test(bad_json_names_its_cause_and_changes_nothing),
        cmocka_unit_test(frames_out_of_order_or_from_another_epoch_are_refused),
        cmocka_unit_test(every_refusal_is_json),
        cmocka_unit_test(a_closed_world_and_a_stopped_daemon_keep_their_state),
        cmocka_unit_test(a_bad_reload_leaves_the_config_in_force),
        cmocka_unit_test(a_bad_config_or_a_port_in_use_is_named_and_nothing_is_made),
    };
    return cmocka_run_group_tests_name("routes", tests, NULL, NULL);
}
