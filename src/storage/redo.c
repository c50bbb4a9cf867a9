#include "storage/redo.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "platform/file.h"
#include "storage/journal.h"
#include "util/binary.h"

enum { AT_FORMAT = 4, AT_SEGMENT = 8, AT_IDENTITY = 16, AT_OFFSET = 20, AT_SIZE = 24 };
enum { AT_ID_SIZE = 28, AT_ID = 32 };

/* A larger number in that place is what a torn write left there. */
enum { LATER_FORMAT_MAX = 255 };

static const char NAME[] = "redo";
static const char OLD_NAME[] = "redo.old";

void stretches_add(struct list *table, const struct stretch *stretch)
{
    struct stretch added = *stretch;
    TEXT_FORMAT(added.key, "%s/%" PRId64, added.id, added.segment);
    struct stretch *known = TABLE_ENSURE(table, struct stretch, key, added.key);
    if (known->to && known->from < added.from)
        added.from = known->from;
    if (known->to > added.to)
        added.to = known->to;
    *known = added;
}

static void log_path(const struct store *store, const char *name, char path[STORE_PATH_SIZE])
{
    text_format(path, STORE_PATH_SIZE, "%s/%s", store->folder, name);
}

static void seal(unsigned char *entry, size_t entry_size, const struct stretch *stretch)
{
    binary_put(entry + AT_FORMAT, REDO_FORMAT);
    binary_put(entry + AT_SEGMENT, (uint32_t)stretch->segment);
    binary_put(entry + AT_SEGMENT + 4, (uint32_t)(stretch->segment >> 32));
    binary_put(entry + AT_IDENTITY, stretch->identity);
    binary_put(entry + AT_OFFSET, stretch->from);
    binary_put(entry + AT_SIZE, stretch->to - stretch->from);
    binary_put(entry + AT_ID_SIZE, (uint32_t)strlen(stretch->id));
    memcpy(entry + AT_ID, stretch->id, strlen(stretch->id));
    binary_put(entry, binary_mix(1, entry + AT_FORMAT, entry_size - AT_FORMAT));
}

/* Writes at `*end`, and moves that on. A segment that has been pruned needs no copy. */
static bool copy(const struct redo_log *log, const struct store *store,
                 const struct stretch *stretch, size_t *end)
{
    int file = store_open_segment(store, stretch->id, stretch->segment, OPEN_TO_READ);
    if (file < 0)
        return errno == ENOENT;
    size_t head_size = AT_ID + strlen(stretch->id);
    size_t size = stretch->to - stretch->from;
    unsigned char *entry = alloc_resize(NULL, head_size + size);
    errno = EIO; /* if it is shorter than it was written */
    bool read = file_read_at(file, entry + head_size, size, stretch->from) == (int64_t)size;
    if (read)
        seal(entry, head_size + size, stretch);
    bool copied = read && bytes_write_at(log->file, entry, head_size + size, *end);
    *end += head_size + size;
    free(entry);
    return file_close(file, copied);
}

bool redo_append(struct redo_log *log, const struct store *store, const struct list *stretches)
{
    char path[STORE_PATH_SIZE];
    log_path(store, NAME, path);
    bool is_new = !log->length;
    if (is_new && (log->file = file_open(path, OPEN_EMPTIED)) < 0)
        return false;
    size_t end = log->length;
    bool written = true;
    FOR_EACH (const struct stretch, stretch, stretches)
        written = written && copy(log, store, stretch, &end);
    written = written && file_sync(log->file) && (!is_new || file_sync_path(store->folder));
    if (written && end > 0)
        log->length = end;
    return log->length ? written : file_close(log->file, written);
}

void redo_close(struct redo_log *log)
{
    if (log->length)
        file_close(log->file, true);
    *log = (struct redo_log){0};
}

bool redo_retire(struct redo_log *log, const struct store *store)
{
    char path[STORE_PATH_SIZE];
    char old_path[STORE_PATH_SIZE];
    log_path(store, NAME, path);
    log_path(store, OLD_NAME, old_path);
    if (!file_rename(path, old_path) && errno != ENOENT)
        return false;
    redo_close(log);
    return true;
}

static void remove_log(const struct store *store, const char *name)
{
    char path[STORE_PATH_SIZE];
    log_path(store, name, path);
    if (store->logs == STORE_LOGS_OURS)
        file_remove(path);
}

void redo_remove_old(const struct store *store)
{
    remove_log(store, OLD_NAME);
}

void redo_remove_both(const struct store *store)
{
    remove_log(store, OLD_NAME);
    remove_log(store, NAME);
}

bool redo_read(struct bytes *rest, struct redo_entry *entry)
{
    const unsigned char *head = (const unsigned char *)rest->data;
    if (rest->size < AT_ID || binary_get(head + AT_FORMAT) != REDO_FORMAT)
        return false;
    uint32_t id_size = binary_get(head + AT_ID_SIZE);
    uint32_t size = binary_get(head + AT_SIZE);
    uint64_t entry_size = (uint64_t)AT_ID + id_size + size;
    if (id_size >= WORLD_ID_SIZE || entry_size > rest->size ||
        binary_get(head) != binary_mix(1, head + AT_FORMAT, entry_size - AT_FORMAT))
        return false;
    *entry =
        (struct redo_entry){.segment = (int64_t)((uint64_t)binary_get(head + AT_SEGMENT + 4) << 32 |
                                                 binary_get(head + AT_SEGMENT)),
                            .identity = binary_get(head + AT_IDENTITY),
                            .offset = binary_get(head + AT_OFFSET),
                            .bytes = {rest->data + AT_ID + id_size, size}};
    memcpy(entry->id, head + AT_ID, id_size);
    *rest = (struct bytes){rest->data + entry_size, rest->size - entry_size};
    return world_id_is_valid(entry->id) && size <= UINT32_MAX - entry->offset;
}

static bool is_of_later_journal(const struct store *store, const struct redo_entry *entry)
{
    int file = store_open_segment(store, entry->id, entry->segment, OPEN_TO_READ);
    if (file < 0)
        return false;
    bool is_later = journal_is_later(file);
    file_close(file, true);
    return is_later;
}

static enum store_logs survey_log(const struct store *store, const char *name)
{
    char path[STORE_PATH_SIZE];
    log_path(store, name, path);
    struct bytes log = file_read(path, (size_t)2 * REDO_BYTES_MAX);
    if (!log.data)
        return STORE_LOGS_OURS;
    struct bytes rest = log;
    struct redo_entry entry;
    enum store_logs logs = STORE_LOGS_OURS;
    while (redo_read(&rest, &entry))
        if (logs == STORE_LOGS_OURS && is_of_later_journal(store, &entry))
            logs = STORE_LOGS_SHARED;
    uint32_t format =
        rest.size < AT_SEGMENT ? 0 : binary_get((unsigned char *)rest.data + AT_FORMAT);
    if (rest.data == log.data && format > REDO_FORMAT && format <= LATER_FORMAT_MAX)
        logs = STORE_LOGS_LATER;
    free(log.data);
    return logs;
}

enum store_logs redo_survey(const struct store *store)
{
    enum store_logs older = survey_log(store, OLD_NAME);
    enum store_logs newer = survey_log(store, NAME);
    return older > newer ? older : newer;
}

/* After a mere kill the segment is complete, and is left unchanged. */
static bool put_missing(int file, const struct redo_entry *entry, size_t *restored_bytes)
{
    const struct bytes *bytes = &entry->bytes;
    char *present = alloc_resize(NULL, bytes->size);
    bool is_there =
        file_read_at(file, present, bytes->size, entry->offset) == (int64_t)bytes->size &&
        memcmp(present, bytes->data, bytes->size) == 0;
    free(present);
    if (!is_there && !bytes_write_at(file, bytes->data, bytes->size, entry->offset))
        return false;
    *restored_bytes += is_there ? 0 : bytes->size;
    return journal_raise_length(file, entry->offset + (uint32_t)bytes->size);
}

static bool restore_entry(const struct store *store, const struct redo_entry *entry,
                          size_t *restored_bytes)
{
    int file = store_open_segment(store, entry->id, entry->segment, OPEN_TO_UPDATE);
    if (file < 0)
        return errno == ENOENT || errno == ENOTDIR;
    uint32_t identity;
    if (journal_is_later(file))
        return file_close(file, true);
    if (!journal_read_identity(file, &identity))
        return file_close(file, !errno);
    return file_close(file,
                      identity != entry->identity || put_missing(file, entry, restored_bytes));
}

/* Returns whether there is such a log. One world's failure does not hold up the others. */
static bool restore_log(const struct store *store, const char *name, size_t *restored_bytes,
                        int *error)
{
    char path[STORE_PATH_SIZE];
    log_path(store, name, path);
    struct bytes log = file_read(path, (size_t)2 * REDO_BYTES_MAX);
    if (!log.data) {
        *error = errno == ENOENT ? *error : errno;
        return false;
    }
    struct redo_entry entry;
    for (struct bytes rest = log; redo_read(&rest, &entry);)
        if (!restore_entry(store, &entry, restored_bytes))
            *error = errno;
    free(log.data);
    return true;
}

bool redo_restore(const struct store *store, size_t *restored_bytes)
{
    int error = 0;
    *restored_bytes = 0;
    bool had_old = restore_log(store, OLD_NAME, restored_bytes, &error);
    bool had_new = restore_log(store, NAME, restored_bytes, &error);
    /* After a kill, the segments are whole, but only in the kernel's cache. */
    if ((had_old || had_new) && !store_sync_all(store))
        return false;
    errno = error;
    return !error;
}
