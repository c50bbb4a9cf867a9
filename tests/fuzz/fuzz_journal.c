/*
 * The journal reader and replay. An input that begins with D is a segment. In any other, each line
 * is a kind and a body, which the real writer packs, to get past the checksums.
 */
#include <sys/mman.h>
#include <unistd.h>

#include "journal/patch.h"
#include "storage/redo.h"
#include "storage/replay.h"
#include "tests/fuzz/fuzz.h"
#include "util/binary.h"

static struct bytes write_segment(const uint8_t *data, size_t size)
{
    static struct journal_packer packer;
    static struct bytes config;
    if (!config.data)
        config = pack_exact_text(fuzz_config()->effective);
    struct journal_writer writer;
    struct journal_record record = {JOURNAL_CONFIG, 0, config.data, config.size};
    fuzz_require(journal_begin(&writer, memfd_create("segment", 0)) &&
                     journal_append(&writer, &packer, &record),
                 "a segment can be begun");
    const char *line;
    size_t length;
    while (fuzz_next_line(&data, &size, &line, &length)) {
        /* Configs have a fuzzer of their own, which keeps them from naming files. */
        if (length && line[0] != JOURNAL_CONFIG && line[0] != JOURNAL_PATCH)
            record = (struct journal_record){(enum journal_kind)line[0], 0, line + 1, length - 1};
        fuzz_require(journal_append(&writer, &packer, &record), "a record can be written");
    }
    struct bytes segment = {alloc_zeroed(writer.length), writer.length};
    fuzz_require(pread(writer.file, segment.data, segment.size, 0) == writer.length,
                 "a segment is as long as its writer says");
    journal_close(&writer);
    return segment;
}

/* Checksums keep random bytes from being read as a patch, so an input's halves are tried too. */
static void try_patches(const char *data, size_t size)
{
    struct bytes old = {(char *)data, size / 2};
    struct bytes patch = {alloc_zeroed(size), size};
    struct bytes made = {alloc_zeroed(old.size), old.size};
    patch_apply(old, data + old.size, size - old.size, made);
    size_t patch_size = patch_make(old, data + size - old.size, old.size, patch);
    fuzz_require(!patch_size || (patch_apply(old, patch.data, patch_size, made) == old.size &&
                                 memcmp(made.data, data + size - old.size, old.size) == 0),
                 "a patch makes its text");
    free(patch.data);
    free(made.data);
}

/* The input is also tried as one entry of a redo log, under a checksum that fits. */
static void try_redo_entry(const uint8_t *data, size_t size)
{
    struct bytes log = {alloc_zeroed(4 + size), 4 + size};
    memcpy(log.data + 4, data, size);
    binary_put((unsigned char *)log.data, binary_mix(1, data, size));
    struct bytes rest = log;
    struct redo_entry entry;
    fuzz_require(!redo_read(&rest, &entry) ||
                     (!strchr(entry.id, '/') && entry.bytes.data + entry.bytes.size == rest.data &&
                      rest.size < log.size),
                 "an entry names a world, and lies within its log");
    free(log.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    try_patches((const char *)data, size);
    try_redo_entry(data, size);
    bool is_raw = size && data[0] == 'D';
    struct bytes segment = is_raw ? (struct bytes){(char *)data, size} : write_segment(data, size);
    struct replay replay;
    replay_open(&replay, "fuzz", segment, NULL, fuzz_config());
    while (replay_next(&replay))
        continue;
    fuzz_require(replay.session || replay.failure, "a segment gives a world, or a reason");
    fuzz_require(is_raw || !replay.reader.damage, "what was written can be read");
    if (replay.session)
        fuzz_play_on(replay.session);
    replay_close(&replay);
    if (!is_raw)
        free(segment.data);
    return 0;
}
