#include "tests/daemon/forge.h"

#include <fcntl.h>
#include <unistd.h>

#include "config/source.h"
#include "platform/file.h"
#include "storage/journal.h"

static json_t *with_keys(json_t *state, const char *keys)
{
    json_t *changes = kept(json_loads(keys, 0, NULL));
    const char *key;
    json_t *value;
    assert_true(state && changes);
    json_object_foreach (changes, key, value) {
        if (json_is_null(value))
            json_object_del(state, key);
        else
            json_object_set(state, key, value);
    }
    return kept(state);
}

static const char *forge_state(const char *state, const char *keys)
{
    struct bytes text = pack_exact_text(with_keys(json_loads(state, 0, NULL), keys));
    const char *copy = arena_text(test_arena(), text.data);
    free(text.data);
    return copy;
}

static void replace_body(struct journal_record *record, const char *body)
{
    record->body = body;
    record->size = strlen(body);
}

void forge_journal(const char *path, struct forgery forgery)
{
    struct bytes bytes = file_read(path, SOURCE_BYTES_MAX);
    struct journal_reader reader;
    struct journal_writer writer;
    struct journal_packer packer = {0};
    struct journal_record record;
    journal_read_open(&reader, bytes.data, bytes.size);
    assert_true(journal_begin(&writer, open(path, O_WRONLY | O_TRUNC | O_CLOEXEC)));
    for (int frames = 0, records = 0; journal_read(&reader, &record); records++) {
        frames += record.kind == JOURNAL_FRAME;
        record.digest += forgery.differs_from_frame && frames >= forgery.differs_from_frame;
        if (forgery.config && records == 0)
            replace_body(&record, forgery.config);
        if (forgery.override && record.kind == JOURNAL_OVERRIDE)
            replace_body(&record, forgery.override);
        if (forgery.state_keys && record.kind == JOURNAL_STATE)
            replace_body(&record, forge_state(record.body, forgery.state_keys));
        assert_true(journal_append(&writer, &packer, &record));
    }
    journal_close(&writer);
    journal_packer_free(&packer);
    journal_read_close(&reader);
    free(bytes.data);
}

void forge_checkpoint(const char *path, const char *state_keys)
{
    struct bytes old = file_read(path, SOURCE_BYTES_MAX);
    struct bytes forged = pack_json(with_keys(unpack_json(old.data, old.size), state_keys));
    int file = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    assert_true(bytes_write_at(file, forged.data, forged.size, 0));
    close(file);
    free(old.data);
    free(forged.data);
}

const char *newest_segment(const struct running_daemon *daemon, const char *world)
{
    return shell("ls %s/worlds/%s/*.journal | tail -n 1", daemon->state_dir, world);
}
