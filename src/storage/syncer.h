/* The thread that waits for the disk: it syncs journals, writes checkpoints, and prunes. */
#ifndef STORAGE_SYNCER_H
#define STORAGE_SYNCER_H

#include "storage/redo.h"

struct syncer;

struct syncer *syncer_new(const struct store *store);
/* Does what is left, and frees the syncer. Returns what syncer_error would. */
int syncer_finish(struct syncer *syncer);

void syncer_set_bounds(struct syncer *syncer, const struct journal_rules *rules);
/* These queue work for the next pass. A world's later snapshot replaces its earlier one. */
void syncer_add_stretch(struct syncer *syncer, const struct stretch *stretch);
/* Counts other bytes that were written, toward the next pruning. */
void syncer_count_bytes(struct syncer *syncer, double bytes);
/* Takes the snapshot, which is packed. */
void syncer_add_checkpoint(struct syncer *syncer, const char *id, struct bytes snapshot);
/* With `through_log`, the stretches reach the disk in the redo log, and their segments later. */
void syncer_start_pass(struct syncer *syncer, bool through_log);

/* The errno of the last pass, or 0. What failed is tried again in the next. */
int syncer_error(struct syncer *syncer);
/* The size of all worlds' checkpoints, as of the last pruning. */
double syncer_checkpoint_bytes(struct syncer *syncer);

/* trash_delete_world, for a world that is not in memory. Returns an errno or 0. */
int syncer_delete_world(struct syncer *syncer, const char *id);

#endif
