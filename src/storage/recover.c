#include "storage/recover.h"

#include <errno.h>
#include <stdlib.h>

#include "lib/save.h"
#include "storage/mesh_files.h"
#include "storage/replay.h"

/* The state of one world's recovery. */
struct search {
    const struct store *store;
    const char *id;
    const struct config *config;
    struct recovery *recovery;
    struct snapshot_header header; /* of the recovered session */
    struct list unreadable;        /* names of files */
    int error;                     /* an errno that does not mean damage */
    const char *later;             /* what is in the format of a later release; NULL if nothing */
    const char *divergence;        /* of the journal that gave the session */
};

void recovery_discard(struct recovery *recovery)
{
    session_free(recovery->session);
    recovery->session = NULL;
    telemetry_left_clear(&recovery->telemetry);
}

/* Keeps the first cause. */
static void blame(struct search *search, const char *subject, const char *fault)
{
    if (!search->recovery->cause[0])
        TEXT_FORMAT(search->recovery->cause, "%s %s", subject, fault);
}

static struct bytes read_file(struct search *search, const char *name)
{
    struct bytes bytes = store_read(search->store, search->id, name);
    if (!bytes.data && errno != ENOENT && errno != ENOTDIR)
        search->error = errno;
    return bytes;
}

static bool has_later_header(const struct store *store, const char *id, const struct list *segments)
{
    bool is_later = false;
    FOR_EACH (const struct segment, segment, segments) {
        int file = is_later ? -1 : store_open_segment(store, id, segment->number, OPEN_TO_READ);
        if (file >= 0) {
            is_later = journal_is_later(file);
            file_close(file, true);
        }
    }
    return is_later;
}

/* The snapshot that a segment begins with; NULL if it has none. */
static json_t *load_first_state(struct bytes segment)
{
    struct journal_reader reader;
    struct journal_record record = {0};
    journal_read_open(&reader, segment.data, segment.size);
    while (record.kind != JOURNAL_STATE && journal_read(&reader, &record))
        continue;
    json_t *state = record.kind == JOURNAL_STATE && !reader.damage
                        ? json_loadb(record.body, record.size, 0, NULL)
                        : NULL;
    journal_read_close(&reader);
    return state;
}

static void read_checkpoint(struct search *search)
{
    struct bytes packed = read_file(search, STORE_CHECKPOINT);
    if (!packed.data)
        return;
    json_t *json = unpack_json(packed.data, packed.size);
    const struct mesh_shape *shape = mesh_files_find_for(
        search->store, search->id, mesh_digest_in(json_object_get(json, "map")));
    search->recovery->session =
        checkpoint_read(search->id, search->config, json, &(struct fault){0});
    mesh_shape_release(shape);
    if (search->recovery->session) {
        search->header = snapshot_header(json);
        search->recovery->telemetry.collector =
            json_incref(json_object_get(json, SNAPSHOT_TELEMETRY));
    } else if (snapshot_is_later(json)) {
        search->later = "its checkpoint";
    } else {
        list_push(&search->unreadable, alloc_text(STORE_CHECKPOINT));
    }
    json_decref(json);
    free(packed.data);
}

/* Puts what the segment leads to in place of the checkpoint's session, if its start is sound. */
static bool replay_segment(struct search *search, const char *name, struct bytes bytes)
{
    struct replay replay;
    char folder[STORE_PATH_SIZE];
    store_path(search->store, search->id, "", folder);
    replay_open(&replay, search->id, bytes, folder, search->config);
    struct telemetry_left telemetry = retell(&replay, search->store);
    if (replay.failure)
        blame(search, "its journal", replay.failure);
    bool sound = replay.session != NULL;
    if (sound) {
        recovery_discard(search->recovery);
        search->recovery->telemetry = telemetry;
        search->recovery->session = replay_take_session(&replay, search->config);
        search->header = replay.header;
        search->divergence = replay.divergence;
    } else if (replay.is_later) {
        search->later = "its journal";
    } else {
        list_push(&search->unreadable, alloc_text(name));
    }
    replay_close(&replay);
    return sound;
}

/* Returns the segment, unless the checkpoint covers it, as that of an idle world does. */
static struct bytes read_checkpoint_and_segment(struct search *search, const struct segment *newest)
{
    read_checkpoint(search);
    if (!newest || newest->number < search->header.segment)
        return (struct bytes){0};
    struct bytes bytes = read_file(search, newest->name);
    /* It may have been pruned meanwhile, but only because a later checkpoint covers it. */
    if (!bytes.data) {
        recovery_discard(search->recovery);
        list_free(&search->unreadable);
        read_checkpoint(search);
    }
    return bytes;
}

static void find_latest_state(struct search *search, const struct list *segments)
{
    const struct segment *newest = segments->count ? segments->items[segments->count - 1] : NULL;
    struct bytes bytes = read_checkpoint_and_segment(search, newest);
    int64_t first = search->header.segment;
    search->recovery->next_segment = newest && newest->number >= first ? newest->number + 1 : first;

    bool replayed = false;
    for (size_t i = segments->count; i-- > 0 && !replayed && !search->error && !search->later;) {
        const struct segment *segment = segments->items[i];
        if (segment->number < first)
            break;
        if (segment != newest) {
            free(bytes.data);
            bytes = read_file(search, segment->name);
        }
        replayed = bytes.data && replay_segment(search, segment->name, bytes);
        if (!bytes.data)
            blame(search, "its journal", "is missing");
    }
    free(bytes.data);
    if (!replayed && search->recovery->session && search->header.standing == STANDING_RUNNING)
        blame(search, "its journal", "is missing");
}

static void read_secret(struct search *search)
{
    struct bytes secret = read_file(search, STORE_SECRET);
    if (secret.data && !secret.data[strcspn(secret.data, "\r\n")])
        TEXT_SET(search->recovery->session->secret, secret.data);
    free(secret.data);
}

static bool set_aside(struct search *search, const char *name)
{
    struct recovery *recovery = search->recovery;
    if (store_set_aside(search->store, search->id, name, recovery->aside))
        return true;
    search->error = errno;
    recovery->aside[0] = '\0';
    return false;
}

static bool may_need_later_log(const struct store *store, const struct snapshot_header *header)
{
    return store->logs == STORE_LOGS_LATER && header->standing == STANDING_RUNNING &&
           !header->unlogged;
}

static enum recovery_outcome conclude(struct search *search, const char *lineage)
{
    struct recovery *recovery = search->recovery;
    if (!search->later && (recovery->session || search->unreadable.count) &&
        may_need_later_log(search->store, &search->header))
        search->later = "the redo log, which may hold its last inputs,";
    if (search->later) {
        TEXT_FORMAT(recovery->cause, "%s is in the format of a later release", search->later);
        return RECOVERY_LATER;
    }
    if (search->error)
        return RECOVERY_UNAVAILABLE;
    if (!recovery->session && !search->unreadable.count)
        return RECOVERY_NONE;
    if (!recovery->session) {
        blame(search, "its checkpoint", "is damaged");
        return set_aside(search, "") ? RECOVERY_DAMAGED : RECOVERY_UNAVAILABLE;
    }
    FOR_EACH (const char, name, &search->unreadable)
        if (!set_aside(search, name))
            return RECOVERY_UNAVAILABLE;
    /* If the journal has no end record, a damaged checkpoint may have been later than it. */
    if (search->unreadable.count && search->header.standing == STANDING_RUNNING)
        blame(search, "its checkpoint", "is damaged");
    if (!text_equal(search->header.lineage, lineage))
        blame(search, "its last inputs", "may have been lost to a power cut or a full disk");
    recovery->has_all_inputs = !recovery->cause[0];
    if (search->divergence && recovery->has_all_inputs)
        TEXT_FORMAT(recovery->cause, "its journal, which release %s wrote, %s",
                    search->header.release, search->divergence);
    return recovery->cause[0] ? RECOVERY_EARLIER : RECOVERY_EXACT;
}

void recover_world(const struct store *store, const char *lineage, const char *id,
                   const struct config *config, struct recovery *recovery)
{
    *recovery = (struct recovery){0};
    struct search search = {.store = store, .id = id, .config = config, .recovery = recovery};
    struct list segments = {0};
    if (!store_list_segments(store, id, &segments))
        search.error = errno;
    else if (has_later_header(store, id, &segments))
        search.later = "its journal";
    else
        find_latest_state(&search, &segments);
    if (recovery->session)
        read_secret(&search);
    recovery->outcome = conclude(&search, lineage);
    recovery->standing = search.header.standing;
    if (recovery->outcome == RECOVERY_UNAVAILABLE)
        TEXT_FORMAT(recovery->cause, "its files cannot be used: %s", strerror(search.error));
    if (recovery->outcome == RECOVERY_UNAVAILABLE || recovery->outcome == RECOVERY_LATER)
        recovery_discard(recovery);
    list_free(&segments);
    list_free(&search.unreadable);
}

static json_t *load_checkpoint(const struct store *store, const char *id)
{
    struct bytes packed = store_read(store, id, STORE_CHECKPOINT);
    json_t *json = packed.data ? unpack_json(packed.data, packed.size) : NULL;
    free(packed.data);
    return json;
}

bool recover_is_refused(const struct store *store, const char *id)
{
    struct list segments = {0};
    store_list_segments(store, id, &segments);
    json_t *state = load_checkpoint(store, id);
    bool is_later = snapshot_is_later(state) || has_later_header(store, id, &segments);
    const struct segment *newest = segments.count ? segments.items[segments.count - 1] : NULL;
    if (!is_later && newest && newest->number >= snapshot_header(state).segment) {
        struct bytes bytes = store_read(store, id, newest->name);
        json_decref(state);
        state = bytes.data ? load_first_state(bytes) : NULL;
        is_later = snapshot_is_later(state);
        free(bytes.data);
    }
    struct snapshot_header header = snapshot_header(state);
    json_decref(state);
    bool has_journal = segments.count > 0;
    list_free(&segments);
    return is_later || (has_journal && may_need_later_log(store, &header));
}

bool recover_is_refused_in_sweep(const struct sweep *sweep, const char *id)
{
    if (!sweep->answers)
        return false;
    struct answer {
        char id[WORLD_ID_SIZE];
        bool is_refused;
    } *answer = table_find(sweep->answers, id);
    if (!answer) {
        answer = TABLE_ENSURE(sweep->answers, struct answer, id, id);
        answer->is_refused = recover_is_refused(sweep->store, id);
    }
    return answer->is_refused;
}

struct snapshot_header recover_header(const struct store *store, const char *id)
{
    json_t *json = load_checkpoint(store, id);
    struct snapshot_header header = snapshot_header(json);
    json_decref(json);
    return header;
}

json_t *recover_map(const struct store *store, const char *id)
{
    json_t *json = load_checkpoint(store, id);
    json_t *map = json_incref(json_object_get(json, "map"));
    json_decref(json);
    return map;
}

bool recover_is_at_rest(const struct store *store, const char *id)
{
    struct snapshot_header header = recover_header(store, id);
    struct list segments = {0};
    bool is_at_rest = (header.standing == STANDING_IDLE || header.standing == STANDING_CLOSED) &&
                      store_list_segments(store, id, &segments) && !recover_is_refused(store, id);
    FOR_EACH (const struct segment, segment, &segments)
        is_at_rest = is_at_rest && segment->number < header.segment;
    list_free(&segments);
    return is_at_rest;
}
