#include "storage/backlog.h"

#include <stdlib.h>

#include "platform/clock.h"

/* Well short of the 30 s after which Linux writes all that is dirty, in one burst. */
static const double ROUND_S = 10;
static const double BEHIND_S = 0.5;

double backlog_bytes(const struct backlog *backlog)
{
    return (double)(backlog->log.length + backlog->old_log_bytes);
}

/* Of the two. */
static double bound_of_one(double most_bytes)
{
    return lesser(most_bytes / 2, REDO_BYTES_MAX);
}

bool backlog_take(struct backlog *backlog, const struct list *stretches, double most_bytes)
{
    if (backlog_bytes(backlog) == 0)
        backlog->round_began_s = clock_now_s();
    double bytes = (double)backlog->log.length;
    FOR_EACH (const struct stretch, stretch, stretches)
        bytes += (double)(stretch->to - stretch->from + sizeof *stretch);
    if (bytes > bound_of_one(most_bytes) || !redo_append(&backlog->log, backlog->store, stretches))
        return false;
    FOR_EACH (const struct stretch, stretch, stretches)
        stretches_add(&backlog->logged, stretch);
    return true;
}

static bool turn_logs(struct backlog *backlog)
{
    size_t bytes = backlog->log.length;
    if (!redo_retire(&backlog->log, backlog->store))
        return false;
    list_release(&backlog->old_logged);
    backlog->old_logged = backlog->logged;
    backlog->logged = (struct list){0};
    backlog->old_count = backlog->old_logged.count;
    backlog->old_log_bytes = bytes;
    backlog->round_began_s = clock_now_s();
    return true;
}

/* A round ends by the time that the log is half full, so that the log seldom runs out of room. */
static double progress_of_round(const struct backlog *backlog, double most_bytes)
{
    return greater((clock_now_s() - backlog->round_began_s) / ROUND_S,
                   2 * (double)backlog->log.length / bound_of_one(most_bytes));
}

static size_t count_due(const struct backlog *backlog, double progress)
{
    size_t may_wait = (size_t)((double)backlog->old_count * greater(0, 1 - progress));
    return backlog->old_logged.count > may_wait ? backlog->old_logged.count - may_wait : 0;
}

bool backlog_is_behind(const struct backlog *backlog, double most_bytes)
{
    size_t due = count_due(backlog, progress_of_round(backlog, most_bytes));
    return due > STORE_FEW_SYNCS && (double)due > (double)backlog->old_count * BEHIND_S / ROUND_S;
}

bool backlog_work_off(struct backlog *backlog, double most_bytes)
{
    double progress = progress_of_round(backlog, most_bytes);
    struct list *left = &backlog->old_logged;
    for (size_t due = count_due(backlog, progress); due > 0; due--) {
        const struct stretch *stretch = left->items[left->count - 1];
        if (!store_sync_segment(backlog->store, stretch->id, stretch->segment))
            return false;
        free(list_take(left, left->count - 1));
    }
    if (!left->count && backlog->old_log_bytes) {
        redo_remove_old(backlog->store);
        backlog->old_log_bytes = 0;
    }
    return progress < 1 || !backlog->log.length || turn_logs(backlog);
}

static void forget(struct backlog *backlog)
{
    redo_close(&backlog->log);
    list_free(&backlog->logged);
    list_free(&backlog->old_logged);
    *backlog = (struct backlog){.store = backlog->store};
}

void backlog_clear(struct backlog *backlog)
{
    redo_remove_both(backlog->store);
    forget(backlog);
}

bool backlog_finish(struct backlog *backlog)
{
    bool synced = backlog_bytes(backlog) == 0 || store_sync_all(backlog->store);
    if (synced)
        redo_remove_both(backlog->store);
    forget(backlog);
    return synced;
}
