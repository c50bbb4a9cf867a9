#include "daemon/recorder.h"

#include <errno.h>
#include <stdlib.h>

#include "daemon/log.h"
#include "engine/replay.h"

/* A segment is the unit of pruning, so it must be small beside the bound. */
static const double SEGMENT_SHARE_MAX = 0.25;
static const double SEGMENT_BYTES_MAX = 16 << 20;

/* The worlds go on from what their journals then hold, so the logs are of no further use. */
static void restore_journals(struct archive *archive)
{
    size_t restored_bytes;
    archive->store.logs = redo_survey(&archive->store);
    if (!redo_restore(&archive->store, &restored_bytes))
        archive->restore_error = errno;
    if (restored_bytes)
        log_line("the journals had lost %zu bytes, which the redo log has put back",
                 restored_bytes);
    redo_remove_both(&archive->store);
}

bool archive_open(struct archive *archive, const char *folder, const struct config *config,
                  const char *new_lineage)
{
    char error[STORE_PATH_SIZE];
    if (!store_open(&archive->store, folder, error, sizeof error)) {
        log_line("%s", error);
        return false;
    }
    if (!lineage_open(&archive->lineage, &archive->store, new_lineage)) {
        log_line("cannot write in the state folder %s: %s", folder, strerror(errno));
        lineage_close(&archive->lineage);
        store_close(&archive->store);
        return false;
    }
    restore_journals(archive);
    archive->syncer = syncer_new(&archive->store);
    archive_use_config(archive, config);
    return true;
}

void archive_use_config(struct archive *archive, const struct config *config)
{
    free(archive->config_text.data);
    archive->config_text = pack_exact_text(config->effective);
    archive->rules = &config->server.journal;
    syncer_set_bounds(archive->syncer, archive->rules);
}

/* On a disk that is still all but full, this can fail, and is tried again with each sync. */
static void restore_lineage(struct archive *archive)
{
    if (!archive->failing && !archive->lineage_holds)
        archive->lineage_holds = lineage_claim(&archive->lineage, LINEAGE_RUNNING);
}

void archive_sync(struct archive *archive, bool through_log)
{
    restore_lineage(archive);
    int error = syncer_error(archive->syncer);
    if (error && !archive->sync_error)
        log_line("checkpoints cannot be saved in %s: %s; trying again each second",
                 archive->store.folder, strerror(error));
    else if (!error && archive->sync_error)
        log_line("checkpoints are saved again");
    archive->sync_error = error;
    syncer_start_pass(archive->syncer, through_log && archive->store.logs == STORE_LOGS_OURS);
}

bool archive_close(struct archive *archive)
{
    int error = syncer_finish(archive->syncer);
    if (!error && !lineage_claim(&archive->lineage, LINEAGE_STOPPED))
        error = errno;
    if (error)
        log_line("worlds cannot be saved in %s: %s", archive->store.folder, strerror(error));
    lineage_close(&archive->lineage);
    store_close(&archive->store);
    journal_packer_free(&archive->packer);
    free(archive->config_text.data);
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
    struct archive *archive = recorder->archive;
    archive->write_error = errno;
    close_segment(recorder);
    if (!recorder->failing && archive->failing++ == 0) {
        lineage_claim(&archive->lineage, LINEAGE_BROKEN);
        archive->lineage_holds = false;
        log_line("world %s: its journal cannot be written in %s: %s; directing goes on, but a "
                 "crash would lose what happens meanwhile",
                 recorder->game->id, archive->store.folder, strerror(archive->write_error));
    }
    recorder->failing = true;
    return false;
}

static void mend(struct recorder *recorder)
{
    struct archive *archive = recorder->archive;
    if (recorder->failing && --archive->failing == 0) {
        restore_lineage(archive);
        log_line("every journal is written again");
    }
    recorder->failing = false;
}

static bool append(struct recorder *recorder, enum journal_kind kind, const char *body, size_t size)
{
    struct archive *archive = recorder->archive;
    struct journal_record record = {kind, replay_digest(recorder->game, recorder->issued), body,
                                    size};
    uint32_t length_before = recorder->writer.length;
    if (!journal_append(&recorder->writer, &archive->packer, &record))
        return false;
    recorder->issued = recorder->game->world->actors.outbox.issued;
    archive->bytes_written += recorder->writer.length - length_before;
    return true;
}

static struct bytes take_snapshot(const struct recorder *recorder, enum world_standing standing)
{
    struct stamp stamp = {.standing = standing,
                          .segment = recorder->next_segment,
                          .unlogged = recorder->archive->store.logs != STORE_LOGS_OURS};
    TEXT_SET(stamp.lineage, recorder->archive->lineage.name);
    return snapshot_write(recorder->game, &stamp);
}

static bool store_secret(struct recorder *recorder)
{
    const struct store *store = &recorder->archive->store;
    const struct game *game = recorder->game;
    struct bytes secret = {(char *)game->secret, strlen(game->secret)};
    if (!recorder->secret_is_stored)
        recorder->secret_is_stored =
            secret.size ? store_write_draft(store, game->id, STORE_SECRET, secret) &&
                              store_publish(store, game->id, STORE_SECRET)
                        : store_remove(store, game->id, STORE_SECRET);
    return recorder->secret_is_stored;
}

static bool begin_segment(struct recorder *recorder, struct bytes snapshot)
{
    const struct archive *archive = recorder->archive;
    const char *id = recorder->game->id;
    struct segment segment = store_segment(recorder->next_segment);
    int file = store_open_draft(&archive->store, id, segment.name);
    if (file >= 0 && journal_begin(&recorder->writer, file) &&
        append(recorder, JOURNAL_CONFIG, archive->config_text.data, archive->config_text.size) &&
        append(recorder, JOURNAL_STATE, snapshot.data, snapshot.size) &&
        store_publish(&archive->store, id, segment.name))
        return true;
    journal_close(&recorder->writer);
    store_discard_draft(&archive->store, id, segment.name);
    return false;
}

/* Worlds that opened together must not all take their next snapshot together. */
static int frames_for_segment(const struct recorder *recorder)
{
    uint64_t most = (uint64_t)recorder->archive->rules->checkpoint_frames;
    uint64_t scatter = text_hash(recorder->game->id) * 0x9e3779b97f4a7c15U >> 32;
    return (int)(most - scatter % (most / 2 + 1));
}

bool recorder_begin(struct recorder *recorder)
{
    close_segment(recorder);
    recorder->issued = recorder->game->world->actors.outbox.issued;
    struct bytes snapshot = take_snapshot(recorder, STANDING_RUNNING);
    if (!store_secret(recorder) || !begin_segment(recorder, snapshot)) {
        fail(recorder);
        free(snapshot.data);
        return false;
    }
    recorder->next_segment++;
    recorder->frames_left = frames_for_segment(recorder);
    recorder_hand_over(recorder);
    syncer_add_checkpoint(recorder->archive->syncer, recorder->game->id, snapshot);
    mend(recorder);
    return true;
}

void recorder_note(struct recorder *recorder, enum journal_kind kind, const char *body, size_t size)
{
    struct archive *archive = recorder->archive;
    if (recorder->failing)
        return;
    if (!append(recorder, kind, body, size)) {
        fail(recorder);
        return;
    }
    archive->bytes_recorded += size;
    double most_bytes =
        lesser(SEGMENT_BYTES_MAX, archive->rules->max_world_bytes * SEGMENT_SHARE_MAX);
    if (--recorder->frames_left <= 0 || recorder->writer.length > most_bytes)
        recorder_begin(recorder);
}

void recorder_hand_over(struct recorder *recorder)
{
    if (recorder->writer.length <= recorder->handed_length)
        return;
    struct stretch stretch = {.segment = recorder->next_segment - 1,
                              .identity = recorder->writer.identity,
                              .from = recorder->handed_length,
                              .to = recorder->writer.length};
    TEXT_SET(stretch.id, recorder->game->id);
    syncer_add_stretch(recorder->archive->syncer, &stretch);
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
    syncer_add_checkpoint(recorder->archive->syncer, recorder->game->id,
                          take_snapshot(recorder, standing));
    return ended;
}
