/*
 * Deleting a world with its telemetry, whole or not at all.
 *
 * Both folders are moved before either is emptied, since a crash must not leave a part that passes
 * for an earlier state. The world goes first, into deleting/. From then on, a start after a crash
 * finishes the deletion. The telemetry is renamed where it is, as it may be on another file system.
 */
#ifndef STORAGE_TRASH_H
#define STORAGE_TRASH_H

#include "storage/store.h"

/* For a start, before any world is loaded. */
void trash_open(const struct store *store);
/* Waits for the disk. False sets errno, and ENOENT means that there was nothing to delete. */
bool trash_delete_world(const struct store *store, const char *id);

#endif
