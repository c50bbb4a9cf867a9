/* Bounding disk use: the oldest segments are deleted, unless a world needs them to recover. */
#ifndef STORAGE_PRUNE_H
#define STORAGE_PRUNE_H

#include "storage/store.h"

/* For a world that this daemon has loaded, and that is thus of no later release. */
void prune_world(const struct store *store, const char *id, double most_bytes);
/* Checkpoints count toward this bound, but are never deleted. Returns their size. */
double prune_all(const struct store *store, double most_bytes);

#endif
