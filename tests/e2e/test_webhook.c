/* Telemetry to a webhook that answers, fails and hangs. */
#include <signal.h>

#include "tests/support/listener.h"
#include "tests/telemetry/scripted_play.h"

static const char DROPPED[] = "director_telemetry_dropped_total{to=\"webhook\"}";

static const char *config_for(const struct listener *listener, const char *keys)
{
    return play_config(
        FORMAT("'webhook': {'url': '%s?%0100d', 'types': ['sample'], %s}", listener->url, 0, keys));
}

/* Answers batches until the sample of this time has come, and returns how many samples did. */
static size_t take_until(const struct listener *listener, double last_s, double *dropped)
{
    size_t count = 0;
    for (double time_s = -1; time_s < last_s;) {
        struct push_received batch = listener_take(listener);
        const json_t *records = json_at(batch.body, "records");
        for (size_t i = 0; i < json_array_size(records); i++, count++) {
            assert_string_equal(text_at(json_array_get(records, i), "type"), "sample");
            assert_at_least(number_at(json_array_get(records, i), "time"), time_s + 1);
            time_s = number_at(json_array_get(records, i), "time");
        }
        *dropped = number_at(batch.body, "dropped");
        push_answer(batch, 204);
    }
    return count;
}

TEST(a_batch_that_fails_comes_again_with_the_secret_and_nothing_is_lost)
{
    struct listener listener = listener_bind();
    listener_listen(&listener);
    setenv("DIRECTOR_WEBHOOK_SECRET", "open sesame", 1);
    struct running_daemon daemon = daemon_start(config_for(&listener, "'every_s': 0.01"));
    unsetenv("DIRECTOR_WEBHOOK_SECRET");
    struct scripted_play play = play_begin(&daemon, "w");
    play_wait(&play, 30);
    struct push_received first = listener_take(&listener);
    assert_contains(first.head, "X-Director-Secret: open sesame");
    push_answer(first, 500);
    WAIT_UNTIL(strstr(problems_of(&daemon), "webhook fails (it answered with status 500)"));
    double dropped;
    assert_int_equal(take_until(&listener, 29, &dropped), 30);
    assert_near(dropped, 0, 0);
    WAIT_UNTIL(metric(&daemon, "director_webhook_delivered_total") == 30);
    assert_string_equal(problems_of(&daemon), "[]");
    daemon_stop(&daemon);
    listener_close(&listener);
}

TEST(while_the_webhook_hangs_the_game_goes_on_and_what_is_dropped_is_counted)
{
    struct listener listener = listener_bind();
    listener_listen(&listener);
    struct running_daemon daemon = daemon_start(
        config_for(&listener, "'every_s': 0.01, 'timeout_s': 600, 'max_queue_bytes': 8192"));
    struct scripted_play play = play_begin(&daemon, "w");
    play_step(&play);
    struct push_received hanging = listener_take(&listener);
    play_wait(&play, 99);
    assert_at_most(metric(&daemon, "director_webhook_queue_bytes"), 8192);
    double counted = metric(&daemon, DROPPED);
    assert_at_least(counted, 70);
    push_answer(hanging, 200);
    double dropped;
    assert_near(1 + (double)take_until(&listener, 99, &dropped) + counted, 100, 0);
    assert_near(dropped, counted, 0);
    daemon_stop(&daemon);
    listener_close(&listener);
}

TEST(what_has_gathered_goes_out_as_one_batch_when_the_daemon_stops)
{
    struct listener listener = listener_bind();
    listener_listen(&listener);
    struct running_daemon daemon = daemon_start(config_for(&listener, "'every_s': 3600"));
    struct scripted_play play = play_begin(&daemon, "w");
    play_wait(&play, 5);
    kill(daemon.process.pid, SIGTERM);
    struct push_received batch = listener_take(&listener);
    assert_int_equal(json_array_size(json_at(batch.body, "records")), 5);
    push_outwait(batch);
    assert_int_equal(process_wait(&daemon.process), 0);
    assert_contains(daemon_log(&daemon), "the telemetry webhook missed 5 records");
    listener_close(&listener);
}

TEST(a_reload_can_mend_the_url_or_take_the_webhook_away)
{
    struct listener deaf = listener_bind();
    struct listener listener = listener_bind();
    listener_listen(&listener);
    struct running_daemon daemon = daemon_start(config_for(&deaf, "'every_s': 0.01"));
    struct scripted_play play = play_begin(&daemon, "w");
    play_wait(&play, 3);
    WAIT_UNTIL(strstr(problems_of(&daemon), "webhook fails"));
    write_text(daemon.config_path, config_for(&listener, "'every_s': 0.01"));
    ok(http_post(&daemon, "/v1/reload", "{}"));
    double dropped;
    assert_int_equal(take_until(&listener, 2, &dropped), 3);

    play_step(&play);
    struct push_received hanging = listener_take(&listener);
    write_text(daemon.config_path, play_config(""));
    ok(http_post(&daemon, "/v1/reload", "{}"));
    push_outwait(hanging);
    assert_near(metric(&daemon, DROPPED), 1, 0);
    daemon_stop(&daemon);
    listener_close(&listener);
    listener_close(&deaf);
}

TEST(a_webhook_must_be_http)
{
    struct finished run =
        RUN_CTL("check", temp_file("config.json", play_config("'webhook': 'ftp://a'")));
    assert_int_equal(run.status, 1);
    assert_contains(run.err, "telemetry.webhook.url: must begin with http:// or https://");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_batch_that_fails_comes_again_with_the_secret_and_nothing_is_lost),
        cmocka_unit_test(while_the_webhook_hangs_the_game_goes_on_and_what_is_dropped_is_counted),
        cmocka_unit_test(what_has_gathered_goes_out_as_one_batch_when_the_daemon_stops),
        cmocka_unit_test(a_reload_can_mend_the_url_or_take_the_webhook_away),
        cmocka_unit_test(a_webhook_must_be_http),
    };
    return cmocka_run_group_tests_name("webhook", tests, NULL, NULL);
}
