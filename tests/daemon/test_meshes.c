/* Navigation meshes in the daemon: off the event loop, in the state folder, and in saves. */
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "tests/daemon/daemon_fixture.h"
#include "tests/daemon/town.h"

/* A save carries the first, and only names the second. */
enum { SMALL = 8, MIDDLING = 40 };

static const char *map_of(int side)
{
    return FORMAT("{\"mesh\": %s}", town_json(side));
}

/* Returns the mesh's digest. */
static const char *open_with_town(const struct running_daemon *daemon, const char *world, int side)
{
    ok(post_to(daemon, world, "open", "{}"));
    return text_at(ok(post_to(daemon, world, "map", map_of(side))), "mesh.digest");
}

static const char *digest_of(const struct running_daemon *daemon, const char *world)
{
    return text_at(world_of(daemon, world), "mesh.digest");
}

static void play(const struct running_daemon *daemon, const char *world, int from_s, int to_s)
{
    for (int time_s = from_s; time_s < to_s; time_s++)
        ok(post_to(daemon, world, "frames", lone_frame(time_s, time_s % 5 ? NULL : "murder")));
}

static int count_files(const struct running_daemon *daemon, const char *folder)
{
    return (int)strtol(shell("find %s/%s -name '*.mesh' | wc -l", daemon->state_dir, folder), NULL,
                       10);
}

static const char *request_text(const char *route, const char *body, const char *header)
{
    return FORMAT(
        "POST /v1/worlds/w/%s HTTP/1.1\r\nHost: localhost\r\n%sContent-Length: %zu\r\n\r\n%s",
        route, header, strlen(body), body);
}

TEST(a_large_mesh_passes_the_limit_of_maps_alone_and_is_stored_once)
{
    struct running_daemon daemon = daemon_start(config_with(""));
    const char *digest = open_with_town(&daemon, "a", TOWN_LARGE);
    assert_string_equal(open_with_town(&daemon, "b", TOWN_LARGE), digest);
    assert_at_least(number_at(world_of(&daemon, "b"), "mesh.polygons"), 50000);
    assert_contains(
        assert_refused(post_to(&daemon, "a", "frames", map_of(TOWN_LARGE)), 413, "too_large"),
        "server.max_body_bytes");
    const char *huge = "POST /v1/worlds/a/map?x=1 HTTP/1.1\r\nContent-Length: 33554433\r\n\r\n";
    assert_contains(http_raw(&daemon, huge, strlen(huge)), "33554432 bytes (server.max_map_bytes)");
    assert_at_most((double)strlen(text_at(ok(post_to(&daemon, "a", "save", "{}")), "save")), 2000);
    assert_at_most(metric(&daemon, "director_journal_written_bytes_total"), 20000);
    daemon_stop(&daemon);
    assert_int_equal(count_files(&daemon, "meshes"), 1);
    assert_string_equal(shell("find %s/telemetry -type f -size +20k", daemon.state_dir), "");
}

TEST(a_bad_mesh_changes_nothing)
{
    struct running_daemon daemon = daemon_start(config_with(""));
    const char *digest = open_with_town(&daemon, "w", SMALL);
    struct response refusal = post_to(
        &daemon, "w", "map",
        quoted(
            "{'mesh': {'vertices': [[0,0,0], [1,0,0], [0,0,1]], 'polygons': [[0,1,2], [1,2,3]]}}"));
    assert_refused(refusal, 400, "bad_map");
    assert_string_equal(text_at(refusal.json, "error.path"), "map.mesh.polygons[1]");
    assert_refused(post_to(&daemon, "w", "map",
                           quoted("{'mesh': {'file': '%s'}}", temp_file("a.obj", town_obj(4)))),
                   400, "bad_map");
    assert_refused(post_to(&daemon, "w", "map", quoted("{'mesh': %s, 'fade_s': -1}", town_json(4))),
                   400, "bad_map");
    assert_refused(post_to(&daemon, "w", "map", quoted("{'mesh': %s, 'epoch': 'x'}", town_json(4))),
                   409, "wrong_epoch");
    assert_refused(post_to(&daemon, "nowhere", "map", map_of(4)), 404, "unknown_world");
    assert_string_equal(digest_of(&daemon, "w"), digest);
    ok(post_to(&daemon, "w", "map", "{}"));
    assert_refused(http_get(&daemon, "/v1/worlds/w/mesh"), 404, "no_mesh");
    daemon_stop(&daemon);
}

static const char *warning_after(const struct running_daemon *daemon, int time_s,
                                 const char *player)
{
    json_t *reply =
        ok(post_to(daemon, "w", "frames",
                   quoted("{'time': %d, 'players': [{'id': 'p1', %s}]}", time_s, player)));
    return json_at(reply, "warnings.0") ? text_at(reply, "warnings.0") : "";
}

TEST(a_world_warns_of_places_and_players_that_are_off_its_mesh)
{
    static const char *const excused[] = {"'pos': [0, 0, 0]", "'pos': [99, 0, 0], 'area': 'shop'",
                                          "'pos': [99, 0, 0], 'tags': ['airborne']"};
    struct running_daemon daemon = daemon_start(config_with(""));
    int time_s = 0;
    ok(post_to(&daemon, "w", "open", "{}"));
    ok(post_to(&daemon, "w", "map",
               quoted("{'mesh': %s, 'areas': {'far': {'pos': [99, 0, 0]}}}", town_json(SMALL))));
    assert_contains(warning_after(&daemon, time_s++, excused[0]), "map.areas.far.pos: lies off");
    for (size_t i = 0; i < COUNT_OF(excused); i++)
        for (int frame = 0; frame < 15; frame++)
            assert_string_equal(warning_after(&daemon, time_s++, excused[i]), "");
    for (int frame = 0; frame < 10; frame++)
        assert_string_equal(warning_after(&daemon, time_s++, "'pos': [99, 0, 0]"), "");
    assert_contains(warning_after(&daemon, time_s, "'pos': [99, 0, 0]"),
                    "stays off the navigation mesh");
    daemon_stop(&daemon);
}

/* The daemon reads a config with open(2), which waits at a pipe until the test writes to it. */
TEST(worlds_are_served_while_a_reload_reads_its_files)
{
    struct running_daemon daemon = daemon_start(config_with(""));
    shell("rm %s && mkfifo %s", daemon.config_path, daemon.config_path);
    int connection = http_connect(&daemon);
    send_text(connection, "POST /v1/reload HTTP/1.1\r\nContent-Length: 0\r\n\r\n");
    FILE *config = fopen(daemon.config_path, "w");
    open_with_town(&daemon, "w", SMALL);
    play(&daemon, "w", 0, 3);
    fputs(config_with("'max_worlds': 9"), config);
    fclose(config);
    assert_contains(receive(connection), "server.max_worlds");
    close(connection);
    daemon_stop(&daemon);
}

/* Fills the daemon's threads and its queue with large meshes, so that the next mesh must wait. */
static void keep_busy(const struct running_daemon *daemon, const char *digest)
{
    for (int i = 0; i < 4; i++) {
        const char *body = quoted("{'mesh': {'digest': '%s', 'step_m': %d}}", digest, i + 1);
        ok(post_to(daemon, FORMAT("busy%d", i), "open", "{}"));
        int connection = http_connect(daemon);
        send_text(connection, FORMAT("POST /v1/worlds/busy%d/map HTTP/1.1\r\nContent-Length: "
                                     "%zu\r\n\r\n%s",
                                     i, strlen(body), body));
        close(connection);
    }
}

/* A reply to another caller shows that the daemon has read what was sent before. */
static int send_in_turn(const struct running_daemon *daemon, const char *route, const char *body)
{
    int connection = http_connect(daemon);
    send_text(connection, request_text(route, body, ""));
    ok(http_get(daemon, "/healthz"));
    ok(http_get(daemon, "/healthz"));
    return connection;
}

TEST(requests_wait_in_order_behind_their_world_s_mesh)
{
    struct running_daemon daemon = daemon_start(config_with("'request_s': 5"));
    const char *large = open_with_town(&daemon, "other", TOWN_LARGE);
    const char *small = open_with_town(&daemon, "other2", SMALL);
    ok(post_to(&daemon, "w", "open", "{}"));
    keep_busy(&daemon, large);
    close(send_in_turn(&daemon, "map", map_of(4)));
    int waiting[] = {send_in_turn(&daemon, "frames", lone_frame(1, "murder")),
                     send_in_turn(&daemon, "map", map_of(SMALL)),
                     send_in_turn(&daemon, "frames", lone_frame(2, NULL)),
                     send_in_turn(&daemon, "close", "{}"), send_in_turn(&daemon, "open", "{}")};
    ok(http_post(&daemon, "/v1/reload", ""));
    for (size_t i = 0; i < COUNT_OF(waiting); i++) {
        assert_contains(receive(waiting[i]), "200 OK");
        close(waiting[i]);
    }
    assert_string_equal(digest_of(&daemon, "w"), small);
    assert_string_equal(digest_of(&daemon, "busy3"), large);
    out_of(RUN_CTL("replay", "w", "--state", daemon.state_dir));

    keep_busy(&daemon, open_with_town(&daemon, "other", TOWN_LARGE - 2));
    int last[] = {send_in_turn(&daemon, "map", map_of(4)), send_in_turn(&daemon, "save", "{}")};
    daemon_stop(&daemon);
    close(last[0]);
    close(last[1]);
}

TEST(a_map_may_follow_another_request_without_waiting_for_its_reply)
{
    struct running_daemon daemon = daemon_start(config_with("'max_body_bytes': 1024"));
    const char *all =
        FORMAT("%s%s%s", request_text("open", "{}", ""), request_text("map", map_of(MIDDLING), ""),
               request_text("frames", lone_frame(7, NULL), "Connection: close\r\n"));
    const char *replies = http_raw(&daemon, all, strlen(all));
    assert_contains(replies, "\"islands\":1");
    assert_contains(strstr(replies, "\"islands\""), "\"time\":7");
    daemon_stop(&daemon);
}

TEST(a_world_keeps_its_mesh_through_a_crash_a_stop_and_idleness)
{
    struct running_daemon daemon = daemon_start(config_with("'journal': {'checkpoint_frames': 8}"));
    const char *digest = open_with_town(&daemon, "w", MIDDLING);
    const char *epoch = text_at(world_of(&daemon, "w"), "epoch");
    for (int round = 0; round < 2; round++) {
        play(&daemon, "w", 2 * round, round ? 30 : 2);
        daemon_kill_and_restart(&daemon);
        assert_string_equal(digest_of(&daemon, "w"), digest);
    }
    daemon_stop(&daemon);
    write_text(daemon.config_path, config_with("'world_idle_s': 0.1"));
    daemon_start_again(&daemon);
    WAIT_UNTIL(strstr(daemon_log(&daemon), "world w: idle"));
    daemon_stop(&daemon);
    daemon_start_again(&daemon);
    play(&daemon, "w", 30, 31);
    assert_string_equal(digest_of(&daemon, "w"), digest);
    assert_string_equal(text_at(world_of(&daemon, "w"), "epoch"), epoch);
    assert_null(strstr(problems_of(&daemon), "mesh"));
    daemon_stop(&daemon);
    assert_int_equal(count_files(&daemon, "worlds/w"), 1);

    const char *copy = temp_path("copy");
    shell("cp -r %s/worlds/w %s", daemon.state_dir, copy);
    out_of(RUN_CTL("replay", copy));
    shell("rm %s/*.mesh", copy);
    assert_contains(RUN_CTL("replay", copy).err, "navigation mesh whose file is missing");
}

TEST(a_mesh_file_is_watched_and_the_journal_keeps_what_it_held)
{
    const char *file = temp_file("town.obj", town_obj(MIDDLING));
    struct running_daemon daemon = {
        .config_path = temp_file(
            "game.json", quoted("{'extends': 'city', 'map': {'mesh': {'file': '%s'}}}", file)),
        .state_dir = temp_path("state"),
        .watches = true};
    assert_contains(out_of(RUN_CTL("check", daemon.config_path)), "polygons, in 1 island");
    assert_contains(out_of(RUN_CTL("config", daemon.config_path, "map.mesh")), "digest");
    daemon_start_again(&daemon);
    play(&daemon, "w", 0, 10);
    const char *first = digest_of(&daemon, "w");
    assert_int_equal(json_array_size(json_at(ok(http_post(&daemon, "/v1/reload", "")), "changed")),
                     0);
    write_text(file, town_obj(MIDDLING + 2));
    WAIT_UNTIL(strstr(daemon_log(&daemon), FORMAT("changed: map.mesh.digest: \"%s\" ->", first)));
    play(&daemon, "w", 10, 20);
    const char *epoch = text_at(world_of(&daemon, "w"), "epoch");

    assert_int_equal(daemon_signal_and_wait(&daemon, SIGKILL), 128 + SIGKILL);
    write_text(file, town_obj(SMALL));
    out_of(RUN_CTL("replay", "w", "--state", daemon.state_dir));
    daemon_start_again(&daemon);
    assert_string_equal(text_at(world_of(&daemon, "w"), "epoch"), epoch);
    assert_near(number_at(world_of(&daemon, "w"), "mesh.polygons"), SMALL * SMALL, 0);
    daemon_stop(&daemon);
}

static json_t *open_save(const struct running_daemon *daemon, const char *save)
{
    return ok(post_to(daemon, "loaded", "open", quoted("{'save': '%s'}", save)));
}

TEST(a_save_brings_its_mesh_or_says_that_it_is_missing)
{
    struct running_daemon first = daemon_start(config_with(""));
    struct running_daemon second = daemon_start(config_with(""));
    const char *small = open_with_town(&first, "w", SMALL);
    const char *with_small = text_at(ok(post_to(&first, "w", "save", "{}")), "save");
    const char *large = open_with_town(&first, "w", MIDDLING);
    const char *with_large = text_at(ok(post_to(&first, "w", "save", "{}")), "save");
    ok(post_to(&first, "w", "open", quoted("{'reset': true}")));
    assert_null(json_at(open_save(&first, with_large), "warnings"));
    assert_string_equal(digest_of(&first, "loaded"), large);

    assert_null(json_at(open_save(&second, with_small), "warnings"));
    daemon_kill_and_restart(&second);
    assert_string_equal(digest_of(&second, "loaded"), small);
    assert_contains(text_at(open_save(&second, with_large), "warnings.0"), "POST the map again");
    assert_contains(post_to(&second, "loaded", "frames", lone_frame(0, NULL)).text,
                    "mesh is not on this daemon");
    ok(post_to(&second, "loaded", "map", map_of(MIDDLING)));
    assert_string_equal(digest_of(&second, "loaded"), large);
    daemon_stop(&first);
    daemon_stop(&second);
}

TEST(a_world_outlives_the_loss_of_its_mesh_and_says_so)
{
    struct running_daemon daemon = daemon_start(config_with(""));
    const char *digest = open_with_town(&daemon, "w", MIDDLING);
    write_text(daemon.config_path, quoted("{'space': {'up_axis': 'z'}}"));
    ok(post_to(&daemon, "flat", "open", "{}"));
    ok(post_to(
        &daemon, "flat", "map",
        quoted("{'mesh': {'vertices': [[0,0,0], [1,0,0], [0,0,1]], 'polygons': [[0,1,2]]}}")));
    ok(http_post(&daemon, "/v1/reload", ""));
    assert_contains(post_to(&daemon, "flat", "frames", lone_frame(0, NULL)).text, "does not fit");
    daemon_stop(&daemon);

    write_text(daemon.config_path, config_with(""));
    write_text(FORMAT("%s/meshes/%s.mesh", daemon.state_dir, digest), "damaged");
    daemon_start_again(&daemon);
    assert_near(number_at(world_of(&daemon, "flat"), "mesh.polygons"), 1, 0);
    assert_contains(problems_of(&daemon), "world w: the world's navigation mesh is not on this");
    ok(post_to(&daemon, "w", "map", map_of(MIDDLING)));
    daemon_stop(&daemon);
    daemon_start_again(&daemon);
    assert_string_equal(digest_of(&daemon, "w"), digest);
    daemon_stop(&daemon);
}

TEST(meshes_that_nothing_needs_are_pruned)
{
    struct running_daemon daemon = daemon_start(
        config_with("'journal': {'max_world_bytes': 65536, 'max_total_bytes': 65536}"));
    const char *closed = open_with_town(&daemon, "closed", MIDDLING - 2);
    ok(post_to(&daemon, "closed", "close", "{}"));
    const char *last = NULL;
    for (int i = 0; i < 12; i++)
        last = open_with_town(&daemon, "w", MIDDLING + 2 * i);
    daemon_stop(&daemon);
    daemon_start_again(&daemon);
    WAIT_UNTIL(count_files(&daemon, "meshes") <= 6);
    assert_string_equal(digest_of(&daemon, "w"), last);
    ok(post_to(&daemon, "closed", "open", "{}"));
    assert_string_equal(digest_of(&daemon, "closed"), closed);
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_mesh_passes_the_limit_of_maps_alone_and_is_stored_once),
        cmocka_unit_test(a_bad_mesh_changes_nothing),
        cmocka_unit_test(a_world_warns_of_places_and_players_that_are_off_its_mesh),
        cmocka_unit_test(worlds_are_served_while_a_reload_reads_its_files),
        cmocka_unit_test(requests_wait_in_order_behind_their_world_s_mesh),
        cmocka_unit_test(a_map_may_follow_another_request_without_waiting_for_its_reply),
        cmocka_unit_test(a_world_keeps_its_mesh_through_a_crash_a_stop_and_idleness),
        cmocka_unit_test(a_mesh_file_is_watched_and_the_journal_keeps_what_it_held),
        cmocka_unit_test(a_save_brings_its_mesh_or_says_that_it_is_missing),
        cmocka_unit_test(a_world_outlives_the_loss_of_its_mesh_and_says_so),
        cmocka_unit_test(meshes_that_nothing_needs_are_pruned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
