/* Pushes from the real daemon to a real listener that refuses, hangs and recovers. */
#include "tests/support/http.h"
#include "tests/support/listener.h"

static const char *open_with(const struct running_daemon *daemon, const char *world,
                             const struct listener *listener)
{
    return text_at(ok(http_post(daemon, quoted("/v1/worlds/%s/open", world),
                                quoted("{'callback': '%s'}", listener->url))),
                   "epoch");
}

/* The first frame brings a city's population, and each crime that raises the level a cue. */
static json_t *send_frame(const struct running_daemon *daemon, const char *world, double time_s,
                          const char *crime)
{
    const char *events =
        crime ? quoted("{'type': 'crime', 'player': 'p', 'name': '%s'}", crime) : "";
    return ok(
        http_post(daemon, quoted("/v1/worlds/%s/frames", world),
                  quoted("{'time': %g, 'players': [{'id': 'p', 'pos': [0, 0, 0]}], 'events': [%s]}",
                         time_s, events)));
}

static json_t *push_status(const struct running_daemon *daemon, const char *world)
{
    return json_at(ok(http_get(daemon, quoted("/v1/worlds/%s", world))), "push");
}

static void accept_until(const struct listener *listener, json_t *received, size_t count)
{
    while (json_array_size(received) < count) {
        struct push_received push = listener_take(listener);
        json_array_extend(received, json_at(push.body, "commands"));
        push_answer(push, 204);
    }
}

TEST(every_live_command_arrives_in_order_after_refusals_errors_and_a_hang)
{
    struct running_daemon daemon = daemon_start(NULL);
    struct listener listener = listener_bind();
    const char *epoch = open_with(&daemon, "w", &listener);
    send_frame(&daemon, "w", 0, NULL);
    WAIT_UNTIL(number_at(push_status(&daemon, "w"), "failures") >= 2);
    assert_string_equal(text_at(push_status(&daemon, "w"), "state"), "failing");

    listener_listen(&listener);
    struct push_received failed = listener_take(&listener);
    assert_string_equal(text_at(failed.body, "world"), "w");
    assert_string_equal(text_at(failed.body, "epoch"), epoch);
    push_answer(failed, 500);

    struct push_received hung = listener_take(&listener);
    send_frame(&daemon, "w", 0.5, "murder");
    json_t *live = json_at(send_frame(&daemon, "w", 1, "murder"), "commands");
    assert_true(json_array_size(live) > json_array_size(json_at(hung.body, "commands")));
    push_outwait(hung);

    json_t *received = kept(json_array());
    accept_until(&listener, received, json_array_size(live));
    assert_true(json_equal(received, live));
    for (size_t i = 0; i < json_array_size(received); i++)
        assert_int_equal(number_at(json_array_get(received, i), "id"), i + 1);
    WAIT_UNTIL(text_equal(text_at(push_status(&daemon, "w"), "state"), "ok"));
    daemon_stop(&daemon);
    listener_close(&listener);
}

/* The hung push cannot time out within the test, so the second world owes it nothing. */
TEST(a_hanging_callback_delays_no_other_world_and_has_one_push_in_flight)
{
    struct running_daemon daemon =
        daemon_start(quoted("{'extends': 'city', 'push': {'timeout_s': 600}}"));
    struct listener stuck = listener_bind();
    struct listener sound = listener_bind();
    listener_listen(&stuck);
    listener_listen(&sound);
    open_with(&daemon, "stuck", &stuck);
    open_with(&daemon, "sound", &sound);
    send_frame(&daemon, "stuck", 0, NULL);
    struct push_received hung = listener_take(&stuck);
    size_t first_batch = json_array_size(json_at(hung.body, "commands"));
    send_frame(&daemon, "stuck", 0.5, "murder");

    json_t *live = json_at(send_frame(&daemon, "sound", 0, NULL), "commands");
    json_t *received = kept(json_array());
    accept_until(&sound, received, json_array_size(live));
    assert_true(json_equal(received, live));
    assert_false(listener_has_caller(&stuck));

    push_answer(hung, 200);
    struct push_received next = listener_take(&stuck);
    assert_int_equal(number_at(next.body, "commands.0.id"), first_batch + 1);
    push_answer(next, 200);
    daemon_stop(&daemon);
    listener_close(&stuck);
    listener_close(&sound);
}

TEST(a_command_that_has_expired_is_not_pushed)
{
    struct running_daemon daemon = daemon_start(NULL);
    struct listener listener = listener_bind();
    open_with(&daemon, "w", &listener);
    size_t expired = json_array_size(json_at(send_frame(&daemon, "w", 0, NULL), "commands"));
    send_frame(&daemon, "w", 5.5, "murder");
    double failures = number_at(push_status(&daemon, "w"), "failures");
    WAIT_UNTIL(number_at(push_status(&daemon, "w"), "failures") > failures);
    listener_listen(&listener);
    struct push_received push = listener_take(&listener);
    assert_int_equal(number_at(push.body, "commands.0.id"), expired + 1);
    push_answer(push, 200);
    daemon_stop(&daemon);
    listener_close(&listener);
}

TEST(opening_again_drops_what_was_not_delivered)
{
    struct running_daemon daemon = daemon_start(NULL);
    struct listener old = listener_bind();
    struct listener fresh = listener_bind();
    listener_listen(&fresh);
    open_with(&daemon, "w", &old);
    send_frame(&daemon, "w", 100, NULL);
    const char *epoch = open_with(&daemon, "w", &fresh);
    send_frame(&daemon, "w", 0, NULL);
    struct push_received push = listener_take(&fresh);
    assert_string_equal(text_at(push.body, "epoch"), epoch);
    assert_int_equal(number_at(push.body, "commands.0.id"), 1);
    assert_int_equal(number_at(push.body, "commands.0.expires"), 5);
    push_answer(push, 200);
    daemon_stop(&daemon);
    listener_close(&old);
    listener_close(&fresh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_live_command_arrives_in_order_after_refusals_errors_and_a_hang),
        cmocka_unit_test(a_hanging_callback_delays_no_other_world_and_has_one_push_in_flight),
        cmocka_unit_test(a_command_that_has_expired_is_not_pushed),
        cmocka_unit_test(opening_again_drops_what_was_not_delivered),
    };
    return cmocka_run_group_tests_name("push", tests, NULL, NULL);
}
