/*
 * The redo log: copies of what many journals have gained, in one file, so that one sync replaces
 * hundreds. It is read only at startup, to restore what the journals lost in a power cut.
 *
 *   entry   checksum, format, segment (low half, high half), its identity, offset, size, size of
 *           the world's id, the id, and `size` bytes of the segment from `offset` on
 *
 * Numbers are as in binary.h, and the checksum is of all that follows it. The identity, as in
 * journal.h, keeps the bytes out of a world that was deleted and made again under the same id.
 *
 * Functions that return false set errno.
 */
#ifndef STORAGE_REDO_H
#define STORAGE_REDO_H

#include "storage/store.h"

enum { REDO_FORMAT = 1, REDO_BYTES_MAX = 256 << 20 };

/* A stretch is a range of bytes that has been appended to a segment. */
struct stretch {
    char key[WORLD_ID_SIZE + WORD_SIZE]; /* for a table */
    char id[WORLD_ID_SIZE];
    int64_t segment;
    uint32_t identity;
    uint32_t from, to; /* lengths of the segment; `from` is 0 if it is new */
};

/* Adds to a table of stretches, and merges those of the same segment. */
void stretches_add(struct list *table, const struct stretch *stretch);

/* Zero it. The file is made with the first entry. */
struct redo_log {
    int file;
    size_t length;
};

/* Copies stretches of segments that are on the disk up to their `from`, and waits for the disk. */
bool redo_append(struct redo_log *log, const struct store *store, const struct list *stretches);
/* Makes it the old log, so that the next entry begins a new one. Only one old log may exist. */
bool redo_retire(struct redo_log *log, const struct store *store);
void redo_close(struct redo_log *log);
/* Deletes the old log, or both. What they hold must be on the disk in the segments. */
void redo_remove_old(const struct store *store);
void redo_remove_both(const struct store *store);

/* Looks at the logs that are in the folder, for the store's `logs`. */
enum store_logs redo_survey(const struct store *store);
/* Copies what the segments lack from both logs, counts those bytes, and waits for the disk. */
bool redo_restore(const struct store *store, size_t *restored_bytes);

struct redo_entry {
    char id[WORLD_ID_SIZE];
    int64_t segment;
    uint32_t identity, offset;
    struct bytes bytes; /* within the log */
};

/* Takes an entry off the front of `rest`. False at the end, or at damage. */
bool redo_read(struct bytes *rest, struct redo_entry *entry);

#endif
