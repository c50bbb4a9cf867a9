#include "storage/prune.h"

#include <stdlib.h>

#include "platform/folder.h"
#include "storage/mesh_files.h"
#include "storage/recover.h"
#include "storage/world_folder.h"

/* Meshes that no world uses may take this share of the bound on all journals. */
static const double UNUSED_MESHES_SHARE = 1.0 / 16;

static void gather(const struct store *store, const char *id, struct list *files)
{
    struct list segments = {0};
    store_list_segments(store, id, &segments);
    FOR_EACH (const struct segment, segment, &segments) {
        char path[STORE_PATH_SIZE];
        store_path(store, id, segment->name, path);
        folder_list(path, "", files);
    }
    list_free(&segments);
}

/* Each segment begins with a snapshot, so only the newest is needed to recover the world. */
static bool is_needed(const struct store *store, const char *id, int64_t number)
{
    struct list segments = {0};
    store_list_segments(store, id, &segments);
    bool is_newest = true;
    FOR_EACH (const struct segment, segment, &segments)
        is_newest = is_newest && segment->number <= number;
    list_free(&segments);
    return is_newest && recover_header(store, id).segment <= number;
}

/* A world of a later release keeps all its segments, since that release may need them. */
static bool remove_segment(char *path, const void *sweep)
{
    const struct store *store = ((const struct sweep *)sweep)->store;
    char *name = strrchr(path, '/');
    *name++ = '\0';
    char id[WORLD_ID_SIZE];
    if (!world_folder_id(path_name(path), id) || is_needed(store, id, strtoll(name, NULL, 10)) ||
        recover_is_refused_in_sweep(sweep, id) || !store_remove(store, id, name))
        return false;
    mesh_files_prune_world(store, id);
    return true;
}

void prune_world(const struct store *store, const char *id, double most_bytes)
{
    struct list files = {0};
    gather(store, id, &files);
    folder_prune(&files, most_bytes - mesh_files_past_bytes(store, id), remove_segment,
                 &(struct sweep){.store = store});
    mesh_files_prune_world(store, id);
}

double prune_all(const struct store *store, double most_bytes)
{
    struct list ids = {0};
    struct list files = {0};
    double checkpoint_bytes = 0;
    store_list(store, &ids);
    FOR_EACH (const char, id, &ids) {
        gather(store, id, &files);
        checkpoint_bytes += store_checkpoint_facts(store, id).bytes;
    }
    struct list answers = {0};
    folder_prune(&files, most_bytes - checkpoint_bytes, remove_segment,
                 &(struct sweep){store, &answers});
    list_free(&answers);
    mesh_files_prune_unused(store, most_bytes * UNUSED_MESHES_SHARE);
    list_free(&ids);
    return checkpoint_bytes;
}
