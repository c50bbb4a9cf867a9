#include "storage/store.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "platform/folder.h"
#include "storage/world_folder.h"

enum { FILE_BYTES_MAX = 1 << 30, SEGMENT_DIGITS = 16 };

static const char DRAFT_SUFFIX[] = ".new";

static bool adopt_worlds(const char *folder)
{
    char worlds[STORE_PATH_SIZE];
    char telemetry[STORE_PATH_SIZE];
    TEXT_FORMAT(worlds, "%s/worlds", folder);
    TEXT_FORMAT(telemetry, "%s/" TELEMETRY_FOLDER, folder);
    return world_folders_adopt(worlds) && world_folders_adopt(telemetry);
}

bool store_open(struct store *store, const char *folder, char *error, size_t error_size)
{
    char path[STORE_PATH_SIZE];
    TEXT_FORMAT(path, "%s/worlds", folder);
    int lock = -1;
    if (folder_make(path)) {
        TEXT_FORMAT(path, "%s/lock", folder);
        lock = file_open(path, OPEN_OR_MAKE);
    }
    if (lock >= 0 && file_lock(lock) && adopt_worlds(folder)) {
        *store = (struct store){.folder = alloc_text(folder), .lock = lock};
        return true;
    }
    text_format(error, error_size, "cannot use the state folder %s: %s; name another with -s",
                folder, errno == EWOULDBLOCK ? "another directord is using it" : strerror(errno));
    if (lock >= 0)
        file_close(lock, true);
    return false;
}

void store_close(struct store *store)
{
    if (store->folder)
        file_close(store->lock, true);
    free(store->folder);
    store->folder = NULL;
}

void store_list(const struct store *store, struct list *ids)
{
    char path[STORE_PATH_SIZE];
    TEXT_FORMAT(path, "%s/worlds", store->folder);
    struct list names = {0};
    folder_names(path, &names);
    char id[WORLD_ID_SIZE];
    FOR_EACH (const char, name, &names)
        if (world_folder_id(name, id) && text_equal(name, world_folder_of(id).name))
            list_push(ids, alloc_text(id));
    list_free(&names);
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
    struct list names = {0};
    if (!folder_names(path, &names))
        return errno == ENOENT || errno == ENOTDIR;
    FOR_EACH (const char, name, &names) {
        struct segment segment = store_segment(strtoll(name, NULL, 10));
        if (strspn(name, "0123456789") == SEGMENT_DIGITS && text_equal(name, segment.name))
            *TABLE_ENSURE(segments, struct segment, name, segment.name) = segment;
    }
    list_free(&names);
    return true;
}

void store_path(const struct store *store, const char *id, const char *name,
                char path[STORE_PATH_SIZE])
{
    text_format(path, STORE_PATH_SIZE, "%s/worlds/%s%s%s", store->folder, world_folder_of(id).name,
                name[0] ? "/" : "", name);
}

static void draft_path(const struct store *store, const char *id, const char *name,
                       char path[STORE_PATH_SIZE])
{
    text_format(path, STORE_PATH_SIZE, "%s/worlds/%s/%s%s", store->folder, world_folder_of(id).name,
                name, DRAFT_SUFFIX);
}

int store_open_segment(const struct store *store, const char *id, int64_t segment,
                       enum file_mode mode)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, store_segment(segment).name, path);
    return file_open(path, mode);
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
    return file_remove(path) || errno == ENOENT;
}

int store_open_draft(const struct store *store, const char *id, const char *name)
{
    char path[STORE_PATH_SIZE];
    char folder[STORE_PATH_SIZE];
    draft_path(store, id, name, path);
    int file = file_open(path, OPEN_EMPTIED);
    if (file >= 0 || errno != ENOENT)
        return file;
    store_path(store, id, "", folder);
    return folder_make(folder) ? file_open(path, OPEN_EMPTIED) : -1;
}

bool store_write_draft(const struct store *store, const char *id, const char *name,
                       struct bytes bytes)
{
    int file = store_open_draft(store, id, name);
    if (file >= 0 && file_close(file, bytes_write_at(file, bytes.data, bytes.size, 0)))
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
    return file_rename(draft, path);
}

void store_discard_draft(const struct store *store, const char *id, const char *name)
{
    int error = errno;
    char path[STORE_PATH_SIZE];
    draft_path(store, id, name, path);
    file_remove(path);
    errno = error;
}

bool store_sync(const struct store *store, const char *id, const char *name)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, name, path);
    return file_sync_path(path);
}

bool store_sync_segment(const struct store *store, const char *id, int64_t segment)
{
    return store_sync(store, id, store_segment(segment).name);
}

bool store_sync_draft(const struct store *store, const char *id, const char *name)
{
    char path[STORE_PATH_SIZE];
    draft_path(store, id, name, path);
    return file_sync_path(path);
}

bool store_sync_all(const struct store *store)
{
    return file_sync_all(store->folder, store->lock);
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
        text_format(aside, STORE_PATH_SIZE, "%s/%s.%d%s%s", path, world_folder_of(id).name,
                    ++number, name[0] ? "." : "", name);
    while (file_exists(aside));
    store_path(store, id, name, path);
    /*
     * A link leaves the original in place, so that a crash at this point does not hide the damage.
     */
    return (name[0] && file_link(path, aside)) || file_rename(path, aside);
}
