/*
 * Which worlds a start should resume, so that it need not read the others.
 *
 *   awake/ID          marks a world that is in memory, or is being loaded. Its size counts the
 *                     loadings in a row that never ended, because the daemon died.
 *   awake/.complete   says that no such world lacks a mark, as those of release 0.1.0 do
 *
 * Marks are only hints, so they are not synced and failures are ignored. A world whose mark is lost
 * is loaded by its next request. Any thread may call these.
 */
#ifndef STORAGE_AWAKE_H
#define STORAGE_AWAKE_H

#include "storage/store.h"

/* Appends the marked ids, or those of all worlds if marks may be missing. The caller frees them. */
void awake_list(const struct store *store, struct list *ids);
/* Once each of those has been loaded. */
void awake_declare_complete(const struct store *store);

void awake_mark(const struct store *store, const char *id);
void awake_unmark(const struct store *store, const char *id);
/* Marks the world, and returns the open mark for file_truncate, or -1. */
int awake_open(const struct store *store, const char *id);
bool awake_is_marked(const struct store *store, const char *id);
size_t awake_deaths(const struct store *store, const char *id);

#endif
