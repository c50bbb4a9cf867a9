/* Previewing, trying and saving a story, cancelling overrides, and `play` through a restart. */
#include <poll.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tests/support/http.h"

#define LEVEL "'story': {'peaks': [[0, 0.2], [300, 0.2]]}"

static json_t *post(const struct running_daemon *daemon, const char *path, const char *body)
{
    return ok(http_post(daemon, path, quoted("%s", body)));
}

static double target_at(const struct running_daemon *daemon, int time_s)
{
    const char *frame = quoted("{'time': %d, 'players': [{'id': 'p', 'pos': [0, 0, 0]}]}", time_s);
    return number_at(post(daemon, "/v1/worlds/w/frames", frame), "players.0.target_intensity");
}

static struct running_daemon watch(const char *path)
{
    struct running_daemon daemon = {
        .state_dir = temp_path("state"), .config_path = path, .watches = true};
    daemon_start_again(&daemon);
    return daemon;
}

TEST(a_tried_story_outlasts_a_crash_a_reload_and_a_level_load_until_it_is_cancelled)
{
    struct running_daemon daemon = daemon_start(quoted("{'story': {'peaks': [[0, 0.6]]}}"));
    assert_near(target_at(&daemon, 0), 0.6, 0);
    post(&daemon, "/v1/worlds/w/override", "{'action': 'set_story', " LEVEL "}");
    assert_near(target_at(&daemon, 1), 0.2, 0);
    for (int clean = 0; clean < 2; clean++) {
        daemon_signal_and_wait(&daemon, clean ? SIGTERM : SIGKILL);
        daemon_start_again(&daemon);
        assert_near(target_at(&daemon, 2 + clean), 0.2, 0);
    }
    post(&daemon, "/v1/reload", "{}");
    const char *save = text_at(post(&daemon, "/v1/worlds/w/save", "{}"), "save");
    post(&daemon, "/v1/worlds/w/open", "{}");
    assert_near(target_at(&daemon, 0), 0.2, 0);
    assert_near(number_at(ok(http_get(&daemon, "/v1/worlds/w")), "overrides.0.story.peaks.1.0"),
                300, 0);

    out_of(RUN_CTL("--url", daemon.url, "override", "cancel", "set_story"));
    assert_near(target_at(&daemon, 1), 0.6, 0);
    post(&daemon, "/v1/worlds/w/open", quoted("{'save': '%s'}", save));
    assert_near(target_at(&daemon, 0), 0.6, 0);

    out_of(RUN_CTL("--url", daemon.url, "override", "w", "set_story", "{\"peaks\": [[0, 0.4]]}",
                   "--duration", "5"));
    assert_near(target_at(&daemon, 1), 0.4, 0);
    assert_near(target_at(&daemon, 7), 0.6, 0);
    daemon_stop(&daemon);
}

TEST(a_bad_story_is_refused_with_its_key)
{
    struct running_daemon daemon = daemon_start(NULL);
    target_at(&daemon, 0);
    static const char *const stories[][2] = {{"{'peaks': [[0, 2]]}", "story.peaks[0]"},
                                             {"{'peaks': [[9, 0], [0, 0]]}", "story.peaks[1]"},
                                             {"{'peaks': [[0, 0, 0], [[1]]]}", "story.peaks[0]"},
                                             {"{'peaks': []}", "story.peaks"},
                                             {"{'peaks': [[0, 0]], 'repeat': 1}", "repeats"},
                                             {"{}", "peaks"},
                                             {"7", "an object"}};
    for (size_t i = 0; i < COUNT_OF(stories); i++) {
        const char *body = quoted("{'action': 'set_story', 'story': %s}", stories[i][0]);
        assert_contains(
            assert_refused(http_post(&daemon, "/v1/worlds/w/override", body), 400, "bad_override"),
            stories[i][1]);
        assert_refused(http_post(&daemon, "/v1/story/preview", body), 400, "bad_request");
    }
    assert_refused(http_post(&daemon, "/v1/story/preview", "{}"), 400, "bad_request");
    assert_null(json_at(ok(http_get(&daemon, "/v1/worlds/w")), "overrides.0"));
    daemon_stop(&daemon);
}

TEST(a_cancel_ends_just_what_it_names)
{
    struct running_daemon daemon = daemon_start(NULL);
    target_at(&daemon, 0);
    post(&daemon, "/v1/worlds/w/override", "{'action': 'suspend'}");
    post(&daemon, "/v1/worlds/w/override", "{'action': 'suspend', 'player': 'p'}");
    const char *cancel = quoted("{'action': 'cancel', 'cancels': 'suspend'}");
    post(&daemon, "/v1/worlds/w/override", cancel);
    json_t *left = json_at(ok(http_get(&daemon, "/v1/worlds/w")), "overrides");
    assert_int_equal(json_array_size(left), 1);
    assert_string_equal(text_at(left, "0.player"), "p");
    assert_contains(
        assert_refused(http_post(&daemon, "/v1/worlds/w/override", cancel), 400, "bad_override"),
        "no such suspend");
    daemon_stop(&daemon);
}

TEST(frames_are_answered_while_previews_wait)
{
    struct running_daemon daemon = daemon_start(NULL);
    const char *body = quoted("{'story': {'peaks': [[0, 0.3], [86400, 0.7]]}}");
    const char *request = quoted("POST /v1/story/preview HTTP/1.1\r\nHost: localhost\r\n"
                                 "Content-Length: %zu\r\n\r\n%s",
                                 strlen(body), body);
    int waiting = http_connect(&daemon);
    assert_int_equal(write(waiting, request, strlen(request)), strlen(request));
    for (int time_s = 0; time_s < 3; time_s++)
        target_at(&daemon, time_s);
    assert_int_equal(poll(&(struct pollfd){.fd = waiting, .events = POLLIN}, 1, 0), 0);
    close(waiting);

    json_t *preview = post(&daemon, "/v1/story/preview", body);
    assert_near(number_at(preview, "length_s"), 2400, 0);
    json_t *fights = json_at(preview, "players.2.fights");
    json_t *last = json_array_get(fights, json_array_size(fights) - 1);
    assert_at_least(number_at(last, "position"), 70000);
    assert_near(number_at(last, "wanted"), 0.3 + 0.4 * number_at(last, "position") / 86400, 0.01);

    waiting = http_connect(&daemon);
    assert_int_equal(write(waiting, request, strlen(request)), strlen(request));
    target_at(&daemon, 3);
    daemon_stop(&daemon);
    close(waiting);
}

TEST(a_save_goes_through_a_link_and_keeps_the_permissions)
{
    const char *path = temp_file("real.json", quoted("// mine\n{'extends': 'city'}"));
    const char *link = temp_path("link.json");
    assert_int_equal(chmod(path, 0640) + symlink(path, link), 0);
    struct running_daemon daemon = watch(link);
    assert_null(json_at(ok(http_get(&daemon, "/v1/story")), "cannot_save"));
    assert_contains(text_at(post(&daemon, "/v1/story/save", "{" LEVEL "}"), "changed.0.key"),
                    "story");
    assert_near(target_at(&daemon, 0), 0.2, 0);
    assert_contains(read_text(path), "// mine\n");
    assert_contains(read_text(path), "[[0, 0.2], [300, 0.2]]");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);

    for (int syntax = 0; syntax < 2; syntax++) {
        const char *broken = quoted(syntax ? "{'extends': 'city' 'a': 1}" : "{'limits': 3}");
        write_text(path, broken);
        assert_refused(http_post(&daemon, "/v1/story/save", quoted("{" LEVEL "}")), 422,
                       "bad_config");
        assert_string_equal(read_text(path), broken);
    }
    daemon_stop(&daemon);
}

TEST(a_save_takes_a_watched_file)
{
    struct running_daemon daemons[] = {daemon_start("{}"), watch(NULL)};
    for (int i = 0; i < 2; i++) {
        struct response refused = http_post(&daemons[i], "/v1/story/save", quoted("{" LEVEL "}"));
        assert_contains(assert_refused(refused, 409, "read_only"), i ? "preset" : "without -w");
        daemon_stop(&daemons[i]);
    }
}

static double time_of_play(const struct running_daemon *daemon)
{
    return number_at(http_get(daemon, "/v1/worlds/play").json, "time");
}

TEST(play_goes_on_after_a_restart_even_if_the_state_is_lost)
{
    struct running_daemon daemon = daemon_start(NULL);
    struct process play = process_start((const char *[]){build_path("directorctl"), "--url",
                                                         daemon.url, "play", "--speed", "5", NULL});
    WAIT_UNTIL(time_of_play(&daemon) > 1);
    for (int loses_state = 0; loses_state < 2; loses_state++) {
        double before_s = time_of_play(&daemon);
        size_t said = strlen(read_text(play.err_path));
        daemon_stop(&daemon);
        WAIT_UNTIL(strstr(read_text(play.err_path) + said, "trying again"));
        daemon.state_dir = loses_state ? temp_path("state") : daemon.state_dir;
        daemon.keeps_port = true;
        daemon_start_again(&daemon);
        WAIT_UNTIL(time_of_play(&daemon) > before_s + 2);
    }
    kill(play.pid, SIGINT);
    assert_int_equal(process_wait(&play), 0);

    play = process_start((const char *[]){build_path("directorctl"), "--url", daemon.url, "play",
                                          "--world", "brief", "--wait", "0.3", NULL});
    WAIT_UNTIL(number_at(http_get(&daemon, "/v1/worlds/brief").json, "time") > 0);
    daemon_stop(&daemon);
    assert_int_equal(process_wait(&play), 1);
    assert_contains(read_text(play.err_path), "the daemon is not running");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_tried_story_outlasts_a_crash_a_reload_and_a_level_load_until_it_is_cancelled),
        cmocka_unit_test(a_bad_story_is_refused_with_its_key),
        cmocka_unit_test(a_cancel_ends_just_what_it_names),
        cmocka_unit_test(frames_are_answered_while_previews_wait),
        cmocka_unit_test(a_save_goes_through_a_link_and_keeps_the_permissions),
        cmocka_unit_test(a_save_takes_a_watched_file),
        cmocka_unit_test(play_goes_on_after_a_restart_even_if_the_state_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
