#include "storage/store.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/file.h"
#include "platform/folder.h"

enum { FILE_BYTES_MAX = 1 << 30, SEGMENT_DIGITS = 16 };

static const char DRAFT_SUFFIX[] = ".new";

bool store_open(struct store *store, const char *folder, char *error, size_t error_size)
{
    char path[STORE_PATH_SIZE];
    TEXT_FORMAT(path, "%s/worlds", folder);
    int lock = -1;
    if (folder_make(path)) {
        TEXT_FORMAT(path, "%s/lock", folder);
        lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    }
    if (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) == 0) {
        *store = (struct store){.folder = alloc_text(folder), .lock = lock};
        return true;
    }
    text_format(error, error_size, "cannot use the state folder %s: %s; name another with -s",
                folder, errno == EWOULDBLOCK ? "another directord is using it" : strerror(errno));
    if (lock >= 0)
        close(lock);
    return false;
}

void store_close(struct store *store)
{
    if (store->folder)
        close(store->lock);
    free(store->folder);
    store->folder = NULL;
}

void store_list(const struct store *store, struct list *ids)
{
    char path[STORE_PATH_SIZE];
    TEXT_FORMAT(path, "%s/worlds", store->folder);
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder))
        if (world_id_is_valid(entry->d_name))
            list_push(ids, alloc_text(entry->d_name));
    closedir(folder);
}

struct segment store_segment(int64_t number)
{
    struct segment segment = {.number = number};
    TEXT_FORMAT(segment.name, "%0*" PRId64 ".journal", SEGMENT_DIGITS, number);
    return segment;
}

bool store_list_segments(const struct store *store, const char *id, struct list *segments)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, "", path);
    DIR *folder = opendir(path);
    if (!folder)
        return errno == ENOENT || errno == ENOTDIR;
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        struct segment segment = store_segment(strtoll(entry->d_name, NULL, 10));
        if (strspn(entry->d_name, "0123456789") == SEGMENT_DIGITS &&
            text_equal(entry->d_name, segment.name))
            *TABLE_ENSURE(segments, struct segment, name, segment.name) = segment;
    }
    closedir(folder);
    return true;
}

void store_path(const struct store *store, const char *id, const char *name,
                char path[STORE_PATH_SIZE])
{
    text_format(path, STORE_PATH_SIZE, "%s/worlds/%s%s%s", store->folder, id, name[0] ? "/" : "",
                name);
}

static void draft_path(const struct store *store, const char *id, const char *name,
                       char path[STORE_PATH_SIZE])
{
    text_format(path, STORE_PATH_SIZE, "%s/worlds/%s/%s%s", store->folder, id, name, DRAFT_SUFFIX);
}

int store_open_segment(const struct store *store, const char *id, int64_t segment, int mode)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, store_segment(segment).name, path);
    return open(path, mode | O_CLOEXEC);
}

struct bytes store_read(const struct store *store, const char *id, const char *name)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, name, path);
    return file_read(path, FILE_BYTES_MAX);
}

bool store_remove(const struct store *store, const char *id, const char *name)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, name, path);
    return unlink(path) == 0 || errno == ENOENT;
}

int store_open_draft(const struct store *store, const char *id, const char *name)
{
    const int flags = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    char path[STORE_PATH_SIZE];
    char folder[STORE_PATH_SIZE];
    draft_path(store, id, name, path);
    int file = open(path, flags, 0600);
    if (file >= 0 || errno != ENOENT)
        return file;
    store_path(store, id, "", folder);
    return folder_make(folder) ? open(path, flags, 0600) : -1;
}

bool store_close_file(int file, bool succeeded)
{
    int error = errno;
    if (close(file) != 0 && succeeded)
        return false;
    errno = error;
    return succeeded;
}

bool store_write_draft(const struct store *store, const char *id, const char *name,
                       struct bytes bytes)
{
    int file = store_open_draft(store, id, name);
    if (file >= 0 && store_close_file(file, bytes_write_at(file, bytes.data, bytes.size, 0)))
        return true;
    store_discard_draft(store, id, name);
    return false;
}

bool store_publish(const struct store *store, const char *id, const char *name)
{
    char draft[STORE_PATH_SIZE];
    char path[STORE_PATH_SIZE];
    draft_path(store, id, name, draft);
    store_path(store, id, name, path);
    return rename(draft, path) == 0;
}

void store_discard_draft(const struct store *store, const char *id, const char *name)
{
    int error = errno;
    char path[STORE_PATH_SIZE];
    draft_path(store, id, name, path);
    unlink(path);
    errno = error;
}

bool store_sync_path(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    return file < 0 ? errno == ENOENT : store_close_file(file, fsync(file) == 0);
}

bool store_sync(const struct store *store, const char *id, const char *name)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, name, path);
    return store_sync_path(path);
}

bool store_sync_segment(const struct store *store, const char *id, int64_t segment)
{
    return store_sync(store, id, store_segment(segment).name);
}

bool store_sync_draft(const struct store *store, const char *id, const char *name)
{
    char path[STORE_PATH_SIZE];
    draft_path(store, id, name, path);
    return store_sync_path(path);
}

bool store_sync_all(const struct store *store)
{
#ifdef __linux__
    return syncfs(store->lock) == 0;
#else
    (void)store;
    sync();
    return true;
#endif
}

bool store_set_aside(const struct store *store, const char *id, const char *name,
                     char aside[STORE_PATH_SIZE])
{
    char path[STORE_PATH_SIZE];
    TEXT_FORMAT(path, "%s/damaged", store->folder);
    if (!folder_make(path))
        return false;
    int number = 0;
    do
        text_format(aside, STORE_PATH_SIZE, "%s/%s.%d%s%s", path, id, ++number, name[0] ? "." : "",
                    name);
    while (access(aside, F_OK) == 0);
    store_path(store, id, name, path);
    /*
     * A link leaves the original in place, so that a crash at this point does not hide the damage.
     */
    return (name[0] && link(path, aside) == 0) || rename(path, aside) == 0;
}
