#include "storage/recorder.h"

#include <errno.h>
#include <stdlib.h>

#include "journal/digest.h"
#include "platform/log.h"
#include "storage/awake.h"
#include "storage/mesh_files.h"
#include "storage/trash.h"

/* A segment is the unit of pruning, so it must be small beside the bound. */
static const double SEGMENT_SHARE_MAX = 0.25;
static const double SEGMENT_BYTES_MAX = 16 << 20;

/* The worlds go on from what their journals then hold, so the logs are of no further use. */
static void restore_journals(struct storage *storage)
{
    size_t restored_bytes;
    storage->store.logs = redo_survey(&storage->store);
    if (!redo_restore(&storage->store, &restored_bytes))
        storage->restore_error = errno;
    if (restored_bytes)
        log_line("the journals had lost %zu bytes, which the redo log has put back",
                 restored_bytes);
    redo_remove_both(&storage->store);
}

bool storage_open(struct storage *storage, const char *folder, const struct config *config,
                  const char *new_lineage)
{
    char error[STORE_PATH_SIZE];
    if (!store_open(&storage->store, folder, error, sizeof error)) {
        log_line("%s", error);
        return false;
    }
    if (!lineage_open(&storage->lineage, &storage->store, new_lineage)) {
        log_line("cannot write in the state folder %s: %s", folder, strerror(errno));
        lineage_close(&storage->lineage);
        store_close(&storage->store);
        return false;
    }
    trash_open(&storage->store);
    restore_journals(storage);
    if (config->mesh.shape)
        mesh_files_keep(&storage->store, config->mesh.shape); /* a recorder would tell of failure */
    storage->syncer = syncer_new(&storage->store);
    storage_use_config(storage, config);
    return true;
}

void storage_use_config(struct storage *storage, const struct config *config)
{
    free(storage->config_text.data);
    storage->config_text = pack_exact_text(config->effective);
    storage->rules = &config->server.journal;
    syncer_set_bounds(storage->syncer, storage->rules);
}

/* On a disk that is still all but full, this can fail, and is tried again with each sync. */
static void restore_lineage(struct storage *storage)
{
    if (!storage->failing && !storage->lineage_holds)
        storage->lineage_holds = lineage_claim(&storage->lineage, LINEAGE_RUNNING);
}

void storage_sync(struct storage *storage, bool through_log)
{
    restore_lineage(storage);
    int error = syncer_error(storage->syncer);
    if (error && !storage->sync_error)
        log_line("checkpoints cannot be saved in %s: %s; trying again each second",
                 storage->store.folder, strerror(error));
    else if (!error && storage->sync_error)
        log_line("checkpoints are saved again");
    storage->sync_error = error;
    syncer_start_pass(storage->syncer, through_log && storage->store.logs == STORE_LOGS_OURS);
}

bool storage_close(struct storage *storage)
{
    int error = syncer_finish(storage->syncer);
    if (!error && !lineage_claim(&storage->lineage, LINEAGE_STOPPED))
        error = errno;
    if (error)
        log_line("worlds cannot be saved in %s: %s", storage->store.folder, strerror(error));
    lineage_close(&storage->lineage);
    store_close(&storage->store);
    journal_packer_free(&storage->packer);
    free(storage->config_text.data);
    return !error;
}

static void close_segment(struct recorder *recorder)
{
    recorder_hand_over(recorder);
    journal_close(&recorder->writer);
    recorder->handed_length = 0;
}

static bool fail(struct recorder *recorder)
{
    struct storage *storage = recorder->storage;
    storage->write_error = errno;
    close_segment(recorder);
    if (!recorder->failing && storage->failing++ == 0) {
        lineage_claim(&storage->lineage, LINEAGE_BROKEN);
        storage->lineage_holds = false;
        log_line("world %s: its journal cannot be written in %s: %s; directing goes on, but a "
                 "crash would lose what happens meanwhile",
                 recorder->session->id, storage->store.folder, strerror(storage->write_error));
    }
    recorder->failing = true;
    return false;
}

static void mend(struct recorder *recorder)
{
    struct storage *storage = recorder->storage;
    if (recorder->failing && --storage->failing == 0) {
        restore_lineage(storage);
        log_line("every journal is written again");
    }
    recorder->failing = false;
}

static bool append(struct recorder *recorder, enum journal_kind kind, const char *body, size_t size)
{
    struct storage *storage = recorder->storage;
    struct journal_record record = {kind, journal_digest(recorder->session, recorder->issued), body,
                                    size};
    uint32_t length_before = recorder->writer.length;
    if (!journal_append(&recorder->writer, &storage->packer, &record))
        return false;
    recorder->issued = recorder->session->world->actors.outbox.issued;
    storage->bytes_written += recorder->writer.length - length_before;
    return true;
}

static struct bytes take_snapshot(const struct recorder *recorder, enum world_standing standing)
{
    struct snapshot_header header = {.standing = standing,
                                     .segment = recorder->next_segment,
                                     .collector = recorder->collector,
                                     .unlogged = recorder->storage->store.logs != STORE_LOGS_OURS};
    TEXT_SET(header.lineage, recorder->storage->lineage.name);
    return snapshot_write(recorder->session, &header);
}

static bool store_secret(struct recorder *recorder)
{
    const struct store *store = &recorder->storage->store;
    const struct session *session = recorder->session;
    struct bytes secret = {(char *)session->secret, strlen(session->secret)};
    if (!recorder->secret_is_stored)
        recorder->secret_is_stored =
            secret.size ? store_write_draft(store, session->id, STORE_SECRET, secret) &&
                              store_publish(store, session->id, STORE_SECRET)
                        : store_remove(store, session->id, STORE_SECRET);
    return recorder->secret_is_stored;
}

static bool claim_meshes(const struct recorder *recorder, int64_t segment)
{
    const struct session *session = recorder->session;
    const struct mesh_shape *shapes[] = {session->config->mesh.shape,
                                         session->map ? session->map->mesh.shape : NULL};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (shapes[i] &&
            !mesh_files_claim(&recorder->storage->store, session->id, segment, shapes[i]))
            return false;
    return true;
}

static bool begin_segment(struct recorder *recorder, struct bytes snapshot)
{
    const struct storage *storage = recorder->storage;
    const char *id = recorder->session->id;
    struct segment segment = store_segment(recorder->next_segment);
    int file = store_open_draft(&storage->store, id, segment.name);
    if (file >= 0 && journal_begin(&recorder->writer, file) &&
        claim_meshes(recorder, segment.number) &&
        append(recorder, JOURNAL_CONFIG, storage->config_text.data, storage->config_text.size) &&
        append(recorder, JOURNAL_STATE, snapshot.data, snapshot.size) &&
        store_publish(&storage->store, id, segment.name))
        return true;
    journal_close(&recorder->writer);
    store_discard_draft(&storage->store, id, segment.name);
    return false;
}

/* The snapshot that was packed last becomes the checkpoint, so that none is compressed twice. */
static void hand_over_checkpoint(const struct recorder *recorder)
{
    struct storage *storage = recorder->storage;
    syncer_add_checkpoint(storage->syncer, recorder->session->id,
                          journal_copy_packed_body(&storage->packer));
}

/* Worlds that opened together must not all take their next snapshot together. */
static int frames_for_segment(const struct recorder *recorder)
{
    uint64_t most = (uint64_t)recorder->storage->rules->checkpoint_frames;
    uint64_t scatter = text_hash(recorder->session->id) * 0x9e3779b97f4a7c15U >> 32;
    return (int)(most - scatter % (most / 2 + 1));
}

bool recorder_begin(struct recorder *recorder)
{
    close_segment(recorder);
    recorder->issued = recorder->session->world->actors.outbox.issued;
    struct bytes snapshot = take_snapshot(recorder, STANDING_RUNNING);
    if (!store_secret(recorder) || !begin_segment(recorder, snapshot)) {
        fail(recorder);
        free(snapshot.data);
        return false;
    }
    free(snapshot.data);
    awake_mark(&recorder->storage->store, recorder->session->id);
    recorder->next_segment++;
    recorder->mesh_bytes = 0;
    recorder->frames_left = frames_for_segment(recorder);
    recorder_hand_over(recorder);
    hand_over_checkpoint(recorder);
    mend(recorder);
    return true;
}

void recorder_note(struct recorder *recorder, enum journal_kind kind, const char *body, size_t size)
{
    struct storage *storage = recorder->storage;
    if (recorder->failing)
        return;
    bool may_name_mesh = kind == JOURNAL_CONFIG || kind == JOURNAL_MAP;
    if ((may_name_mesh && !claim_meshes(recorder, recorder->next_segment - 1)) ||
        !append(recorder, kind, body, size)) {
        fail(recorder);
        return;
    }
    storage->bytes_recorded += size;
    double most_bytes =
        lesser(SEGMENT_BYTES_MAX, storage->rules->max_world_bytes * SEGMENT_SHARE_MAX);
    if (--recorder->frames_left <= 0 || recorder->writer.length + recorder->mesh_bytes > most_bytes)
        recorder_begin(recorder);
}

void recorder_note_map(struct recorder *recorder, const char *body, size_t size)
{
    const struct own_map *map = recorder->session->map;
    if (!map || !map->mesh.shape) {
        recorder_note(recorder, JOURNAL_MAP, body, size);
        return;
    }
    struct bytes text = pack_exact_text(map->json);
    recorder->mesh_bytes += (double)map->mesh.shape->encoded.size;
    syncer_count_bytes(recorder->storage->syncer, (double)map->mesh.shape->encoded.size);
    recorder_note(recorder, JOURNAL_MAP, text.data, text.size);
    free(text.data);
}

bool recorder_notices_loss(struct recorder *recorder)
{
    char path[STORE_PATH_SIZE];
    store_path(&recorder->storage->store, recorder->session->id,
               store_segment(recorder->next_segment - 1).name, path);
    if (recorder->failing || file_exists(path))
        return false;
    recorder->secret_is_stored = false;
    errno = ENOENT;
    fail(recorder);
    return true;
}

void recorder_hand_over(struct recorder *recorder)
{
    if (recorder->writer.length <= recorder->handed_length)
        return;
    struct stretch stretch = {.segment = recorder->next_segment - 1,
                              .identity = recorder->writer.identity,
                              .from = recorder->handed_length,
                              .to = recorder->writer.length};
    TEXT_SET(stretch.id, recorder->session->id);
    syncer_add_stretch(recorder->storage->syncer, &stretch);
    recorder->handed_length = stretch.to;
}

bool recorder_end(struct recorder *recorder, enum world_standing standing)
{
    const char *word = standing_words[standing];
    bool ended = (!recorder->failing || recorder_begin(recorder)) &&
                 (append(recorder, JOURNAL_END, word, strlen(word)) || fail(recorder));
    if (!ended && standing != STANDING_STOPPED)
        return false;
    close_segment(recorder);
    struct bytes snapshot = take_snapshot(recorder, standing);
    struct journal_record state = {JOURNAL_STATE, .body = snapshot.data, .size = snapshot.size};
    journal_pack(&recorder->storage->packer, &state, &recorder->writer.last_frame);
    free(snapshot.data);
    hand_over_checkpoint(recorder);
    if (standing != STANDING_STOPPED)
        awake_unmark(&recorder->storage->store, recorder->session->id);
    return ended;
}
