#include "storage/world_folder.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <strings.h>

#include "platform/file.h"

/* Whatever follows a dot, these are devices. */
static bool names_a_device(const char *id)
{
    static const char *const devices[] = {"aux", "con", "nul", "prn"};
    static const char *const ports[] = {"com", "lpt"};
    size_t stem = strcspn(id, ".");
    bool is_device = false;
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        is_device |= stem == 3 && strncasecmp(id, devices[i], 3) == 0;
    for (size_t i = 0; i < COUNT_OF(ports); i++)
        is_device |=
            stem == 4 && strncasecmp(id, ports[i], 3) == 0 && isdigit((unsigned char)id[3]);
    return is_device;
}

static struct world_folder plain(const char *id)
{
    struct world_folder folder;
    TEXT_SET(folder.name, id);
    return folder;
}

struct world_folder world_folder_on_windows(const char *id)
{
    struct world_folder folder = plain(id);
    if (!world_id_is_valid(id))
        return folder;
    uint64_t capitals = 0;
    for (size_t i = 0; id[i]; i++)
        capitals |= (uint64_t)(id[i] >= 'A' && id[i] <= 'Z') << i;
    if (capitals || names_a_device(id) || text_ends_with(id, "."))
        TEXT_FORMAT(folder.name, "+%s+%" PRIx64, id, capitals);
    return folder;
}

struct world_folder world_folder_of(const char *id)
{
    return PATHS_ARE_OF_WINDOWS ? world_folder_on_windows(id) : plain(id);
}

bool world_folder_id(const char *name, char id[WORLD_ID_SIZE])
{
    const char *start = name + (name[0] == '+');
    text_format(id, WORLD_ID_SIZE, "%.*s", (int)strcspn(start, "+"), start);
    return world_id_is_valid(id) &&
           (text_equal(name, id) || text_equal(name, world_folder_on_windows(id).name));
}

void world_folder_find(const char *parent, const char *id, char path[FOLDER_PATH_SIZE])
{
    struct world_folder foreign = PATHS_ARE_OF_WINDOWS ? plain(id) : world_folder_on_windows(id);
    text_format(path, FOLDER_PATH_SIZE, "%s/%s", parent, world_folder_of(id).name);
    if (!file_exists(path))
        text_format(path, FOLDER_PATH_SIZE, "%s/%s", parent, foreign.name);
}

static void list_worlds(const char *parent, bool foreign_too, struct list *ids)
{
    struct list names = {0};
    folder_names(parent, &names);
    char id[WORLD_ID_SIZE];
    FOR_EACH (const char, name, &names)
        if (world_folder_id(name, id) &&
            (foreign_too || text_equal(name, world_folder_of(id).name)))
            list_push(ids, alloc_text(id));
    list_free(&names);
}

void world_folders_list(const char *parent, struct list *ids)
{
    list_worlds(parent, false, ids);
}

void world_folders_list_any(const char *parent, struct list *ids)
{
    list_worlds(parent, true, ids);
}

/* If a world has both names, the one of this system is in use, and the other is left alone. */
static bool adopt(const char *parent, const char *name)
{
    char id[WORLD_ID_SIZE];
    if (!world_folder_id(name, id) || text_equal(name, world_folder_of(id).name))
        return true;
    char from[FOLDER_PATH_SIZE];
    char to[FOLDER_PATH_SIZE];
    TEXT_FORMAT(from, "%s/%s", parent, name);
    TEXT_FORMAT(to, "%s/%s", parent, world_folder_of(id).name);
    return file_exists(to) || (file_rename(from, to) && file_sync_path(parent));
}

bool world_folders_adopt(const char *parent)
{
    struct list names = {0};
    int error = 0;
    folder_names(parent, &names);
    FOR_EACH (const char, name, &names)
        if (!adopt(parent, name))
            error = errno;
    list_free(&names);
    errno = error;
    return !error;
}
