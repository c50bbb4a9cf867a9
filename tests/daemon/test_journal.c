/* The journal's format under damage, and the snapshots that it starts from. */
#include <fcntl.h>

#include "config/source.h"
#include "journal/patch.h"
#include "lib/replies.h"
#include "lib/save.h"
#include "platform/file.h"
#include "storage/journal.h"
#include "tests/daemon/daemon_fixture.h"
#include "tests/daemon/load_game.h"

static const struct journal_record RECORDS[] = {
    {JOURNAL_CONFIG, 1, "{}", 2},
    {JOURNAL_FRAME, 2, "{\"time\": 1, \"players\": []}", 26},
    {JOURNAL_OVERRIDE, 3, "a\0b", 3},
    {JOURNAL_FRAME, UINT32_MAX, "{\"time\": 2, \"players\": []}", 26},
    {JOURNAL_MAP, 0, "", 0},
};

static struct bytes write_records(const struct journal_record *records, size_t count)
{
    const char *path = temp_path("journal");
    struct journal_writer writer;
    struct journal_packer packer = {0};
    assert_true(journal_begin(&writer, open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600)));
    for (size_t i = 0; i < count; i++)
        assert_true(journal_append(&writer, &packer, &records[i]));
    journal_close(&writer);
    journal_packer_free(&packer);
    return file_read(path, SOURCE_BYTES_MAX);
}

/* Whatever is read must be what was written. Returns whether damage was reported. */
static bool read_back(struct bytes bytes, const struct journal_record *records, size_t count)
{
    struct journal_reader reader;
    struct journal_record record;
    size_t read = 0;
    journal_read_open(&reader, bytes.data, bytes.size);
    for (; read < count && journal_read(&reader, &record); read++) {
        assert_int_equal(record.kind, records[read].kind);
        assert_int_equal(record.digest, records[read].digest);
        assert_int_equal(record.size, records[read].size);
        assert_memory_equal(record.body, records[read].body, record.size);
    }
    assert_false(journal_read(&reader, &record));
    assert_true(read == count || reader.damage);
    journal_read_close(&reader);
    return reader.damage != NULL;
}

TEST(a_cut_at_any_byte_and_a_flip_of_any_bit_is_noticed)
{
    struct bytes bytes = write_records(RECORDS, COUNT_OF(RECORDS));
    assert_false(read_back(bytes, RECORDS, COUNT_OF(RECORDS)));
    for (size_t size = 0; size < bytes.size; size++)
        assert_true(read_back((struct bytes){bytes.data, size}, RECORDS, COUNT_OF(RECORDS)));
    unsigned char *raw = (unsigned char *)bytes.data;
    for (size_t bit = 0; bit < bytes.size * 8; bit++) {
        raw[bit / 8] ^= (unsigned char)(1U << bit % 8);
        assert_true(read_back(bytes, RECORDS, COUNT_OF(RECORDS)));
        raw[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
    free(bytes.data);
}

TEST(frames_of_any_size_come_back_whatever_went_before)
{
    static const int scales[] = {1, 1, 40, 1, 40, 40, 10, 1};
    struct journal_record records[COUNT_OF(scales)];
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        struct load_game *game = load_game_new((unsigned)i, scales[i]);
        records[i] = (struct journal_record){.kind = JOURNAL_FRAME};
        records[i].body = arena_text(test_arena(), load_game_next_frame(game, &records[i].size));
        load_game_free(game);
    }
    struct bytes bytes = write_records(records, COUNT_OF(records));
    assert_false(read_back(bytes, records, COUNT_OF(records)));
    free(bytes.data);
}

/* Of exactly its size, so that a sanitizer sees any step past either end. */
static struct bytes copy_of(const char *data, size_t size)
{
    return (struct bytes){memcpy(alloc_zeroed(size), data, size), size};
}

/* Returns the patch's size, after checking that it makes the new text. */
static size_t round_trip(struct bytes old, struct bytes new, size_t room_size)
{
    struct bytes patch = {alloc_zeroed(room_size), room_size};
    struct bytes made = {alloc_zeroed(new.size), new.size};
    size_t size = patch_make(old, new.data, new.size, patch);
    if (size) {
        assert_int_equal(patch_apply(old, patch.data, size, made), new.size);
        assert_memory_equal(made.data, new.data, new.size);
    }
    free(patch.data);
    free(made.data);
    return size;
}

static struct bytes next_frame_of(struct load_game *game)
{
    size_t size;
    const char *frame = load_game_next_frame(game, &size);
    return copy_of(frame, size);
}

TEST(a_patch_makes_its_frame_whatever_was_cut_out_or_put_in)
{
    struct rng rng = {1};
    struct load_game *game = load_game_new(1, 1);
    struct bytes whole = next_frame_of(game);
    for (int i = 0; i < 500; i++) {
        struct bytes other = next_frame_of(game);
        size_t from = rng_next(&rng) % other.size;
        size_t most = i % 2 ? other.size - from : (size_t)lesser(300, (double)(other.size - from));
        size_t count = rng_next(&rng) % most;
        memmove(other.data + from, other.data + from + count, other.size - from - count);
        struct bytes cut = copy_of(other.data, other.size - count);
        assert_true(round_trip(whole, cut, 2 * whole.size));
        assert_true(round_trip(cut, whole, 2 * whole.size));
        round_trip(whole, cut, rng_next(&rng) % 2000);
        free(cut.data);
        free(whole.data);
        free(other.data);
        whole = next_frame_of(game);
    }
    free(whole.data);
    load_game_free(game);
}

TEST(a_patch_stays_small_when_an_npc_comes_or_goes)
{
    struct load_game *game = load_game_new(1, 1);
    struct bytes whole = next_frame_of(game);
    const char *text = arena_text(test_arena(), load_game_next_frame(game, &(size_t){0}));
    const char *without = FORMAT("%.*s%s", (int)(strstr(text, "{\"id\":\"npc2\"") - text), text,
                                 strstr(text, "{\"id\":\"npc3\""));
    struct bytes cut = {(char *)without, strlen(without)};
    assert_true(round_trip(whole, cut, whole.size / 6));
    assert_true(round_trip(cut, whole, whole.size / 6));
    free(whole.data);
    load_game_free(game);
}

TEST(a_patch_that_reaches_past_any_end_is_refused)
{
    static const char *const patches[] = {"\5\2x",
                                          "\1\4x",
                                          "\1",
                                          "\1\3\5x",
                                          "\4\2x",
                                          "\1\3",
                                          "\x80",
                                          "\4\1\1\3\1\1\3\1\1",
                                          "\xff\xff\xff\xff\xff\xff"};
    char text[8];
    struct bytes old = {"abcd", 4};
    struct bytes room = {text, sizeof text};
    assert_int_equal(patch_apply(old, "\1\3\3x\1\1\1", 7, room), 3);
    assert_memory_equal(text, "axd", 3);
    for (size_t i = 0; i < COUNT_OF(patches); i++)
        assert_int_equal(patch_apply(old, patches[i], strlen(patches[i]), room), 0);
}

TEST(a_journal_of_format_2_gives_back_its_frames)
{
    static const char segment[] = "tests/fixtures/format-2/worlds/city/0000000000000000.journal";
    struct bytes bytes = file_read(source_path(segment), SOURCE_BYTES_MAX);
    struct journal_reader reader;
    struct journal_record record;
    const char *frames = "";
    journal_read_open(&reader, bytes.data, bytes.size);
    while (journal_read(&reader, &record))
        if (record.kind == JOURNAL_FRAME)
            frames = FORMAT("%s%s\n", frames, record.body);
    assert_null(reader.damage);
    assert_string_equal(frames, read_text(source_path("tests/fixtures/format-2/frames.jsonl")));
    journal_read_close(&reader);
    free(bytes.data);
}

static char *apply(struct session *session, const char *frame, size_t length)
{
    struct arena arena = {0};
    struct frame_message message;
    struct fault fault = {0};
    bool duplicate = false;
    if (!frame_read(session->config, frame, length, &arena, &message, &fault) ||
        !session_frame(session, &message, &duplicate, &fault))
        FAIL("%s", fault.message);
    struct dump reply = {.exact = true};
    reply_to_frame(&reply, session, &message.frame, duplicate);
    dump_bytes(&reply, "", 1);
    arena_free(&arena);
    return reply.text;
}

TEST(a_packed_state_is_a_checkpoint_that_no_flipped_bit_can_alter)
{
    const char *text = "{\"time\":12345}";
    struct journal_packer packer = {0};
    struct journal_record record = {JOURNAL_STATE, 0, text, strlen(text)};
    journal_pack(&packer, &record, &(struct bytes){0});
    struct bytes packed = journal_copy_packed_body(&packer);
    json_t *whole = kept(unpack_json(packed.data, packed.size));
    assert_near(number_at(whole, "time"), 12345, 0);
    unsigned char *bytes = (unsigned char *)packed.data;
    for (size_t bit = 0; bit < 8 * packed.size; bit++) {
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
        json_t *read = unpack_json(packed.data, packed.size);
        assert_true(!read || json_equal(read, whole));
        json_decref(read);
        bytes[bit / 8] ^= (unsigned char)(1U << bit % 8);
    }
    free(packed.data);
    journal_packer_free(&packer);
}

static struct session *through_a_checkpoint(struct session *session)
{
    json_t *written = checkpoint_write(session);
    struct bytes text = pack_exact_text(written);
    json_t *read = json_loads(text.data, 0, NULL);
    struct fault fault = {0};
    struct session *copy = checkpoint_read(session->id, session->config, read, &fault);
    if (!copy)
        FAIL("%s", fault.message);
    json_decref(written);
    json_decref(read);
    free(text.data);
    session_free(session);
    return copy;
}

/* This fails when the core decides by something that no record table names. */
TEST(a_world_read_from_a_checkpoint_decides_as_the_one_that_wrote_it)
{
    struct problems problems = {0};
    const char *text = config_with("");
    struct config *config = config_parse("test", text, strlen(text), &problems);
    for (unsigned seed = 1; seed <= 2; seed++) {
        struct load_game *game = load_game_new(seed, 1);
        struct session *steady = session_new("w", config, "e");
        struct session *reread = session_new("w", config, "e");
        for (int i = 1; i <= 240 * LOAD_GAME_FRAMES_PER_S; i++) {
            size_t length;
            const char *frame = load_game_next_frame(game, &length);
            char *expected = apply(steady, frame, length);
            char *got = apply(reread, frame, length);
            assert_string_equal(got, expected);
            load_game_obey(game, expected);
            free(expected);
            free(got);
            if (i % 47 == 0)
                reread = through_a_checkpoint(reread);
        }
        assert_at_least((double)steady->world->actors.outbox.issued, 20);
        session_free(steady);
        session_free(reread);
        load_game_free(game);
    }
    config_free(config);
    problems_free(&problems);
}

TEST(a_save_leaves_out_the_commands_and_overrides_that_a_checkpoint_keeps)
{
    struct problems problems = {0};
    const char *text = config_with("");
    struct config *config = config_parse("test", text, strlen(text), &problems);
    struct session *session = session_new("w", config, "e");
    struct actors *actors = &session->world->actors;
    actors->outbox.issued = actors->npcs_made = 3;
    list_add(&actors->overrides, sizeof(struct override));
    char *save = save_write(session);
    struct bytes packed = unpack_ascii(strchr(save, '.') + 1);
    const json_t *saved = kept(unpack_json(packed.data, packed.size));
    assert_near(number_at(saved, "world.npcs_made"), 3, 0);
    assert_null(json_at(saved, "world.outbox"));
    assert_null(json_at(saved, "world.overrides"));
    const json_t *checkpoint = kept(checkpoint_write(session));
    assert_non_null(json_at(checkpoint, "world.outbox"));
    assert_non_null(json_at(checkpoint, "world.overrides"));
    free(packed.data);
    free(save);
    session_free(session);
    config_free(config);
    problems_free(&problems);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_at_any_byte_and_a_flip_of_any_bit_is_noticed),
        cmocka_unit_test(frames_of_any_size_come_back_whatever_went_before),
        cmocka_unit_test(a_patch_makes_its_frame_whatever_was_cut_out_or_put_in),
        cmocka_unit_test(a_patch_stays_small_when_an_npc_comes_or_goes),
        cmocka_unit_test(a_patch_that_reaches_past_any_end_is_refused),
        cmocka_unit_test(a_journal_of_format_2_gives_back_its_frames),
        cmocka_unit_test(a_packed_state_is_a_checkpoint_that_no_flipped_bit_can_alter),
        cmocka_unit_test(a_world_read_from_a_checkpoint_decides_as_the_one_that_wrote_it),
        cmocka_unit_test(a_save_leaves_out_the_commands_and_overrides_that_a_checkpoint_keeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
