/*
 * Deleting a world with its telemetry, whole or not at all.
 *
 * Each of the two folders is first moved into the .deleting/ beside it, since they may be on
 * different file systems, and since a crash must not leave a part that passes for an earlier state.
 * The world goes first. From then on, a start after a crash finishes the deletion.
 */
#ifndef STORAGE_TRASH_H
#define STORAGE_TRASH_H

#include "storage/store.h"

/* For a start, before any world is loaded. */
void trash_open(const struct store *store);
/* Waits for the disk. False sets errno, and ENOENT means that there was nothing to delete. */
bool trash_delete_world(const struct store *store, const char *id);

#endif
