/* What release 0.1.0 wrote opens whole. Nothing here depends on what the director decides. */
#include <glob.h>

#include "config/source.h"
#include "lib/save.h"
#include "platform/file.h"
#include "sim/games.h"
#include "storage/journal.h"
#include "tests/daemon/daemon_fixture.h"
#include "tests/stored/names.h"

#define RELEASE "0.1.0"
#define FIXTURE(name) source_path("tests/fixtures/release-" RELEASE "/" name)

static struct config *config;

static struct list files_like(const char *pattern)
{
    struct list files = {0};
    glob_t found;
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++)
        list_push_in(test_arena(), &files, FORMAT("%s", found.gl_pathv[i]));
    globfree(&found);
    return files;
}

/* Takes the bytes. */
static json_t *unpacked(struct bytes bytes)
{
    json_t *json = kept(unpack_json(bytes.data, bytes.size));
    free(bytes.data);
    assert_non_null(json);
    return json;
}

static json_t *checkpoint_in(const char *file)
{
    return unpacked(file_read(file, SOURCE_BYTES_MAX));
}

static json_t *json_in_save(const char *save)
{
    return unpacked(unpack_ascii(strchr(save, '.') + 1));
}

/* The state with which a segment begins. The rest must be sound too. */
static json_t *state_in_segment(const char *file)
{
    struct bytes bytes = file_read(file, SOURCE_BYTES_MAX);
    struct journal_reader reader;
    struct journal_record record;
    json_t *json = NULL;
    journal_read_open(&reader, bytes.data, bytes.size);
    while (journal_read(&reader, &record))
        if (record.kind == JOURNAL_STATE)
            json = kept(json_loads(record.body, 0, NULL));
    assert_null(reader.damage);
    journal_read_close(&reader);
    free(bytes.data);
    return json;
}

static struct list stored_states(void)
{
    struct list states = {0};
    struct list checkpoints = files_like(FIXTURE("*/worlds/*/checkpoint"));
    struct list segments = files_like(FIXTURE("*/worlds/*/*.journal"));
    FOR_EACH (const char, file, &checkpoints)
        list_push_in(test_arena(), &states, checkpoint_in(file));
    FOR_EACH (const char, file, &segments)
        list_push_in(test_arena(), &states, state_in_segment(file));
    return states;
}

static json_t *json_in_config(const char *file)
{
    struct source *source = source_read(file, &(struct problems){0});
    assert_non_null(source);
    json_t *json = kept(json_incref(source->json));
    source_free(source);
    return json;
}

/* Every value of `old` is in `now`, whose objects may have more. */
static void expect_within(json_t *old, json_t *now, const char *path)
{
    const char *name;
    json_t *member;
    json_object_foreach (old, name, member)
        expect_within(member, json_object_get(now, name), FORMAT("%s.%s", path, name));
    for (size_t i = 0; i < json_array_size(old); i++)
        expect_within(json_array_get(old, i), json_array_get(now, i), FORMAT("%s.%zu", path, i));
    bool same = json_is_object(old) || json_equal(old, now);
    if (json_is_array(old))
        same = json_array_size(old) == json_array_size(now);
    if (json_is_number(old))
        same = json_is_number(now) && json_number_value(old) == json_number_value(now);
    if (!same)
        FAIL("%s was lost or changed", path);
}

static void expect_whole(json_t *stored, json_t *written)
{
    static const char *const parts[] = {"world", "map", "game"};
    json_t *current = kept(migrate(stored, migrations));
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (json_object_get(current, parts[i]))
            expect_within(json_object_get(current, parts[i]), json_object_get(written, parts[i]),
                          parts[i]);
}

TEST(every_checkpoint_is_written_back_equal)
{
    struct list states = stored_states();
    FOR_EACH (json_t, stored, &states) {
        struct fault fault = {0};
        struct session *session = checkpoint_read("w", config, stored, &fault);
        if (!session)
            FAIL("%s", fault.message);
        expect_whole(stored, kept(checkpoint_write(session)));
        assert_false(checkpoint_is_later(stored));
        session_free(session);
    }
}

TEST(every_save_is_written_back_equal)
{
    struct list files = files_like(FIXTURE("saves/*"));
    FOR_EACH (const char, file, &files) {
        struct session *session = session_new("w", config, "epoch");
        assert_true(save_load(session, read_text(file), &(struct fault){0}));
        char *save = save_write(session);
        expect_whole(json_in_save(read_text(file)), json_in_save(save));
        free(save);
        session_free(session);
    }
}

static struct running_daemon start_on(const char *folder)
{
    struct running_daemon daemon = {.state_dir = temp_path("state"),
                                    .config_path = FIXTURE("configs/every-key.json")};
    shell("cp -R %s %s && chmod -R u+w %s", folder, daemon.state_dir, daemon.state_dir);
    /* Its callback names a port of the machine that wrote it. */
    shell("rm -rf %s/worlds/scripted", daemon.state_dir);
    daemon_start_again(&daemon);
    return daemon;
}

static json_t *saved_by(const struct running_daemon *daemon, const char *world)
{
    return json_in_save(text_at(ok(post_to(daemon, world, "save", "{}")), "save"));
}

TEST(a_stopped_folder_opens_whole_in_its_epochs_and_plays_on)
{
    struct running_daemon daemon = start_on(FIXTURE("stopped"));
    struct list saves = files_like(FIXTURE("saves/*"));
    FOR_EACH (const char, file, &saves) {
        const char *name = strrchr(file, '/') + 1;
        const char *world = FORMAT("%.*s", (int)strcspn(name, "."), name);
        json_t *stored =
            checkpoint_in(FORMAT("%s/%s/checkpoint", FIXTURE("stopped/worlds"), world));
        expect_whole(json_in_save(read_text(file)), saved_by(&daemon, world));
        json_t *reply = ok(post_to(&daemon, world, "frames", lone_frame(1000, NULL)));
        assert_string_equal(text_at(reply, "epoch"), text_at(stored, "game.epoch"));
        ok(post_to(&daemon, world, "open", quoted("{'save': '%s'}", read_text(file))));
        ok(post_to(&daemon, world, "frames", lone_frame(0, NULL)));
    }
    assert_string_equal(problems_of(&daemon), "[]");
    daemon_stop(&daemon);
}

TEST(a_killed_folder_opens_with_its_last_frame_applied)
{
    struct running_daemon daemon = start_on(FIXTURE("killed"));
    json_t *stored = state_in_segment(files_like(FIXTURE("killed/worlds/w0/*.journal")).items[0]);
    double since_s =
        strtod(read_text(FIXTURE("killed-at.txt")), NULL) - number_at(stored, "world.time_s");
    assert_at_least(since_s, 1);
    assert_near(number_at(saved_by(&daemon, "w0"), "world.clock_s"),
                number_at(stored, "world.clock_s") + since_s, 1e-6);
    daemon_stop(&daemon);
}

/* By id for an encounter, whose last record replaces its earlier ones, and else by place. */
static json_t *records_in(const char *lines)
{
    json_t *records = kept(json_object());
    for (size_t count = 0; *lines; lines = strchr(lines, '\n') + 1) {
        json_t *record = json_loads(lines, JSON_DISABLE_EOF_CHECK, NULL);
        bool is_encounter = text_equal(text_at(record, "type"), "encounter");
        json_put(records, is_encounter ? text_at(record, "id") : FORMAT("%zu", count++), record);
    }
    return records;
}

TEST(every_record_of_telemetry_is_exported_equal)
{
    json_t *stored = records_in(read_text(files_like(FIXTURE("telemetry/*/*.jsonl")).items[0]));
    const char *exported = out_of(RUN_CTL("export", FIXTURE("telemetry"), "--format", "jsonl"));
    assert_true(json_object_size(stored) > 20);
    expect_within(stored, records_in(exported), "records");
    out_of(RUN_CTL("report", FIXTURE("telemetry"), "--out", temp_path("report.html")));
}

TEST(every_config_is_accepted)
{
    struct list files = files_like(FIXTURE("configs/*"));
    FOR_EACH (const char, file, &files)
        out_of(RUN_CTL("check", file));
    struct list games = files_like(FIXTURE("games/*"));
    FOR_EACH (const char, file, &games) {
        struct problems problems = {0};
        struct game_params *params = game_params_load(file, &problems);
        assert_non_null(params);
        game_params_free(params);
        problems_free(&problems);
    }
}

static void add_paths(json_t *paths, const char *path, json_t *json)
{
    const char *name;
    json_t *member;
    json_put(paths, path, json_true());
    json_object_foreach (json, name, member)
        add_paths(paths, FORMAT("%s%s%s", path, path[0] ? "." : "", name), member);
    for (size_t i = 0; i < json_array_size(json); i++)
        add_paths(paths, FORMAT("%s[]", path), json_array_get(json, i));
}

static void expect_all_held(const char *list, json_t *paths)
{
    const char *missing = "";
    const char *name;
    json_t *release;
    json_t *listed = names_read(list);
    assert_at_least((double)json_object_size(listed), 262);
    json_object_foreach (listed, name, release)
        if (text_equal(json_string_value(release), RELEASE) &&
            !json_object_get(paths, name_path(name)))
            missing = FORMAT("%s  %s\n", missing, name);
    if (missing[0])
        FAIL("No fixture holds:\n%s", missing);
}

/* Zeroes are never stored, so a path that is there has a value. */
TEST(every_released_field_is_in_some_fixture)
{
    json_t *paths = kept(json_object());
    struct list states = stored_states();
    FOR_EACH (json_t, stored, &states)
        add_paths(paths, "", stored);
    expect_all_held(FIELDS_LIST, paths);
}

TEST(every_released_key_is_in_some_fixture)
{
    json_t *names = kept(json_object());
    json_t *paths = kept(json_object());
    struct list files = files_like(FIXTURE("configs/*"));
    FOR_EACH (const char, file, &files)
        names_add_config(names, json_in_config(file));
    struct list games = files_like(FIXTURE("games/*"));
    FOR_EACH (const char, file, &games)
        names_add_game_params(names, json_in_config(file));
    const char *name;
    json_t *release;
    json_object_foreach (names, name, release)
        json_put(paths, name_path(name), json_true());
    expect_all_held(KEYS_LIST, paths);
}

/* Sets one member of a stored world, as a later release might, and expects a refusal. */
static void expect_later(const char *holder, const char *name, json_t *value, const char *cause)
{
    json_t *stored =
        kept(migrate(checkpoint_in(FIXTURE("stopped/worlds/w0/checkpoint")), migrations));
    json_put(holder ? json_at(stored, holder) : stored, name, value);
    struct fault fault = {0};
    assert_true(checkpoint_is_later(stored));
    assert_null(checkpoint_read("w", config, stored, &fault));

    struct bytes packed = pack_json(stored);
    char *save = pack_ascii("director.", packed);
    struct session *session = session_new("w", config, "epoch");
    fault = (struct fault){0};
    assert_false(save_load(session, save, &fault));
    assert_contains(fault.message, "from a later release");
    assert_contains(fault.message, cause);
    session_free(session);
    free(save);
    free(packed.data);
}

TEST(state_from_a_later_release_is_refused_and_not_lost_in_silence)
{
    expect_later(NULL, "format", json_integer(99), "format 99");
    expect_later("world", "unheard_of", json_true(), "\"unheard_of\"");
    expect_later("game", "unheard_of", json_true(), "\"unheard_of\"");
    expect_later("world.players.0.meters", "unheard_of", json_true(), "\"unheard_of\"");
    expect_later("world.players.0", "life", json_string("undead"), "\"undead\"");
    expect_later("world.spawners.ambient", "unheard_of", json_true(), "\"unheard_of\"");
    expect_later("world.spawners", "unheard_of", json_pack("{si}", "waves", 1), "\"unheard_of\"");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_checkpoint_is_written_back_equal),
        cmocka_unit_test(every_save_is_written_back_equal),
        cmocka_unit_test(a_stopped_folder_opens_whole_in_its_epochs_and_plays_on),
        cmocka_unit_test(a_killed_folder_opens_with_its_last_frame_applied),
        cmocka_unit_test(every_record_of_telemetry_is_exported_equal),
        cmocka_unit_test(every_config_is_accepted),
        cmocka_unit_test(every_released_field_is_in_some_fixture),
        cmocka_unit_test(every_released_key_is_in_some_fixture),
        cmocka_unit_test(state_from_a_later_release_is_refused_and_not_lost_in_silence),
    };
    struct problems problems = {0};
    config = config_load(FIXTURE("configs/every-key.json"), &problems);
    problems_print(&problems, stderr);
    problems_free(&problems);
    int failed = config ? cmocka_run_group_tests(tests, NULL, NULL) : EXIT_FAILURE;
    config_free(config);
    return failed;
}
