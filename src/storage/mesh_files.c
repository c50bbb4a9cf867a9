#include "storage/mesh_files.h"

#include <errno.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "json/json_out.h"
#include "platform/file.h"
#include "platform/folder.h"
#include "storage/recover.h"

enum { PACKED_BYTES_MAX = 64 << 20, NUMBER_DIGITS = 16 };

struct mesh_claim {
    char name[NAME_SIZE];
    char digest[MESH_DIGEST_SIZE];
    int64_t segment;
};

static struct mesh_claim claim_of(int64_t segment, const char *digest)
{
    struct mesh_claim claim = {.segment = segment};
    TEXT_SET(claim.digest, digest);
    TEXT_FORMAT(claim.name, "%0*" PRId64 ".%s" MESH_FILE_SUFFIX, NUMBER_DIGITS, segment,
                claim.digest);
    return claim;
}

/* A table, with the oldest first. The caller frees it. */
static struct list list_claims(const char *world_folder)
{
    struct list claims = {0};
    struct list names = {0};
    folder_names(world_folder, &names);
    FOR_EACH (const char, name, &names) {
        char *end;
        int64_t segment = strtoll(name, &end, 10);
        if (*end != '.' || !text_ends_with(end, MESH_FILE_SUFFIX))
            continue;
        struct mesh_claim claim = claim_of(segment, end + 1);
        if (text_equal(name, claim.name))
            *TABLE_ENSURE(&claims, struct mesh_claim, name, claim.name) = claim;
    }
    list_free(&names);
    return claims;
}

static struct list claims_of_world(const struct store *store, const char *id)
{
    char folder[STORE_PATH_SIZE];
    store_path(store, id, "", folder);
    return list_claims(folder);
}

static void shared_path(const char *state_folder, const char *digest, char path[STORE_PATH_SIZE])
{
    text_format(path, STORE_PATH_SIZE, "%s/meshes/%s" MESH_FILE_SUFFIX, state_folder, digest);
}

static struct bytes read_encoded(const char *path)
{
    struct bytes packed = file_read(path, PACKED_BYTES_MAX);
    struct bytes encoded = packed.data ? unpack_bytes(packed.data, packed.size) : packed;
    free(packed.data);
    return encoded;
}

/* Two threads may write the same shape at once, so each has a draft of its own. */
static bool write_shared(const struct store *store, const struct mesh_shape *shape, char *path)
{
    static atomic_uint drafts;
    char folder[STORE_PATH_SIZE];
    char draft[STORE_PATH_SIZE];
    TEXT_FORMAT(folder, "%s/meshes", store->folder);
    TEXT_FORMAT(draft, "%s.%u", path, drafts++);
    int file = folder_make(folder) ? file_open(draft, OPEN_EMPTIED) : -1;
    if (file < 0)
        return false;
    struct bytes packed = pack_text(shape->encoded);
    bool written = bytes_write_at(file, packed.data, packed.size, 0) && file_sync(file);
    written = file_close(file, written) && file_rename(draft, path);
    int error = errno;
    if (!written)
        file_remove(draft);
    free(packed.data);
    errno = error;
    return written && file_sync_path(folder) && file_sync_path(store->folder);
}

bool mesh_files_keep(const struct store *store, const struct mesh_shape *shape)
{
    char path[STORE_PATH_SIZE];
    shared_path(store->folder, shape->digest, path);
    struct bytes kept = read_encoded(path);
    bool is_sound = mesh_shape_is(shape, kept);
    free(kept.data);
    /* Pruning goes by this time. */
    return is_sound ? file_touch(path) : write_shared(store, shape, path);
}

bool mesh_files_claim(const struct store *store, const char *id, int64_t segment,
                      const struct mesh_shape *shape)
{
    char shared[STORE_PATH_SIZE];
    char own[STORE_PATH_SIZE];
    shared_path(store->folder, shape->digest, shared);
    store_path(store, id, claim_of(segment, shape->digest).name, own);
    if (!file_exists(shared) && !mesh_files_keep(store, shape))
        return false;
    if (file_link(shared, own) || errno == EEXIST)
        return true;
    int file = file_open(own, OPEN_OR_MAKE);
    return file >= 0 && file_close(file, true);
}

bool mesh_files_are_claimed_by(const struct store *store, const char *id)
{
    struct list claims = claims_of_world(store, id);
    bool any = claims.count > 0;
    list_free(&claims);
    return any;
}

static const struct mesh_shape *read_shape(const char *path, const char *digest)
{
    struct bytes encoded = read_encoded(path);
    const struct mesh_shape *shape = encoded.data ? mesh_shape_of_encoded(encoded) : NULL;
    if (!shape || text_equal(shape->digest, digest))
        return shape;
    mesh_shape_release(shape);
    return NULL;
}

const struct mesh_shape *mesh_files_find(const char *world_folder, const char *digest)
{
    const struct mesh_shape *shape = mesh_shape_find(digest);
    if (shape || !world_folder || !mesh_digest_is_valid(digest))
        return shape;
    char path[STORE_PATH_SIZE];
    struct list claims = list_claims(world_folder);
    FOR_EACH (const struct mesh_claim, claim, &claims) {
        TEXT_FORMAT(path, "%s/%s", world_folder, claim->name);
        if (!shape && text_equal(claim->digest, digest))
            shape = read_shape(path, digest);
    }
    list_free(&claims);
    char above[STORE_PATH_SIZE];
    TEXT_FORMAT(above, "%s/../..", world_folder);
    shared_path(above, digest, path);
    return shape ? shape : read_shape(path, digest);
}

const struct mesh_shape *mesh_files_find_for(const struct store *store, const char *id,
                                             const char *digest)
{
    char path[STORE_PATH_SIZE];
    store_path(store, id, "", path);
    const struct mesh_shape *shape = mesh_files_find(path, digest);
    if (shape || !mesh_digest_is_valid(digest))
        return shape;
    shared_path(store->folder, digest, path); /* the world may have no folder yet */
    return read_shape(path, digest);
}

const char *mesh_digest_in(const json_t *map)
{
    return json_get_text(json_object_get(map, "mesh"), "digest");
}

static bool is_claimed_later(const struct list *claims, size_t index)
{
    const struct mesh_claim *claim = claims->items[index];
    for (size_t i = index + 1; i < claims->count; i++)
        if (text_equal(((const struct mesh_claim *)claims->items[i])->digest, claim->digest))
            return true;
    return false;
}

double mesh_files_past_bytes(const struct store *store, const char *id)
{
    double bytes = 0;
    struct list claims = claims_of_world(store, id);
    FOR_EACH (const struct mesh_claim, claim, &claims) {
        const struct mesh_claim *last = claims.items[claims.count - 1];
        char path[STORE_PATH_SIZE];
        shared_path(store->folder, claim->digest, path);
        if (claim->segment < last->segment && !is_claimed_later(&claims, claim_index))
            bytes += file_facts(path).bytes;
    }
    list_free(&claims);
    return bytes;
}

/* The checkpoint of a world that has left memory is numbered one past its last segment. */
static int64_t first_needed_segment(const struct store *store, const char *id)
{
    struct list segments = {0};
    int64_t first = recover_header(store, id).segment - 1;
    if (!store_list_segments(store, id, &segments))
        first = 0;
    FOR_EACH (const struct segment, segment, &segments)
        first = segment->number < first ? segment->number : first;
    list_free(&segments);
    return first;
}

void mesh_files_prune_world(const struct store *store, const char *id)
{
    struct list claims = claims_of_world(store, id);
    bool may_prune = claims.count && !recover_is_refused(store, id);
    int64_t first = may_prune ? first_needed_segment(store, id) : 0;
    FOR_EACH (const struct mesh_claim, claim, &claims)
        if (may_prune && (claim->segment < first || is_claimed_later(&claims, claim_index)))
            store_remove(store, id, claim->name);
    list_free(&claims);
}

static void list_claimed_digests(const struct store *store, struct list *digests)
{
    struct list ids = {0};
    store_list(store, &ids);
    FOR_EACH (const char, id, &ids) {
        struct list claims = claims_of_world(store, id);
        FOR_EACH (const struct mesh_claim, claim, &claims)
            table_ensure(digests, claim->digest, MESH_DIGEST_SIZE, MESH_DIGEST_SIZE);
        list_free(&claims);
    }
    list_free(&ids);
}

/* One that is in memory may be about to be claimed. */
static bool is_in_use(const char *path, const struct list *claimed)
{
    char digest[MESH_DIGEST_SIZE];
    TEXT_SET(digest, path_name(path));
    const struct mesh_shape *held = mesh_shape_find(digest);
    bool in_use = held || (table_find(claimed, digest) && text_ends_with(path, MESH_FILE_SUFFIX));
    mesh_shape_release(held);
    return in_use;
}

static bool remove_file(char *path, const void *context)
{
    (void)context;
    return file_remove(path);
}

void mesh_files_prune_unused(const struct store *store, double most_bytes)
{
    char folder[STORE_PATH_SIZE];
    struct list files = {0};
    struct list claimed = {0};
    TEXT_FORMAT(folder, "%s/meshes", store->folder);
    folder_list(folder, "", &files);
    if (files.count)
        list_claimed_digests(store, &claimed);
    for (size_t i = files.count; i-- > 0;)
        if (is_in_use(((struct folder_file *)files.items[i])->path, &claimed))
            free(list_take(&files, i));
    folder_prune(&files, most_bytes, remove_file, NULL);
    list_free(&claimed);
}
