#include "storage/store.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>

#include "platform/folder.h"
#include "storage/world_folder.h"

enum { FILE_BYTES_MAX = 1 << 30, SEGMENT_DIGITS = 16 };

static const char DRAFT_SUFFIX[] = ".new";

static bool rename_worlds(const char *folder)
{
    static const char *const parents[] = {WORLDS_FOLDER, TELEMETRY_FOLDER, AWAKE_FOLDER};
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        char path[STORE_PATH_SIZE];
        TEXT_FORMAT(path, "%s/%s", folder, parents[i]);
        if (!world_folders_adopt(path))
            return false;
    }
    return true;
}

/* The folder notes whose names it has, so that the usual start need not list its worlds. */
static bool adopt_worlds(const char *folder)
{
    const char *own = PATHS_ARE_OF_WINDOWS ? "windows\n" : "posix\n";
    char path[STORE_PATH_SIZE];
    TEXT_FORMAT(path, "%s/naming", folder);
    struct bytes noted = file_read(path, WORD_SIZE);
    bool is_own = noted.data && text_equal(noted.data, own);
    free(noted.data);
    if (is_own)
        return true;
    file_remove(path);
    if (!rename_worlds(folder))
        return false;
    int note = file_open(path, OPEN_EMPTIED);
    if (note >= 0) /* without it, the next start only takes longer */
        file_close(note, bytes_write_at(note, own, strlen(own), 0));
    return true;
}

bool store_open(struct store *store, const char *folder, char *error, size_t error_size)
{
    char path[STORE_PATH_SIZE];
    TEXT_FORMAT(path, "%s/" WORLDS_FOLDER, folder);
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
    TEXT_FORMAT(path, "%s/" WORLDS_FOLDER, store->folder);
    world_folders_list(path, ids);
}

bool store_may_have(const struct store *store, const char *id)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, "", path);
    struct list names = {0};
    bool may_have = folder_names(path, &names) || (errno != ENOENT && errno != ENOTDIR);
    list_free(&names);
    return may_have;
}

bool store_has_lock(const struct store *store)
{
    char path[STORE_PATH_SIZE];
    TEXT_FORMAT(path, "%s/lock", store->folder);
    return file_exists(path);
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
    text_format(path, STORE_PATH_SIZE, "%s/" WORLDS_FOLDER "/%s%s%s", store->folder,
                world_folder_of(id).name, name[0] ? "/" : "", name);
}

static void draft_path(const struct store *store, const char *id, const char *name,
                       char path[STORE_PATH_SIZE])
{
    text_format(path, STORE_PATH_SIZE, "%s/" WORLDS_FOLDER "/%s/%s%s", store->folder,
                world_folder_of(id).name, name, DRAFT_SUFFIX);
}

int store_open_segment(const struct store *store, const char *id, int64_t segment,
                       enum file_mode mode)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, store_segment(segment).name, path);
    return file_open(path, mode);
}

struct file_facts store_checkpoint_facts(const struct store *store, const char *id)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, STORE_CHECKPOINT, path);
    return file_facts(path);
}

bool store_is_older(const struct store *store, const char *id, double utc_s)
{
    /* A file's time is rounded down to a second. */
    double latest_s = utc_s - 1;
    struct list segments = {0};
    bool is_older = store_checkpoint_facts(store, id).written_s <= latest_s &&
                    store_list_segments(store, id, &segments);
    FOR_EACH (const struct segment, segment, &segments) {
        char path[STORE_PATH_SIZE];
        store_path(store, id, segment->name, path);
        is_older = is_older && file_facts(path).written_s <= latest_s;
    }
    list_free(&segments);
    return is_older;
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
