/* The redo log: what it gives back after a power cut, where it must not, and when it goes. */
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>

#include "platform/file.h"
#include "storage/backlog.h"
#include "storage/journal.h"
#include "storage/recover.h"
#include "tests/daemon/daemon_fixture.h"

enum { MANY_WORLDS = STORE_FEW_SYNCS + 1, PLENTY_BYTES = 1 << 20 };

/* A state folder with one segment of world "w", of which only the start is known to be synced. */
struct redo_fixture {
    struct store store;
    struct journal_writer writer;
    struct journal_packer packer;
    struct backlog backlog;
    const char *segment, *synced_copy;
    int frames;
};

static void append_frames(struct redo_fixture *fixture, int count)
{
    for (int i = 0; i < count; i++) {
        const char *frame = lone_frame(fixture->frames++, NULL);
        struct journal_record record = {JOURNAL_FRAME, 0, frame, strlen(frame)};
        assert_true(journal_append(&fixture->writer, &fixture->packer, &record));
    }
}

static void begin_segment(struct redo_fixture *fixture, const char *state)
{
    const struct segment first = store_segment(0);
    journal_close(&fixture->writer);
    assert_true(
        journal_begin(&fixture->writer, store_open_draft(&fixture->store, "w", first.name)));
    assert_true(store_publish(&fixture->store, "w", first.name));
    fixture->segment = FORMAT("%s/worlds/w/%s", fixture->store.folder, first.name);
    const struct journal_record start[] = {{JOURNAL_CONFIG, 0, "{}", 2},
                                           {JOURNAL_STATE, 0, state, strlen(state)}};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        assert_true(journal_append(&fixture->writer, &fixture->packer, &start[i]));
    fixture->frames = 0;
    append_frames(fixture, 1);
}

static void open_fixture(struct redo_fixture *fixture)
{
    char error[MESSAGE_SIZE];
    *fixture =
        (struct redo_fixture){.backlog.store = &fixture->store, .synced_copy = temp_path("synced")};
    assert_true(store_open(&fixture->store, temp_path("state"), error, sizeof error));
    begin_segment(fixture, "one epoch");
    shell("cp %s %s", fixture->segment, fixture->synced_copy);
}

static void close_fixture(struct redo_fixture *fixture)
{
    assert_true(backlog_finish(&fixture->backlog));
    journal_close(&fixture->writer);
    journal_packer_free(&fixture->packer);
    store_close(&fixture->store);
}

static bool log_frames(struct redo_fixture *fixture, int count, double most_bytes)
{
    struct stretch stretch = {
        .id = "w", .identity = fixture->writer.identity, .from = fixture->writer.length};
    append_frames(fixture, count);
    stretch.to = fixture->writer.length;
    struct list stretches = {0};
    stretches_add(&stretches, &stretch);
    bool taken = backlog_take(&fixture->backlog, &stretches, most_bytes);
    list_free(&stretches);
    return taken;
}

static size_t restore(const struct redo_fixture *fixture)
{
    size_t restored_bytes;
    assert_true(redo_restore(&fixture->store, &restored_bytes));
    return restored_bytes;
}

static size_t cut_power_and_restore(const struct redo_fixture *fixture)
{
    shell("cp %s %s", fixture->synced_copy, fixture->segment);
    return restore(fixture);
}

static int frames_in_segment(const struct redo_fixture *fixture)
{
    struct bytes bytes = file_read(fixture->segment, PLENTY_BYTES);
    struct journal_reader reader;
    struct journal_record record;
    int frames = 0;
    journal_read_open(&reader, bytes.data, bytes.size);
    while (journal_read(&reader, &record))
        frames += record.kind == JOURNAL_FRAME;
    assert_null(reader.damage);
    journal_read_close(&reader);
    free(bytes.data);
    return frames;
}

static bool has_file(const char *folder, const char *name)
{
    struct stat status;
    return stat(FORMAT("%s/%s", folder, name), &status) == 0;
}

TEST(both_logs_give_back_what_a_segment_lost)
{
    struct redo_fixture fixture;
    open_fixture(&fixture);
    assert_true(log_frames(&fixture, 3, PLENTY_BYTES));
    fixture.backlog.round_began_s -= 60;
    assert_true(backlog_work_off(&fixture.backlog, PLENTY_BYTES));
    assert_true(log_frames(&fixture, 2, PLENTY_BYTES));
    assert_true(has_file(fixture.store.folder, "redo") &&
                has_file(fixture.store.folder, "redo.old"));
    append_frames(&fixture, 1);

    assert_int_equal(restore(&fixture), 0);
    assert_int_equal(frames_in_segment(&fixture), 7);
    assert_true(cut_power_and_restore(&fixture) > 0);
    assert_int_equal(frames_in_segment(&fixture), 6);
    close_fixture(&fixture);
}

TEST(so_they_do_for_a_segment_whose_size_reached_the_disk_before_its_bytes)
{
    struct redo_fixture fixture;
    open_fixture(&fixture);
    assert_true(log_frames(&fixture, 3, PLENTY_BYTES));
    shell("truncate -s %u %s", fixture.writer.length + 100, fixture.synced_copy);
    assert_true(cut_power_and_restore(&fixture) > 0);
    assert_int_equal(frames_in_segment(&fixture), 4);
    close_fixture(&fixture);
}

static int count_entries(struct bytes log)
{
    struct redo_entry entry;
    int count = 0;
    while (redo_read(&log, &entry))
        count++;
    return count;
}

TEST(a_log_is_read_up_to_a_cut_or_a_flipped_bit)
{
    struct redo_fixture fixture;
    open_fixture(&fixture);
    assert_true(log_frames(&fixture, 1, PLENTY_BYTES));
    size_t first_size = fixture.backlog.log.length;
    assert_true(log_frames(&fixture, 1, PLENTY_BYTES));
    struct bytes log = file_read(FORMAT("%s/redo", fixture.store.folder), PLENTY_BYTES);
    assert_int_equal(count_entries(log), 2);
    for (size_t size = 0; size < log.size; size++)
        assert_int_equal(count_entries((struct bytes){log.data, size}), size >= first_size);
    unsigned char *raw = (unsigned char *)log.data;
    for (size_t bit = 0; bit < log.size * 8; bit++) {
        raw[bit / 8] ^= (unsigned char)(1U << bit % 8);
        assert_int_equal(count_entries(log), bit / 8 >= first_size);
        raw[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
    free(log.data);
    close_fixture(&fixture);
}

TEST(a_deleted_world_stays_deleted_and_one_made_in_its_name_is_left_alone)
{
    struct redo_fixture fixture;
    open_fixture(&fixture);
    assert_true(log_frames(&fixture, 3, PLENTY_BYTES));
    shell("rm -r %s/worlds/w", fixture.store.folder);
    assert_int_equal(restore(&fixture), 0);
    assert_false(has_file(fixture.store.folder, "worlds/w"));

    begin_segment(&fixture, "its heirs"); /* of the same size, so that the records lie as before */
    append_frames(&fixture, 1);
    assert_int_equal(restore(&fixture), 0);
    assert_int_equal(frames_in_segment(&fixture), 2);
    close_fixture(&fixture);
}

TEST(the_logs_keep_within_their_bound_and_go_once_the_segments_are_synced)
{
    enum { MOST_BYTES = 4000 };
    struct redo_fixture fixture;
    open_fixture(&fixture);
    for (int i = 0; i < 100; i++) {
        assert_true(log_frames(&fixture, 1, MOST_BYTES));
        assert_true(backlog_work_off(&fixture.backlog, MOST_BYTES));
        assert_at_most(strtod(shell("cat %s/redo* | wc -c", fixture.store.folder), NULL),
                       MOST_BYTES);
    }
    assert_false(log_frames(&fixture, 200, MOST_BYTES));
    for (int round = 0; round < 2; round++) {
        fixture.backlog.round_began_s -= 60;
        assert_true(backlog_work_off(&fixture.backlog, MOST_BYTES));
    }
    assert_false(has_file(fixture.store.folder, "redo") ||
                 has_file(fixture.store.folder, "redo.old"));
    close_fixture(&fixture);
}

TEST(a_backlog_is_behind_once_many_segments_are_half_a_second_late)
{
    enum { WORLDS = 500 };
    struct redo_fixture fixture;
    open_fixture(&fixture);
    assert_true(log_frames(&fixture, 1, PLENTY_BYTES));
    for (int i = 1; i < WORLDS; i++)
        stretches_add(&fixture.backlog.logged, &(struct stretch){.id = "other", .segment = i});
    fixture.backlog.round_began_s -= 60;
    assert_true(backlog_work_off(&fixture.backlog, PLENTY_BYTES));
    fixture.backlog.round_began_s += 60;
    assert_false(backlog_is_behind(&fixture.backlog, PLENTY_BYTES));
    fixture.backlog.round_began_s -= 60.6;
    assert_true(backlog_is_behind(&fixture.backlog, PLENTY_BYTES));
    backlog_clear(&fixture.backlog);
    assert_false(backlog_is_behind(&fixture.backlog, PLENTY_BYTES));
    assert_false(has_file(fixture.store.folder, "redo.old"));
    close_fixture(&fixture);
}

TEST(a_log_that_cannot_be_written_takes_nothing_until_it_can)
{
    struct redo_fixture fixture;
    open_fixture(&fixture);
    shell("mkdir %s/redo", fixture.store.folder);
    assert_false(log_frames(&fixture, 1, PLENTY_BYTES));
    shell("rmdir %s/redo && cp %s %s", fixture.store.folder, fixture.segment, fixture.synced_copy);
    assert_true(log_frames(&fixture, 1, PLENTY_BYTES));
    assert_true(cut_power_and_restore(&fixture) > 0);
    assert_int_equal(frames_in_segment(&fixture), 3);
    close_fixture(&fixture);
}

static bool is_logged(const struct running_daemon *daemon, const char *world)
{
    struct bytes log = file_read(FORMAT("%s/redo", daemon->state_dir), PLENTY_BYTES);
    struct redo_entry entry;
    bool found = false;
    for (struct bytes rest = log; !found && redo_read(&rest, &entry);)
        found = text_equal(entry.id, world);
    free(log.data);
    return found;
}

static struct running_daemon start_with_many_worlds(void)
{
    struct running_daemon daemon = daemon_start(NULL);
    for (int i = 1; i < MANY_WORLDS; i++)
        ok(post_to(&daemon, FORMAT("other%d", i), "open", "{}"));
    ok(post_to(&daemon, "w", "open", "{}"));
    WAIT_UNTIL(has_file(daemon.state_dir, "worlds/w/checkpoint"));
    return daemon;
}

static void expect_the_murder(const struct running_daemon *daemon)
{
    assert_contains(daemon_log(daemon), "which the redo log has put back");
    assert_contains(problems_of(daemon), "power cut");
    assert_near(number_at(world_of(daemon, "w"), "players.0.notoriety"), 1, 0);
    assert_false(has_file(daemon->state_dir, "redo"));
}

TEST(among_many_worlds_a_frame_that_was_synced_only_in_the_log_survives_a_power_cut)
{
    struct running_daemon daemon = start_with_many_worlds();
    const char *synced = temp_path("synced");
    shell("cp -R %s/worlds/w %s", daemon.state_dir, synced);
    ok(post_to(&daemon, "w", "frames", lone_frame(0, "murder")));
    WAIT_UNTIL(is_logged(&daemon, "w"));
    daemon_signal_and_wait(&daemon, SIGKILL);
    shell("cd %s && cp %s/*.journal worlds/w && rm lineage", daemon.state_dir, synced);
    daemon_start_again(&daemon);
    expect_the_murder(&daemon);
    daemon_stop(&daemon);
}

TEST(a_world_that_was_forgotten_and_begun_again_survives_a_kill)
{
    struct running_daemon daemon = start_with_many_worlds();
    ok(post_to(&daemon, "spare", "open", "{}"));
    ok(post_to(&daemon, "w", "close", "{}"));
    WAIT_UNTIL(is_logged(&daemon, "w") &&
               recover_header(&(struct store){.folder = (char *)daemon.state_dir}, "w").standing ==
                   STANDING_CLOSED);
    shell("rm -r %s/worlds/w", daemon.state_dir);
    const char *epoch = text_at(ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL))), "epoch");
    daemon_kill_and_restart(&daemon);
    assert_string_equal(text_at(world_of(&daemon, "w"), "epoch"), epoch);
    assert_null(strstr(daemon_log(&daemon), "redo log"));
    daemon_stop(&daemon);
}

TEST(a_log_that_cannot_be_put_back_is_told_of)
{
    struct running_daemon daemon = {.state_dir = temp_path("state")};
    shell("mkdir -p %s/redo", daemon.state_dir);
    daemon_start_again(&daemon);
    assert_contains(problems_of(&daemon), "the redo log could not be put back");
    daemon_stop(&daemon);
}

TEST(a_clean_stop_leaves_no_log)
{
    struct running_daemon daemon = start_with_many_worlds();
    ok(post_to(&daemon, "w", "frames", lone_frame(0, NULL)));
    WAIT_UNTIL(is_logged(&daemon, "w"));
    daemon_stop(&daemon);
    assert_false(has_file(daemon.state_dir, "redo") || has_file(daemon.state_dir, "redo.old"));
}

TEST(a_state_folder_with_a_log_of_format_1_opens)
{
    struct running_daemon daemon = {.state_dir = temp_path("state")};
    shell("cp -R %s %s && chmod -R u+w %s", source_path("tests/fixtures/redo-1"), daemon.state_dir,
          daemon.state_dir);
    daemon_start_again(&daemon);
    expect_the_murder(&daemon);
    daemon_stop(&daemon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_logs_give_back_what_a_segment_lost),
        cmocka_unit_test(so_they_do_for_a_segment_whose_size_reached_the_disk_before_its_bytes),
        cmocka_unit_test(a_log_is_read_up_to_a_cut_or_a_flipped_bit),
        cmocka_unit_test(a_deleted_world_stays_deleted_and_one_made_in_its_name_is_left_alone),
        cmocka_unit_test(the_logs_keep_within_their_bound_and_go_once_the_segments_are_synced),
        cmocka_unit_test(
            among_many_worlds_a_frame_that_was_synced_only_in_the_log_survives_a_power_cut),
        cmocka_unit_test(a_backlog_is_behind_once_many_segments_are_half_a_second_late),
        cmocka_unit_test(a_world_that_was_forgotten_and_begun_again_survives_a_kill),
        cmocka_unit_test(a_log_that_cannot_be_put_back_is_told_of),
        cmocka_unit_test(a_clean_stop_leaves_no_log),
        cmocka_unit_test(a_log_that_cannot_be_written_takes_nothing_until_it_can),
        cmocka_unit_test(a_state_folder_with_a_log_of_format_1_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
