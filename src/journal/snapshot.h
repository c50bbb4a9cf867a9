/* A world's state with its place in the journal: how a segment begins, and what a checkpoint is. */
#ifndef JOURNAL_SNAPSHOT_H
#define JOURNAL_SNAPSHOT_H

#include "json/pack.h"
#include "telemetry/collector.h"

/* Beside the world and not in it, since a release that drops it loses nothing of the game. */
#define SNAPSHOT_TELEMETRY "telemetry"

enum world_standing {
    STANDING_RUNNING, /* it went on afterwards, so commands may have been issued since */
    STANDING_STOPPED, /* the daemon stopped there */
    STANDING_IDLE,    /* it is open, but has left memory */
    STANDING_CLOSED,
};

extern const char *const standing_words[];

struct snapshot_header {
    enum world_standing standing;
    int64_t segment;                   /* the one that begins with this state, or would */
    char lineage[WORD_SIZE];           /* see storage/lineage.h */
    char release[WORD_SIZE];           /* the one that wrote it; snapshot_write puts its own */
    bool unlogged;                     /* no redo log has any part of that segment */
    const struct collector *collector; /* only for snapshot_write; may be NULL */
};

/* JSON text, which the caller frees. */
struct bytes snapshot_write(const struct session *session, const struct snapshot_header *header);
struct snapshot_header snapshot_header(const json_t *snapshot);
bool snapshot_is_later(const json_t *snapshot);

#endif
