#include "storage/awake.h"

#include "platform/folder.h"
#include "storage/world_folder.h"

static const char COMPLETE[] = ".complete";

static void mark_path(const struct store *store, const char *id, char path[STORE_PATH_SIZE])
{
    text_format(path, STORE_PATH_SIZE, "%s/" AWAKE_FOLDER "/%s", store->folder,
                world_folder_of(id).name);
}

void awake_list(const struct store *store, struct list *ids)
{
    char path[STORE_PATH_SIZE];
    mark_path(store, COMPLETE, path);
    if (!file_exists(path)) {
        store_list(store, ids);
        return;
    }
    mark_path(store, "", path);
    world_folders_list(path, ids);
}

void awake_declare_complete(const struct store *store)
{
    awake_mark(store, COMPLETE);
}

int awake_open(const struct store *store, const char *id)
{
    char path[STORE_PATH_SIZE];
    char folder[STORE_PATH_SIZE];
    mark_path(store, id, path);
    int mark = file_open(path, OPEN_OR_MAKE);
    if (mark >= 0)
        return mark;
    mark_path(store, "", folder);
    return folder_make(folder) ? file_open(path, OPEN_OR_MAKE) : -1;
}

void awake_mark(const struct store *store, const char *id)
{
    int mark = awake_open(store, id);
    if (mark >= 0)
        file_close(mark, true);
}

void awake_unmark(const struct store *store, const char *id)
{
    char path[STORE_PATH_SIZE];
    mark_path(store, id, path);
    file_remove(path);
}

bool awake_is_marked(const struct store *store, const char *id)
{
    char path[STORE_PATH_SIZE];
    mark_path(store, id, path);
    return file_exists(path);
}

size_t awake_deaths(const struct store *store, const char *id)
{
    char path[STORE_PATH_SIZE];
    mark_path(store, id, path);
    return (size_t)file_facts(path).bytes;
}
