/* The event stream, the dashboard's page, and readers that misbehave. */
#include <sys/socket.h>
#include <unistd.h>

#include "tests/telemetry/scripted_play.h"

#define TOKEN "game-0123456789abcdef"
#define ADMIN_LINE "admin admin-0123456789abcdef\n"

enum { LINE_SIZE = 1 << 16 };

/* HTTP/1.0, so that the events come without chunks around them. */
static FILE *subscribe(const struct running_daemon *daemon, const char *world, const char *header)
{
    int connection = http_connect(daemon);
    const char *request = FORMAT("GET /v1/worlds/%s/telemetry HTTP/1.0\r\n%s\r\n", world, header);
    assert_int_equal(send(connection, request, strlen(request), 0), strlen(request));
    return fdopen(connection, "r");
}

/* With its name under "event". NULL once the stream has ended. */
static json_t *next_event(FILE *stream)
{
    static char line[LINE_SIZE];
    char name[WORD_SIZE] = "";
    while (fgets(line, sizeof line, stream)) {
        line[strcspn(line, "\n")] = '\0';
        if (strncmp(line, "event: ", 7) == 0)
            TEXT_SET(name, line + 7);
        if (strncmp(line, "data: ", 6) != 0)
            continue;
        json_t *event = kept(json_loads(line + 6, 0, NULL));
        assert_non_null(event);
        json_put_text(event, "event", name);
        return event;
    }
    assert_true(feof(stream));
    return NULL;
}

static json_t *next_named(FILE *stream, const char *name)
{
    for (json_t *event; (event = next_event(stream));)
        if (text_equal(text_at(event, "event"), name))
            return event;
    FAIL("the stream ended before any %s", name);
}

static void expect_end(FILE *stream)
{
    while (next_event(stream))
        continue;
    fclose(stream);
}

TEST(history_comes_first_and_then_live_records_with_none_lost_or_doubled)
{
    struct running_daemon daemon = daemon_start(play_config(""));
    struct scripted_play play = play_begin(&daemon, "w");
    play_wait(&play, 20);
    daemon_stop(&daemon);
    daemon_start_again(&daemon);
    play_wait(&play, 20);
    FILE *stream = subscribe(&daemon, "w", "");
    json_t *setup = next_event(stream);
    play_wait(&play, 20);
    assert_string_equal(text_at(setup, "event"), "setup");
    assert_near(number_at(setup, "sites.0.pos.x"), 600, 0);
    assert_int_equal(json_array_size(json_at(setup, "regions.0.polygon")), 4);
    int samples = 0;
    int before_live = -1;
    while (samples < 60) {
        json_t *event = next_event(stream);
        if (text_equal(text_at(event, "event"), "live"))
            before_live = samples;
        if (text_equal(text_at(event, "event"), "sample"))
            assert_int_equal(number_at(event, "time"), samples++);
    }
    assert_int_equal(before_live, 40);
    daemon_stop(&daemon);
    expect_end(stream);
}

TEST(history_is_bounded_and_begins_with_a_whole_record)
{
    struct running_daemon daemon = daemon_start(play_config("'history_bytes': 2000"));
    struct scripted_play play = play_begin(&daemon, "w");
    play_wait(&play, 20);
    FILE *stream = subscribe(&daemon, "w", "");
    assert_between(number_at(next_named(stream, "sample"), "time"), 15, 18);
    fclose(stream);
    daemon_stop(&daemon);
}

TEST(scenes_follow_the_world_an_open_begins_a_play_and_a_close_ends_the_stream)
{
    struct running_daemon daemon = daemon_start(play_config(""));
    struct scripted_play play = play_begin(&daemon, "w");
    assert_refused(http_get(&daemon, "/v1/worlds/w/telemetry"), 404, "unknown_world");
    play_step(&play);
    FILE *stream = subscribe(&daemon, "w", "");
    assert_int_equal(json_array_size(json_at(next_named(stream, "scene"), "npcs")), 0);
    play_reach_site(&play);
    json_t *scene;
    do
        scene = next_named(stream, "scene");
    while (number_at(scene, "npcs_alive") < 3);
    assert_string_equal(text_at(scene, "npcs.0.stance"), "hostile");
    assert_non_null(json_at(scene, "verdicts.0.key"));

    const char *epoch = text_at(ok(post_to(&daemon, "w", "open", "{}")), "epoch");
    assert_string_equal(text_at(next_named(stream, "setup"), "epoch"), epoch);
    ok(post_to(&daemon, "w", "close", "{}"));
    expect_end(stream);
    daemon_stop(&daemon);
}

TEST(streams_are_limited_and_one_that_hangs_up_gives_its_place_back)
{
    struct running_daemon daemon = daemon_start(play_config("'max_streams': 1"));
    ok(post_to(&daemon, "w", "open", "{}"));
    for (int i = 0; i < 3; i++) {
        FILE *stream = subscribe(&daemon, "w", "");
        next_named(stream, i ? "setup" : "live");
        assert_refused(http_get(&daemon, "/v1/worlds/w/telemetry"), 429, "too_many_streams");
        fclose(stream);
        WAIT_UNTIL(metric(&daemon, "director_streams") == 0);
    }
    daemon_stop(&daemon);
}

TEST(a_quiet_stream_outlives_the_idle_limit_of_other_connections)
{
    struct running_daemon daemon = daemon_start(config_with("'idle_s': 1, 'world_idle_s': 1"));
    ok(post_to(&daemon, "w", "open", "{}"));
    FILE *stream = subscribe(&daemon, "w", "");
    next_named(stream, "scene");
    ok(post_to(&daemon, "unwatched", "open", "{}"));
    assert_string_equal(http_raw(&daemon, "", 0), "");
    WAIT_UNTIL(strstr(daemon_log(&daemon), "world unwatched: idle"));
    ok(post_to(&daemon, "w", "frames", lone_frame(7, NULL)));
    assert_near(number_at(next_named(stream, "sample"), "time"), 7, 0);
    fclose(stream);
    daemon_stop(&daemon);
}

static const char *crowded_frame(int time_s)
{
    json_t *players = json_array();
    for (int i = 0; i < 100; i++)
        json_array_append_new(players,
                              json_pack("{sss[iii]}", "id", FORMAT("%0120d", i), "pos", 0, 0, 0));
    char *text = json_dumps(kept(json_pack("{siso}", "time", time_s, "players", players)), 0);
    const char *frame = arena_text(test_arena(), text);
    free(text);
    return frame;
}

TEST(a_reader_that_stalls_is_cut_off_and_the_game_goes_on)
{
    struct running_daemon daemon = daemon_start(play_config("'on_disk': false"));
    ok(post_to(&daemon, "w", "open", "{}"));
    FILE *stream = subscribe(&daemon, "w", "");
    next_named(stream, "live");
    for (int i = 0; i < 1000 && metric(&daemon, "director_streams") > 0; i++)
        ok(post_to(&daemon, "w", "frames", crowded_frame(i)));
    assert_near(metric(&daemon, "director_streams_cut_total"), 1, 0);
    fclose(stream);
    daemon_stop(&daemon);
}

TEST(a_stream_has_no_length_even_for_an_old_client_that_keeps_connections_alive)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "w", "open", "{}"));
    FILE *stream = subscribe(&daemon, "w", "Connection: keep-alive\r\n");
    for (char line[PATH_SIZE]; fgets(line, sizeof line, stream) && line[0] != '\r';)
        assert_false(strstr(line, "Content-Length") || strstr(line, "keep-alive"));
    next_named(stream, "live");
    fclose(stream);
    daemon_stop(&daemon);
}

TEST(every_reader_of_a_world_gets_its_latest_scene)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "w", "open", "{}"));
    FILE *streams[3];
    for (size_t i = 0; i < COUNT_OF(streams); i++) {
        streams[i] = subscribe(&daemon, "w", "");
        next_named(streams[i], "scene");
    }
    for (int time_s = 1; time_s <= 3; time_s++) {
        ok(post_to(&daemon, "w", "frames", lone_frame(time_s, NULL)));
        for (size_t i = 0; i < COUNT_OF(streams); i++)
            assert_near(number_at(next_named(streams[i], "scene"), "time"), time_s, 0);
    }
    daemon_stop(&daemon);
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        expect_end(streams[i]);
}

TEST(a_reader_that_talks_is_hung_up_on)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "w", "open", "{}"));
    FILE *stream = subscribe(&daemon, "w", "");
    next_named(stream, "live");
    assert_int_equal(send(fileno(stream), "more", 4, 0), 4);
    WAIT_UNTIL(metric(&daemon, "director_streams") == 0);
    fclose(stream);
    daemon_stop(&daemon);
}

TEST(a_stream_ends_when_its_token_is_withdrawn)
{
    const char *tokens = temp_file("tokens", ADMIN_LINE "game " TOKEN " w\n");
    struct running_daemon daemon = {0};
    daemon_launch(&daemon, "directord", (const char *[]){"-t", tokens, NULL});
    ok(http_request(&daemon, "POST", "/v1/worlds/w/open", "Authorization: Bearer " TOKEN, "{}"));
    FILE *stream = subscribe(&daemon, "w", "Authorization: Bearer " TOKEN "\r\n");
    next_named(stream, "live");
    const char *admin = "Authorization: Bearer admin-0123456789abcdef";
    ok(http_request(&daemon, "POST", "/v1/reload", admin, "{}"));
    assert_string_equal(text_at(next_named(stream, "mark"), "kind"), "reload");
    write_text(tokens, ADMIN_LINE);
    ok(http_request(&daemon, "POST", "/v1/reload", admin, "{}"));
    expect_end(stream);
    daemon_stop(&daemon);
}

TEST(the_page_allows_only_its_own_scripts_and_head_begins_no_stream)
{
    struct running_daemon daemon = daemon_start(NULL);
    const char *request = "GET / HTTP/1.0\r\n\r\n";
    const char *page = http_raw(&daemon, request, strlen(request));
    assert_contains(page, "Content-Type: text/html");
    assert_contains(page, "default-src 'none'; script-src 'nonce-");
    assert_null(strstr(page, "{{nonce}}"));
    ok(post_to(&daemon, "w", "open", "{}"));
    request = "HEAD /v1/worlds/w/telemetry HTTP/1.0\r\n\r\n";
    assert_contains(http_raw(&daemon, request, strlen(request)), "text/event-stream");
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(history_comes_first_and_then_live_records_with_none_lost_or_doubled),
        cmocka_unit_test(history_is_bounded_and_begins_with_a_whole_record),
        cmocka_unit_test(scenes_follow_the_world_an_open_begins_a_play_and_a_close_ends_the_stream),
        cmocka_unit_test(streams_are_limited_and_one_that_hangs_up_gives_its_place_back),
        cmocka_unit_test(a_quiet_stream_outlives_the_idle_limit_of_other_connections),
        cmocka_unit_test(a_reader_that_stalls_is_cut_off_and_the_game_goes_on),
        cmocka_unit_test(
            a_stream_has_no_length_even_for_an_old_client_that_keeps_connections_alive),
        cmocka_unit_test(every_reader_of_a_world_gets_its_latest_scene),
        cmocka_unit_test(a_reader_that_talks_is_hung_up_on),
        cmocka_unit_test(a_stream_ends_when_its_token_is_withdrawn),
        cmocka_unit_test(the_page_allows_only_its_own_scripts_and_head_begins_no_stream),
    };
    return cmocka_run_group_tests_name("stream", tests, NULL, NULL);
}
