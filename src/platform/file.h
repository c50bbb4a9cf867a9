/*
 * Files. An open file is a number. Functions that fail return false, NULL or -1, and set errno. A
 * file may be renamed or removed while it is open.
 */
#ifndef PLATFORM_FILE_H
#define PLATFORM_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#include "util/bytes.h"

/* Reads a whole file of at most `most` bytes, and ends it with a NUL. NULL data sets errno. */
struct bytes file_read(const char *path, size_t most);
/*
 * Changes a file from `before` to `after` in place, so that its owner, permissions and links stay.
 * PATH.before holds the old content meanwhile, and is left only if that could not be put back.
 */
bool file_rewrite(const char *path, struct bytes before, struct bytes after);
/* A stream that writes a file which must not exist yet. */
FILE *file_create(const char *path);

/* All but the first read and write. The last two make a missing file, for this user alone. */
enum file_mode { OPEN_TO_READ, OPEN_TO_UPDATE, OPEN_OR_MAKE, OPEN_EMPTIED };

int file_open(const char *path, enum file_mode mode);
/* Closes a file after work on it, and keeps the errno if that work has failed. */
bool file_close(int file, bool succeeded);
/* Returns how much it read, which is less than `size` at the end of the file. */
int64_t file_read_at(int file, void *data, size_t size, size_t offset);
/* Writes all of the data. */
bool bytes_write_at(int file, const void *data, size_t size, size_t offset);
int64_t file_size(int file);
bool file_truncate(int file, size_t size);
/* Holds until the file is closed. EWOULDBLOCK means that another process has the lock. */
bool file_lock(int file);

/* These wait for the disk. A path may be that of a folder, and one that is gone needs no syncing.
 */
bool file_sync(int file);
bool file_sync_path(const char *path);
/* At least all that is in the folder. `file` is any open file in it. */
bool file_sync_all(const char *folder, int file);

/* Replaces any file that has the new name. It moves a folder too. */
bool file_rename(const char *from, const char *to);
/* Gives the file a second name. */
bool file_link(const char *from, const char *to);
bool file_remove(const char *path);
/* Makes it count as written just now. */
bool file_touch(const char *path);

enum file_kind { KIND_MISSING, KIND_FILE, KIND_FOLDER, KIND_STREAM /* a pipe or a device */ };

struct file_facts {
    enum file_kind kind;
    double bytes, written_s;
    uint64_t digest; /* changes with any save, and when a link on the path is turned elsewhere */
};

/* Follows symbolic links. */
struct file_facts file_facts(const char *path);
bool file_exists(const char *path);
bool file_is_symbolic_link(const char *path);

#endif
