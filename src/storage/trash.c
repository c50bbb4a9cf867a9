#include "storage/trash.h"

#include <errno.h>

#include "platform/log.h"
#include "storage/world_folder.h"

/* One folder of a world, on its way out. */
struct removal {
    char parent[STORE_PATH_SIZE], path[STORE_PATH_SIZE];
    char trash[STORE_PATH_SIZE], trashed[STORE_PATH_SIZE];
    bool is_moved;
};

/* With "" for `id`, only `parent` and `trash` are of use. */
static void plan_removal(const struct store *store, const char *parent, const char *id,
                         struct removal *removal)
{
    struct world_folder own = world_folder_of(id);
    TEXT_FORMAT(removal->parent, "%s/%s", store->folder, parent);
    TEXT_FORMAT(removal->path, "%s/%s", removal->parent, own.name);
    TEXT_FORMAT(removal->trash, "%s/.deleting", removal->parent);
    TEXT_FORMAT(removal->trashed, "%s/%s", removal->trash, own.name);
    removal->is_moved = false;
}

/* It succeeds too if there is nothing to move. */
static bool move_out(struct removal *removal)
{
    if (!folder_make(removal->trash) || !folder_remove_all(removal->trashed))
        return false;
    removal->is_moved = file_rename(removal->path, removal->trashed);
    if (!removal->is_moved)
        return errno == ENOENT;
    return file_sync_path(removal->trash) && file_sync_path(removal->parent);
}

static void move_back(const struct removal *removal)
{
    int error = errno;
    if (removal->is_moved &&
        !(file_rename(removal->trashed, removal->path) && file_sync_path(removal->parent)))
        log_line("%s cannot be moved back: %s", removal->trashed, strerror(errno));
    errno = error;
}

/* The world is gone by now, so a failure only wastes room. */
static void discard(const char *path)
{
    if (!folder_remove_all(path))
        log_line("%s cannot be removed: %s; the next start will try again", path, strerror(errno));
}

bool trash_delete_world(const struct store *store, const char *id)
{
    struct removal world;
    struct removal telemetry;
    plan_removal(store, WORLDS_FOLDER, id, &world);
    plan_removal(store, TELEMETRY_FOLDER, id, &telemetry);
    if (!move_out(&world) || !move_out(&telemetry)) {
        move_back(&telemetry);
        move_back(&world);
        return false;
    }
    discard(telemetry.trashed);
    discard(world.trashed);
    errno = ENOENT;
    return world.is_moved || telemetry.is_moved;
}

/* If the id has begun a new world since, the telemetry is that world's. */
static void finish_deletion(const struct store *store, const char *id)
{
    struct removal world;
    struct removal telemetry;
    plan_removal(store, WORLDS_FOLDER, id, &world);
    plan_removal(store, TELEMETRY_FOLDER, id, &telemetry);
    if (store_may_have(store, id) || move_out(&telemetry))
        discard(world.trashed);
    else
        log_line("world %s: was deleted, but its telemetry cannot be: %s; the next start will try "
                 "again",
                 id, strerror(errno));
}

static void discard_telemetry(const struct store *store, const char *id)
{
    struct removal telemetry;
    plan_removal(store, TELEMETRY_FOLDER, id, &telemetry);
    discard(telemetry.trashed);
}

static void empty_trash(const struct store *store, const char *parent,
                        void (*take_out)(const struct store *store, const char *id))
{
    struct removal any;
    struct list ids = {0};
    plan_removal(store, parent, "", &any);
    folder_make(any.trash); /* now, since worlds may have to be deleted from a full disk */
    world_folders_list(any.trash, &ids);
    FOR_EACH (const char, id, &ids)
        take_out(store, id);
    list_free(&ids);
}

void trash_open(const struct store *store)
{
    empty_trash(store, WORLDS_FOLDER, finish_deletion);
    empty_trash(store, TELEMETRY_FOLDER, discard_telemetry);
}
