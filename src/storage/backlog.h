/*
 * The segments whose latest records are on the disk only in the redo log. They are synced a few at
 * a time, since a burst of small writes holds up the whole machine, and then that log is deleted.
 * All of this runs on the syncer's thread.
 */
#ifndef STORAGE_BACKLOG_H
#define STORAGE_BACKLOG_H

#include "storage/redo.h"

/* Zero it, and set `store`. */
struct backlog {
    const struct store *store;
    struct redo_log log;
    size_t old_log_bytes;
    struct list logged, old_logged; /* tables of the stretches in each log */
    size_t old_count;               /* how many the old log began with */
    /*
     * In a round, one log fills while the other's segments are synced. Times are from clock_now_s.
     */
    double round_began_s;
};

/*
 * Puts the stretches on the disk through the log. False if the logs would outgrow `most_bytes`, or
 * on any failure: then the segments themselves must be synced.
 */
bool backlog_take(struct backlog *backlog, const struct list *stretches, double most_bytes);
/* Whether so many segments are due that new stretches would wait too long behind them. */
bool backlog_is_behind(const struct backlog *backlog, double most_bytes);
/* Syncs the segments that are due. False sets errno. */
bool backlog_work_off(struct backlog *backlog, double most_bytes);
double backlog_bytes(const struct backlog *backlog);
/* Deletes the logs, once the whole file system has been synced. */
void backlog_clear(struct backlog *backlog);
/* Syncs all that is left, and deletes the logs. False sets errno, and leaves them. */
bool backlog_finish(struct backlog *backlog);

#endif
