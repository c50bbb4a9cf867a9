/* The real daemon on the files of another release: one that decided otherwise, or a later one. */
#include <signal.h>

#include "config/source.h"
#include "json/pack.h"
#include "platform/file.h"
#include "tests/daemon/forge.h"
#include "tests/telemetry/scripted_play.h"

static const char LATER_FORMAT[] = "{\"format\": 99}";

static void crash_and_upgrade(struct running_daemon *daemon, struct forgery forgery)
{
    daemon_signal_and_wait(daemon, SIGKILL);
    forge_journal(newest_segment(daemon, "w"), forgery);
    daemon_start_again(daemon);
    assert_contains(problems_of(daemon), "resumed from the end of its journal in a new epoch");
}

TEST(every_kind_of_input_applies_after_a_decision_that_differs)
{
    struct running_daemon daemon = daemon_start("{\"extends\": \"city\"}");
    ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
    ok(post_to(&daemon, "w", "override", quoted("{'action': 'suspend', 'spawner': 'ambient'}")));
    ok(post_to(&daemon, "w", "map", quoted("{'areas': {'yard': {'pos': [0, 0, 0]}}}")));
    write_text(daemon.config_path,
               quoted("{'extends': 'city', 'spawners': {'notoriety': {'crimes': {'arson': 60}}}}"));
    ok(http_post(&daemon, "/v1/reload", "{}"));
    ok(post_to(&daemon, "w", "frames", lone_frame(1, "arson")));
    json_t *before = world_of(&daemon, "w");
    assert_at_least(number_at(before, "players.0.notoriety_points"), 50);

    crash_and_upgrade(&daemon, (struct forgery){.differs_from_frame = 1});
    for (int crashes = 0; crashes < 2; crashes++) {
        json_t *after = world_of(&daemon, "w");
        assert_string_not_equal(text_at(after, "epoch"), text_at(before, "epoch"));
        assert_near(number_at(after, "time"), 1, 0);
        assert_near(number_at(after, "players.0.notoriety_points"),
                    number_at(before, "players.0.notoriety_points"), 0);
        assert_string_equal(text_at(after, "overrides.0.action"), "suspend");
        daemon_kill_and_restart(&daemon);
        assert_string_equal(text_at(world_of(&daemon, "w"), "epoch"), text_at(after, "epoch"));
    }
    daemon_stop(&daemon);
    struct bytes packed =
        file_read(FORMAT("%s/worlds/w/checkpoint", daemon.state_dir), SOURCE_BYTES_MAX);
    assert_non_null(json_at(kept(unpack_json(packed.data, packed.size)), "map.areas.yard"));
    free(packed.data);
}

TEST(an_input_that_is_now_refused_is_passed_over)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
    ok(post_to(&daemon, "w", "override", quoted("{'action': 'suspend'}")));
    ok(post_to(&daemon, "w", "frames", lone_frame(1, "murder")));
    crash_and_upgrade(&daemon, (struct forgery){.override = "{\"action\": \"bygone\"}"});
    assert_contains(problems_of(&daemon), "an input that this release refuses");
    assert_at_least(number_at(world_of(&daemon, "w"), "players.0.notoriety"), 1);
    daemon_stop(&daemon);
}

TEST(a_world_that_was_closed_after_a_decision_that_differs_stays_closed)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
    ok(post_to(&daemon, "w", "frames", lone_frame(1, "murder")));
    ok(post_to(&daemon, "w", "close", "{}"));
    daemon_signal_and_wait(&daemon, SIGKILL);
    shell("rm -f %s/worlds/w/checkpoint", daemon.state_dir);
    forge_journal(newest_segment(&daemon, "w"), (struct forgery){.differs_from_frame = 1});
    daemon_start_again(&daemon);
    assert_refused(http_get(&daemon, "/v1/worlds/w"), 404, "unknown_world");
    json_t *reply = ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
    assert_at_least(number_at(reply, "players.0.notoriety"), 1);
    daemon_stop(&daemon);
}

/* The scripted play's config with more keys, on which the same frames lead to other decisions. */
static const char *play_with(const char *keys)
{
    return quoted("{'extends': '%s', %s}", temp_file("story.json", play_config("")), keys);
}

static const char *effective(const char *config)
{
    struct running_daemon daemon = daemon_start(config);
    const char *text = http_get(&daemon, "/v1/config").text;
    daemon_stop(&daemon);
    return text;
}

static int count_npcs(const json_t *world, const char *spawner)
{
    int count = 0;
    size_t index;
    const json_t *npc;
    json_array_foreach (json_at(world, "npcs"), index, npc)
        count += json_at(npc, "spawner") && text_equal(text_at(npc, "spawner"), spawner);
    return count;
}

/* One of the three at the docks dies after the decisions have parted. */
static void expect_the_garrison_to_outlast(const char *other_keys)
{
    const char *other = effective(play_with(other_keys));
    struct running_daemon daemon = daemon_start(play_config(""));
    struct scripted_play play = play_begin(&daemon, "w");
    play_wait(&play, 2);
    play_reach_site(&play);
    play_wait(&play, 8);
    play_kill(&play, 1);
    crash_and_upgrade(&daemon, (struct forgery){.config = other});
    play_wait(&play, 30);
    assert_int_equal(json_array_size(play.npcs), 2);
    assert_int_equal(count_npcs(world_of(&daemon, "w"), "flashpoint"), 2);
    daemon_stop(&daemon);
}

TEST(a_garrison_keeps_its_men_and_its_losses_if_this_release_would_have_sent_it_later)
{
    expect_the_garrison_to_outlast("'spawners': {'flashpoint': {'dwell_s': 6, 'fast_dwell_s': 6}}");
}

TEST(so_it_does_if_this_release_would_have_given_their_ids_to_others)
{
    expect_the_garrison_to_outlast(
        "'archetypes': {'dog': {'faction': 'gang', 'threat': 1}},"
        "'spawners': {'flashpoint': {'sites': {'a_kennel': {'pos': [0, 0, 80], 'radius_m': 20,"
        " 'activate_m': 100, 'garrison': {'dog': 2}}}, 'dwell_s': 0}}");
}

TEST(npcs_that_this_release_would_not_have_sent_are_despawned_and_no_id_recurs)
{
    const char *other =
        effective(play_with("'spawners': {'flashpoint': {'dwell_s': 500, 'fast_dwell_s': 500}}"));
    struct running_daemon daemon = daemon_start(play_config(""));
    struct scripted_play play = play_begin(&daemon, "w");
    play_reach_site(&play);
    int last_command = play.ack;
    json_t *earlier = kept(json_deep_copy(play.npcs));
    crash_and_upgrade(&daemon, (struct forgery){.config = other});
    assert_int_equal(count_npcs(world_of(&daemon, "w"), "recovered"), 3);

    play.x = 5000;
    json_t *commands = NULL;
    for (int i = 0; i < 120 && !json_array_size(commands); i++)
        commands = json_at(play_step(&play), "commands");
    assert_string_equal(text_at(commands, "0.type"), "despawn");
    assert_at_least(number_at(commands, "0.id"), last_command + 1);

    json_array_clear(play.npcs);
    play_reach_site(&play);
    for (size_t i = 0; i < json_array_size(earlier); i++)
        for (size_t j = 0; j < json_array_size(play.npcs); j++)
            assert_string_not_equal(text_at(json_array_get(earlier, i), "id"),
                                    text_at(json_array_get(play.npcs, j), "id"));
    daemon_stop(&daemon);
}

/* "w" has two segments and a checkpoint, and is left running; "other" is closed. */
static struct running_daemon leave_two_worlds(void)
{
    struct running_daemon daemon = daemon_start(config_with(""));
    ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
    ok(post_to(&daemon, "other", "frames", lone_frame(0, "murder")));
    ok(post_to(&daemon, "other", "close", "{}"));
    daemon_stop(&daemon);
    daemon_start_again(&daemon);
    ok(post_to(&daemon, "w", "frames", lone_frame(1, NULL)));
    daemon_signal_and_wait(&daemon, SIGKILL);
    return daemon;
}

static const char *fingerprint(const struct running_daemon *daemon)
{
    return shell("cd %s && cksum worlds/w/* telemetry/w/* redo* 2>/dev/null; ls",
                 daemon->state_dir);
}

static void expect_refusal(struct running_daemon *daemon, const char *cause)
{
    /* These are newer than the files of "w", and put the folder over its bounds. */
    const char *ballast = "worlds/other/0000000000000000.journal telemetry/other/ballast.jsonl";
    shell("cd %s && touch -d 2001-01-01 worlds/w/* telemetry/w/* && truncate -s 1M %s",
          daemon->state_dir, ballast);
    const char *before = fingerprint(daemon);
    write_text(daemon->config_path,
               quoted("{'extends': 'city', 'server': {'journal': {'max_total_bytes': 1e5}}, "
                      "'telemetry': {'max_total_bytes': 1e5}}"));
    for (int starts = 0; starts < 2; starts++) {
        daemon_start_again(daemon);
        assert_contains(problems_of(daemon), "world w: is refused");
        assert_contains(problems_of(daemon), cause);
        struct response refused = post_to(daemon, "w", "frames", lone_frame(2, NULL));
        assert_refused(refused, 503, "cannot_load");
        assert_contains(refused.text, "format of a later release");
        assert_refused(post_to(daemon, "w", "open", "{\"reset\": true}"), 503, "cannot_load");
        json_t *reply = ok(post_to(daemon, "other", "frames", lone_frame(starts, NULL)));
        assert_at_least(number_at(reply, "players.0.notoriety"), 1);
        WAIT_UNTIL(!shell("cd %s && ls %s 2>/dev/null; true", daemon->state_dir, ballast)[0]);
        daemon_signal_and_wait(daemon, starts ? SIGTERM : SIGKILL);
    }
    assert_string_equal(fingerprint(daemon), before);
}

TEST(a_world_with_a_later_checkpoint_is_refused_and_left_alone)
{
    struct running_daemon daemon = leave_two_worlds();
    forge_checkpoint(FORMAT("%s/worlds/w/checkpoint", daemon.state_dir), LATER_FORMAT);
    expect_refusal(&daemon, "its checkpoint is in the format of a later release");
}

TEST(so_is_one_with_a_later_journal)
{
    struct running_daemon daemon = leave_two_worlds();
    shell("printf c | dd of=%s bs=1 seek=8 conv=notrunc 2>&1", newest_segment(&daemon, "w"));
    expect_refusal(&daemon, "its journal is in the format of a later release");
}

TEST(so_is_one_whose_journal_begins_with_a_later_state)
{
    struct running_daemon daemon = leave_two_worlds();
    forge_journal(newest_segment(&daemon, "w"), (struct forgery){.state_keys = LATER_FORMAT});
    expect_refusal(&daemon, "its journal is in the format of a later release");
}

TEST(so_is_one_that_was_running_beside_a_later_redo_log)
{
    struct running_daemon daemon = leave_two_worlds();
    shell("printf 'sum!\\2\\0\\0\\0who knows what' >%s/redo", daemon.state_dir);
    expect_refusal(&daemon, "the redo log, which may hold its last inputs");
}

TEST(a_redo_log_that_holds_part_of_a_later_journal_is_neither_put_back_nor_deleted)
{
    struct running_daemon daemon = {.state_dir = temp_path("state")};
    shell("cp -R %s %s && chmod -R u+w %s", source_path("tests/fixtures/redo-1"), daemon.state_dir,
          daemon.state_dir);
    shell("printf c | dd of=%s bs=1 seek=8 conv=notrunc 2>&1", newest_segment(&daemon, "w"));
    const char *sums = FORMAT("cd %s && cksum redo worlds/w/*", daemon.state_dir);
    const char *before = shell("%s", sums);
    daemon_start_again(&daemon);
    assert_contains(problems_of(&daemon), "world w: is refused");
    daemon_stop(&daemon);
    assert_string_equal(shell("%s", sums), before);
}

TEST(the_refusal_ends_when_the_files_are_taken_away)
{
    struct running_daemon daemon = leave_two_worlds();
    forge_checkpoint(FORMAT("%s/worlds/w/checkpoint", daemon.state_dir), LATER_FORMAT);
    daemon_start_again(&daemon);
    shell("cd %s && mv worlds/w kept", daemon.state_dir);
    ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
    assert_string_equal(problems_of(&daemon), "[]");
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_input_applies_after_a_decision_that_differs),
        cmocka_unit_test(an_input_that_is_now_refused_is_passed_over),
        cmocka_unit_test(a_world_that_was_closed_after_a_decision_that_differs_stays_closed),
        cmocka_unit_test(
            a_garrison_keeps_its_men_and_its_losses_if_this_release_would_have_sent_it_later),
        cmocka_unit_test(so_it_does_if_this_release_would_have_given_their_ids_to_others),
        cmocka_unit_test(npcs_that_this_release_would_not_have_sent_are_despawned_and_no_id_recurs),
        cmocka_unit_test(a_world_with_a_later_checkpoint_is_refused_and_left_alone),
        cmocka_unit_test(so_is_one_with_a_later_journal),
        cmocka_unit_test(so_is_one_whose_journal_begins_with_a_later_state),
        cmocka_unit_test(so_is_one_that_was_running_beside_a_later_redo_log),
        cmocka_unit_test(
            a_redo_log_that_holds_part_of_a_later_journal_is_neither_put_back_nor_deleted),
        cmocka_unit_test(the_refusal_ends_when_the_files_are_taken_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
