#include "storage/trash.h"

#include <errno.h>

#include "platform/log.h"
#include "storage/world_folder.h"

#define TRASH_FOLDER "deleting"

/* One folder of a world, on its way out. */
struct removal {
    char parent[STORE_PATH_SIZE], path[STORE_PATH_SIZE];
    char trash[STORE_PATH_SIZE], trashed[STORE_PATH_SIZE];
    bool is_moved;
};

/* Its name in `trash` is the one that it had in `parent`, after `prefix`. */
static void plan_removal(const struct store *store, const char *id, const char *parent,
                         const char *trash, const char *prefix, struct removal *removal)
{
    struct world_folder own = world_folder_of(id);
    TEXT_FORMAT(removal->parent, "%s/%s", store->folder, parent);
    TEXT_FORMAT(removal->path, "%s/%s", removal->parent, own.name);
    TEXT_FORMAT(removal->trash, "%s/%s", store->folder, trash);
    TEXT_FORMAT(removal->trashed, "%s/%s%s", removal->trash, prefix, own.name);
    removal->is_moved = false;
}

static void plan_both(const struct store *store, const char *id, struct removal *world,
                      struct removal *telemetry)
{
    plan_removal(store, id, WORLDS_FOLDER, TRASH_FOLDER, "", world);
    plan_removal(store, id, TELEMETRY_FOLDER, TELEMETRY_FOLDER, ".deleting-", telemetry);
}

/* It succeeds too if there is nothing to move. */
static bool move_out(struct removal *removal)
{
    if (!folder_remove_all(removal->trashed))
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

/* The world's folder goes last, since a start learns from it what is left to do. */
static void discard(const struct removal *world, const struct removal *telemetry)
{
    if (!folder_remove_all(telemetry->trashed) || !folder_remove_all(world->trashed))
        log_line("%s or %s cannot be removed: %s; the next start will try again",
                 telemetry->trashed, world->trashed, strerror(errno));
}

bool trash_delete_world(const struct store *store, const char *id)
{
    struct removal world;
    struct removal telemetry;
    plan_both(store, id, &world, &telemetry);
    if (!folder_make(world.trash) || !move_out(&world) || !move_out(&telemetry)) {
        move_back(&telemetry);
        move_back(&world);
        return false;
    }
    discard(&world, &telemetry);
    errno = ENOENT;
    return world.is_moved || telemetry.is_moved;
}

/* If the id has begun a new world since, the telemetry is that world's. */
static void finish_deletion(const struct store *store, const char *id)
{
    struct removal world;
    struct removal telemetry;
    plan_both(store, id, &world, &telemetry);
    if (store_may_have(store, id) || move_out(&telemetry))
        discard(&world, &telemetry);
    else
        log_line("world %s: was deleted, but its telemetry cannot be: %s; the next start will try "
                 "again",
                 id, strerror(errno));
}

void trash_open(const struct store *store)
{
    char trash[STORE_PATH_SIZE];
    struct list ids = {0};
    TEXT_FORMAT(trash, "%s/" TRASH_FOLDER, store->folder);
    folder_make(trash); /* now, since worlds may have to be deleted from a full disk */
    world_folders_list(trash, &ids);
    FOR_EACH (const char, id, &ids)
        finish_deletion(store, id);
    list_free(&ids);
}
