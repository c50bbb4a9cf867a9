#include "engine/redo.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "codec/source.h"
#include "engine/journal.h"
#include "engine/wire.h"

enum { AT_FORMAT = 4, AT_SEGMENT = 8, AT_OFFSET = 16, AT_SIZE = 20, AT_ID_SIZE = 24, AT_ID = 28 };
/* Fewer than any record has, so that they never reach back into a segment's header. */
enum { OVERLAP_BYTES = 12 };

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

static int open_segment(const struct store *store, const char *id, int64_t segment, int mode)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, store_segment(segment).name, path);
    return open(path, mode | O_CLOEXEC);
}

static void seal(unsigned char *entry, size_t entry_size, const struct stretch *stretch)
{
    wire_put(entry + AT_FORMAT, REDO_FORMAT);
    wire_put(entry + AT_SEGMENT, (uint32_t)stretch->segment);
    wire_put(entry + AT_SEGMENT + 4, (uint32_t)(stretch->segment >> 32));
    wire_put(entry + AT_OFFSET, stretch->from - OVERLAP_BYTES);
    wire_put(entry + AT_SIZE, stretch->to - stretch->from + OVERLAP_BYTES);
    wire_put(entry + AT_ID_SIZE, (uint32_t)strlen(stretch->id));
    memcpy(entry + AT_ID, stretch->id, strlen(stretch->id));
    wire_put(entry, wire_mix(1, entry + AT_FORMAT, entry_size - AT_FORMAT));
}

/* Writes at `*end`, and moves that on. A segment that has been pruned needs no copy. */
static bool copy(const struct redo_log *log, const struct store *store,
                 const struct stretch *stretch, size_t *end)
{
    int file = open_segment(store, stretch->id, stretch->segment, O_RDONLY);
    if (file < 0)
        return errno == ENOENT;
    size_t head_size = AT_ID + strlen(stretch->id);
    size_t size = stretch->to - stretch->from + OVERLAP_BYTES;
    unsigned char *entry = alloc_resize(NULL, head_size + size);
    errno = EIO; /* if it is shorter than it was written */
    bool read = pread(file, entry + head_size, size, stretch->from - OVERLAP_BYTES) == (off_t)size;
    if (read)
        seal(entry, head_size + size, stretch);
    bool copied = read && bytes_write_at(log->file, entry, head_size + size, *end);
    *end += head_size + size;
    free(entry);
    return store_close_file(file, copied);
}

bool redo_append(struct redo_log *log, const struct store *store, const struct list *stretches)
{
    char path[STORE_PATH_SIZE];
    log_path(store, NAME, path);
    bool is_new = !log->length;
    if (is_new && (log->file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600)) < 0)
        return false;
    size_t end = log->length;
    bool written = true;
    FOR_EACH (const struct stretch, stretch, stretches)
        written = written && copy(log, store, stretch, &end);
    written = written && fsync(log->file) == 0 && (!is_new || store_sync_path(store->folder));
    if (written && end > 0) {
        store_uncache(log->file, 0, end);
        log->length = end;
    }
    return log->length ? written : store_close_file(log->file, written);
}

void redo_close(struct redo_log *log)
{
    if (log->length)
        close(log->file);
    *log = (struct redo_log){0};
}

bool redo_retire(struct redo_log *log, const struct store *store)
{
    char path[STORE_PATH_SIZE];
    char old_path[STORE_PATH_SIZE];
    log_path(store, NAME, path);
    log_path(store, OLD_NAME, old_path);
    if (rename(path, old_path) != 0 && errno != ENOENT)
        return false;
    redo_close(log);
    return true;
}

static void remove_log(const struct store *store, const char *name)
{
    char path[STORE_PATH_SIZE];
    log_path(store, name, path);
    unlink(path);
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
    if (rest->size < AT_ID || wire_get(head + AT_FORMAT) != REDO_FORMAT)
        return false;
    uint32_t id_size = wire_get(head + AT_ID_SIZE);
    uint32_t size = wire_get(head + AT_SIZE);
    uint64_t entry_size = (uint64_t)AT_ID + id_size + size;
    if (id_size >= GAME_ID_SIZE || entry_size > rest->size ||
        wire_get(head) != wire_mix(1, head + AT_FORMAT, entry_size - AT_FORMAT))
        return false;
    *entry =
        (struct redo_entry){.segment = (int64_t)((uint64_t)wire_get(head + AT_SEGMENT + 4) << 32 |
                                                 wire_get(head + AT_SEGMENT)),
                            .offset = wire_get(head + AT_OFFSET),
                            .bytes = {rest->data + AT_ID + id_size, size}};
    memcpy(entry->id, head + AT_ID, id_size);
    *rest = (struct bytes){rest->data + entry_size, rest->size - entry_size};
    return game_id_is_valid(entry->id) && size > OVERLAP_BYTES &&
           size <= UINT32_MAX - entry->offset;
}

/* How many of the entry's bytes the segment begins with at that place, or -1. */
static ssize_t count_present(int file, const struct redo_entry *entry)
{
    char *present = alloc_resize(NULL, entry->bytes.size);
    ssize_t got = pread(file, present, entry->bytes.size, entry->offset);
    ssize_t count = 0;
    while (count < got && present[count] == entry->bytes.data[count])
        count++;
    free(present);
    return got < 0 ? got : count;
}

static bool restore_entry(const struct store *store, const struct redo_entry *entry,
                          size_t *restored_bytes)
{
    int file = open_segment(store, entry->id, entry->segment, O_RDWR);
    if (file < 0)
        return errno == ENOENT || errno == ENOTDIR;
    ssize_t present = count_present(file, entry);
    if (present < OVERLAP_BYTES)
        return store_close_file(file, present >= 0);
    size_t missing = entry->bytes.size - (size_t)present;
    bool restored = bytes_write_at(file, entry->bytes.data + present, missing,
                                   entry->offset + (size_t)present) &&
                    journal_raise_length(file, entry->offset + (uint32_t)entry->bytes.size);
    *restored_bytes += restored ? missing : 0;
    return store_close_file(file, restored);
}

/* One world's failure does not keep the others from their entries. Returns an errno, or 0. */
static int restore_log(const struct store *store, const char *name, size_t *restored_bytes)
{
    char path[STORE_PATH_SIZE];
    log_path(store, name, path);
    struct bytes log = file_read(path, (size_t)2 * REDO_BYTES_MAX);
    if (!log.data)
        return errno == ENOENT ? 0 : errno;
    int error = 0;
    struct redo_entry entry;
    for (struct bytes rest = log; redo_read(&rest, &entry);)
        if (!restore_entry(store, &entry, restored_bytes))
            error = errno;
    free(log.data);
    /* After a kill, the segments are whole, but only in the kernel's cache. */
    return store_sync_all(store) ? error : errno;
}

bool redo_restore(const struct store *store, size_t *restored_bytes)
{
    *restored_bytes = 0;
    int old_error = restore_log(store, OLD_NAME, restored_bytes);
    int error = restore_log(store, NAME, restored_bytes);
    errno = error ? error : old_error;
    return !errno;
}
