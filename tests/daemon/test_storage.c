/* The state folder in use: a full disk, bounds, idle worlds, and the formats of earlier releases.
 */
#include <limits.h>
#include <sys/resource.h>
#include <unistd.h>

#include "tests/daemon/forge.h"
#include "tests/daemon/load_game.h"

/* Less than any segment, and more than the log, which the limit binds too. */
enum { FULL_DISK_FILE_BYTES = 2000 };

static void play(const struct running_daemon *daemon, const char *world, struct load_game *game,
                 int frames)
{
    for (int i = 0; i < frames; i++) {
        size_t length;
        struct response reply =
            post_to(daemon, world, "frames", load_game_next_frame(game, &length));
        ok(reply);
        load_game_obey(game, reply.text);
    }
}

static const char *fill_the_disk_and_play(const struct running_daemon *daemon)
{
    const char *epoch = text_at(ok(post_to(daemon, "w", "frames", lone_frame(0, NULL))), "epoch");
    daemon_limit(daemon, RLIMIT_FSIZE, FULL_DISK_FILE_BYTES);
    json_t *reply = ok(post_to(daemon, "w", "frames", lone_frame(1, "murder")));
    assert_near(number_at(reply, "players.0.notoriety"), 1, 0);
    return epoch;
}

TEST(with_the_disk_full_it_directs_says_so_and_mends_itself)
{
    struct running_daemon daemon = daemon_start(NULL);
    const char *epoch = fill_the_disk_and_play(&daemon);
    ok(post_to(&daemon, "new", "frames", lone_frame(0, NULL)));
    assert_contains(daemon_log(&daemon), "its journal cannot be written");
    assert_contains(problems_of(&daemon), "the journal of 2 worlds cannot be written");
    assert_near(metric(&daemon, "director_journals_failing"), 2, 0);
    assert_refused(post_to(&daemon, "w", "close", "{}"), 507, "cannot_save");

    daemon_limit(&daemon, RLIMIT_FSIZE, ULONG_MAX);
    WAIT_UNTIL(text_equal(problems_of(&daemon), "[]"));
    assert_near(metric(&daemon, "director_journals_failing"), 0, 0);
    daemon_kill_and_restart(&daemon);
    assert_string_equal(text_at(world_of(&daemon, "w"), "epoch"), epoch);
    assert_near(number_at(world_of(&daemon, "w"), "players.0.notoriety"), 1, 0);
    daemon_stop(&daemon);
}

TEST(a_kill_while_the_disk_is_full_begins_a_new_epoch)
{
    struct running_daemon daemon = daemon_start(NULL);
    const char *epoch = fill_the_disk_and_play(&daemon);
    daemon_kill_and_restart(&daemon);
    assert_string_not_equal(text_at(world_of(&daemon, "w"), "epoch"), epoch);
    assert_contains(problems_of(&daemon), "full disk");
    daemon_stop(&daemon);
}

static double journal_bytes(const struct running_daemon *daemon)
{
    return strtod(shell("cat %s/worlds/*/*.journal 2>/dev/null | wc -c", daemon->state_dir), NULL);
}

TEST(the_oldest_of_a_worlds_journal_goes_and_it_still_recovers)
{
    struct running_daemon daemon = daemon_start(config_with("'journal': {'max_world_bytes': 1e5}"));
    struct load_game *game = load_game_new(1, 1);
    play(&daemon, "w", game, 600);
    assert_at_least(metric(&daemon, "director_journal_written_bytes_total"), 3e5);
    WAIT_UNTIL(journal_bytes(&daemon) <= 1.25e5);
    daemon_kill_and_restart(&daemon);
    assert_near(number_at(world_of(&daemon, "w"), "frames"), 600, 0);
    load_game_free(game);
    daemon_stop(&daemon);
}

TEST(journals_of_closed_worlds_go_but_not_their_checkpoints)
{
    struct running_daemon daemon = daemon_start(config_with("'journal': {'max_total_bytes': 1e5}"));
    ok(post_to(&daemon, "live", "frames", lone_frame(0, NULL)));
    for (int i = 0; i < 4; i++) {
        struct load_game *game = load_game_new(1, 1);
        play(&daemon, FORMAT("w%d", i), game, 60);
        ok(post_to(&daemon, FORMAT("w%d", i), "frames", lone_frame(9, "murder")));
        ok(post_to(&daemon, FORMAT("w%d", i), "close", "{}"));
        load_game_free(game);
    }
    WAIT_UNTIL(journal_bytes(&daemon) <= 1e5);
    daemon_kill_and_restart(&daemon);
    assert_near(number_at(world_of(&daemon, "live"), "frames"), 1, 0);
    for (int i = 0; i < 4; i++) {
        json_t *reply = ok(post_to(&daemon, FORMAT("w%d", i), "frames", lone_frame(0, NULL)));
        assert_at_least(number_at(reply, "players.0.notoriety"), 1);
    }
    daemon_stop(&daemon);
}

TEST(a_journal_is_at_most_a_quarter_of_its_frames)
{
    struct running_daemon daemon = daemon_start(config_with(""));
    struct load_game *game = load_game_new(1, 1);
    play(&daemon, "w", game, 200);
    double recorded = metric(&daemon, "director_journal_input_bytes_total");
    assert_between(recorded / 200, 7500, 9500);
    assert_at_most(journal_bytes(&daemon), recorded / 4);
    load_game_free(game);
    daemon_stop(&daemon);
}

TEST(an_idle_world_leaves_memory_and_comes_back_on_its_next_frame)
{
    struct running_daemon daemon =
        daemon_start(config_with("'world_idle_s': 0.1, 'max_worlds': 1"));
    json_t *before = ok(post_to(&daemon, "w", "frames", lone_frame(5, "murder")));
    WAIT_UNTIL(metric(&daemon, "director_worlds") == 0);
    ok(post_to(&daemon, "other", "open", "{}"));
    ok(post_to(&daemon, "other", "close", "{}"));
    daemon_kill_and_restart(&daemon);
    assert_near(metric(&daemon, "director_worlds"), 0, 0);

    json_t *after = ok(post_to(&daemon, "w", "frames", lone_frame(5, NULL)));
    assert_string_equal(text_at(after, "epoch"), text_at(before, "epoch"));
    assert_true(json_equal(json_at(after, "commands"), json_at(before, "commands")));
    assert_true(json_equal(json_at(after, "players"), json_at(before, "players")));
    daemon_stop(&daemon);
}

TEST(a_journal_that_the_checkpoint_covers_is_not_read)
{
    struct running_daemon daemon = daemon_start(NULL);
    ok(post_to(&daemon, "w", "frames", lone_frame(5, "murder")));
    daemon_stop(&daemon);
    shell("cd %s/worlds/w && for name in *.journal; do rm $name && mkdir $name; done",
          daemon.state_dir);
    daemon_start_again(&daemon);
    assert_near(number_at(world_of(&daemon, "w"), "players.0.notoriety"), 1, 0);
    daemon_stop(&daemon);
}

TEST(a_reload_that_changes_nothing_reaches_no_journal_but_follows_the_file_s_lines)
{
    const char *config = config_with("'max_worlds': 9");
    struct running_daemon daemon = daemon_start(config);
    ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
    double recorded = metric(&daemon, "director_journal_input_bytes_total");
    write_text(daemon.config_path, FORMAT("\n\n\n\n\n\n%s", config));
    ok(http_post(&daemon, "/v1/reload", "{}"));
    assert_near(metric(&daemon, "director_journal_input_bytes_total"), recorded, 0);
    assert_contains(http_get(&daemon, "/v1/config/origins").text, "\"line\":7");
    ok(post_to(&daemon, "w", "frames", lone_frame(1, NULL)));
    daemon_stop(&daemon);
}

TEST(two_daemons_cannot_share_a_state_folder)
{
    struct running_daemon daemon = daemon_start(NULL);
    struct finished second = RUN_DAEMON("-l", "127.0.0.1:0", "-s", daemon.state_dir);
    assert_int_equal(second.status, 1);
    assert_contains(second.err, "another directord is using it");
    daemon_stop(&daemon);
}

/* In each fixture, p1 has committed two murders, and killed 7 of the 11 at the docks. */
static void expect_the_stored_facts(const struct running_daemon *daemon, const char *world)
{
    json_t *stored = world_of(daemon, world);
    assert_string_equal(text_at(stored, "players.0.id"), "p1");
    assert_string_equal(text_at(stored, "players.1.id"), "p2");
    assert_near(number_at(stored, "players.0.notoriety"), 2, 0);

    ok(post_to(daemon, world, "open", "{}"));
    ok(post_to(daemon, world, "override", quoted("{'action': 'suspend', 'spawner': 'ambient'}")));
    json_t *reply = NULL;
    for (int i = 0; i < 8; i++)
        reply = ok(post_to(
            daemon, world, "frames",
            quoted("{'time': %g, 'players': [{'id': 'p2', 'pos': [520, 0, 0]}]}", i * 0.5)));
    int garrison = 0;
    size_t index;
    const json_t *command;
    json_array_foreach (json_at(reply, "commands"), index, command)
        garrison += text_equal(text_at(command, "type"), "spawn") &&
                    text_equal(text_at(command, "spawner"), "flashpoint");
    assert_int_equal(garrison, 4);
}

static struct running_daemon start_on_fixture(const char *state)
{
    struct running_daemon daemon = {.state_dir = temp_path("state"),
                                    .config_path =
                                        source_path("tests/fixtures/format-1/city.json")};
    shell("cp -R %s/%s %s && chmod -R u+w %s", source_path("tests/fixtures/format-1"), state,
          daemon.state_dir, daemon.state_dir);
    daemon_start_again(&daemon);
    return daemon;
}

TEST(a_stopped_state_folder_of_format_1_opens_in_its_epoch)
{
    struct running_daemon daemon = start_on_fixture("stopped");
    assert_string_equal(problems_of(&daemon), "[]");
    expect_the_stored_facts(&daemon, "city");
    daemon_stop(&daemon);
}

TEST(a_crashed_state_folder_of_format_1_opens_from_its_journal_alone)
{
    struct running_daemon daemon = start_on_fixture("crashed");
    assert_contains(problems_of(&daemon), "new epoch");
    expect_the_stored_facts(&daemon, "city");
    daemon_stop(&daemon);
}

/* The last of its frames is at 0.5 s. Whatever is decided on them, they are all applied. */
TEST(a_crashed_state_folder_of_format_2_opens_from_its_journal_alone)
{
    json_t *last = kept(json_loads(
        shell("tail -n 1 %s", source_path("tests/fixtures/format-2/frames.jsonl")), 0, NULL));
    for (int differs_from_frame = 0; differs_from_frame <= 1; differs_from_frame++) {
        struct running_daemon daemon = {.state_dir = temp_path("state")};
        shell("cp -R %s %s && chmod -R u+w %s", source_path("tests/fixtures/format-2"),
              daemon.state_dir, daemon.state_dir);
        if (differs_from_frame)
            forge_journal(newest_segment(&daemon, "city"),
                          (struct forgery){.differs_from_frame = differs_from_frame});
        daemon_start_again(&daemon);
        assert_contains(problems_of(&daemon), "new epoch");
        json_t *world = world_of(&daemon, "city");
        assert_near(number_at(world, "time"), 0.5, 0);
        assert_near(number_at(world, "players.0.pos.x"), number_at(last, "players.0.pos.x"), 1e-6);
        assert_near(number_at(world, "npcs_alive"), (double)json_array_size(json_at(last, "npcs")),
                    0);
        daemon_stop(&daemon);
    }
}

TEST(a_save_of_format_1_opens)
{
    struct running_daemon daemon = start_on_fixture("stopped");
    const char *save = shell("cat %s", source_path("tests/fixtures/format-1/save.txt"));
    ok(post_to(&daemon, "loaded", "open", quoted("{'save': '%s'}", save)));
    expect_the_stored_facts(&daemon, "loaded");
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_the_disk_full_it_directs_says_so_and_mends_itself),
        cmocka_unit_test(a_kill_while_the_disk_is_full_begins_a_new_epoch),
        cmocka_unit_test(the_oldest_of_a_worlds_journal_goes_and_it_still_recovers),
        cmocka_unit_test(journals_of_closed_worlds_go_but_not_their_checkpoints),
        cmocka_unit_test(a_journal_is_at_most_a_quarter_of_its_frames),
        cmocka_unit_test(an_idle_world_leaves_memory_and_comes_back_on_its_next_frame),
        cmocka_unit_test(a_journal_that_the_checkpoint_covers_is_not_read),
        cmocka_unit_test(
            a_reload_that_changes_nothing_reaches_no_journal_but_follows_the_file_s_lines),
        cmocka_unit_test(two_daemons_cannot_share_a_state_folder),
        cmocka_unit_test(a_stopped_state_folder_of_format_1_opens_in_its_epoch),
        cmocka_unit_test(a_crashed_state_folder_of_format_1_opens_from_its_journal_alone),
        cmocka_unit_test(a_crashed_state_folder_of_format_2_opens_from_its_journal_alone),
        cmocka_unit_test(a_save_of_format_1_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
