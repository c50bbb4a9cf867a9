/*
 * Keeping the journals. The event loop writes them, which reaches only the kernel's cache; the
 * syncer waits for the disk. A world whose journal fails is directed all the same, unrecorded,
 * until a new segment can be begun.
 */
#ifndef STORAGE_RECORDER_H
#define STORAGE_RECORDER_H

#include "journal/snapshot.h"
#include "storage/journal.h"
#include "storage/lineage.h"
#include "storage/syncer.h"

/* The state folder in use, and what all recorders share. */
struct storage {
    struct store store;
    struct lineage lineage;
    bool lineage_holds;
    struct syncer *syncer;
    struct journal_packer packer;
    const struct journal_rules *rules;
    struct bytes config_text;

    size_t failing;              /* worlds that go unrecorded */
    int write_error, sync_error; /* the last errno of each; the second is 0 once it has passed */
    int restore_error;           /* of putting the redo log back at the start, or 0 */
    uint64_t bytes_recorded, bytes_written;
};

/* `new_lineage` is a word that the folder has never had. On failure, logs the cause. */
bool storage_open(struct storage *storage, const char *folder, const struct config *config,
                  const char *new_lineage);
void storage_use_config(struct storage *storage, const struct config *config);
/* Has the syncer do what the recorders have handed over. */
void storage_sync(struct storage *storage, bool through_log);
/* Waits until all is on the disk, and tells whether it is. Every recorder must have ended. */
bool storage_close(struct storage *storage);

/* One for each world in memory. Zero it, and set `next_segment`. */
struct recorder {
    struct storage *storage;
    const struct session *session;
    const struct collector *collector; /* it must have seen an input before that is noted */
    struct journal_writer writer;
    int64_t next_segment;
    int64_t issued; /* the last command id that a record has covered */
    int frames_left;
    double mesh_bytes;      /* of the meshes posted in this segment, which count toward its size */
    uint32_t handed_length; /* how much of the segment the syncer has been told of */
    bool failing, secret_is_stored;
};

/* Begins a segment with the session as it is now, and makes that the checkpoint. */
bool recorder_begin(struct recorder *recorder);
/* Records an input that has just been applied, before it is answered. */
void recorder_note(struct recorder *recorder, enum journal_kind kind, const char *body,
                   size_t size);
/* The same for a map. One with a mesh is recorded with a digest in place of its polygons. */
void recorder_note_map(struct recorder *recorder, const char *body, size_t size);
/* Writes to a file that was deleted still succeed. If so, this makes the recorder a failing one. */
bool recorder_notices_loss(struct recorder *recorder);
/* Tells the syncer of what has been written since the last call. */
void recorder_hand_over(struct recorder *recorder);
/* Before the world leaves memory. On failure it must stay, unless the daemon is stopping. */
bool recorder_end(struct recorder *recorder, enum world_standing standing);

#endif
