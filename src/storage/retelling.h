/*
 * Bringing a world's telemetry up to date as its journal is replayed. That rebuilds the fights and
 * windows that were open at a crash, and makes again the records that had not reached the disk.
 */
#ifndef STORAGE_RETELLING_H
#define STORAGE_RETELLING_H

#include "storage/replay.h"
#include "storage/store.h"

/* What a world's telemetry goes on from. Either may be NULL. */
struct telemetry_left {
    json_t *collector; /* for collector_load */
    json_t *untold;    /* a list of records */
};

void telemetry_left_clear(struct telemetry_left *left);

/* Replays to the end, in place of calling replay_next. */
struct telemetry_left retell(struct replay *replay, const struct store *store);

#endif
