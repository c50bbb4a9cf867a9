#include "daemon/host/resumption.h"

#include <stdlib.h>

#include "daemon/host/alerts.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/system.h"
#include "storage/awake.h"

/* After an ordinary restart, the first status and metrics should show every world. */
static const double GRACE_S = 0.25;

struct resuming {
    struct job job;
    struct loading loading;
};

static void go_on(struct daemon *daemon);

static void work(struct job *job)
{
    loading_read(&((struct resuming *)job)->loading);
}

static void finish(struct job *job, bool is_stopping)
{
    struct loading *loading = &((struct resuming *)job)->loading;
    struct daemon *daemon = loading->daemon;
    if (!is_stopping)
        loading_admit(loading);
    loading_end(loading);
    daemon->resumption.ended++;
    lines_close(&daemon->lines, loading->id, is_stopping);
    free(job);
    if (!is_stopping)
        go_on(daemon);
    else if (lines_have(&daemon->lines, RESUMPTION_LINE))
        lines_close(&daemon->lines, RESUMPTION_LINE, true);
}

static void begin_next(struct daemon *daemon)
{
    const char *id = daemon->resumption.ids.items[daemon->resumption.begun++];
    struct resuming *resuming = alloc_zeroed(sizeof *resuming);
    resuming->job = (struct job){.work = work, .finish = finish};
    lines_open(&daemon->lines, id);
    loading_begin(&resuming->loading, daemon, id, false, &resuming->job);
}

static void go_on(struct daemon *daemon)
{
    struct resumption *resumption = &daemon->resumption;
    /* Some of the loader's threads are left for the worlds that games ask for. */
    size_t most = (size_t)lesser((double)system_cores(), LOADINGS_AT_ONCE - 2);
    while (resumption->begun < resumption->ids.count &&
           resumption->begun - resumption->ended < most)
        begin_next(daemon);
    if (resumption_left(resumption))
        return;
    awake_declare_complete(&daemon->storage.store);
    if (resumption->ids.count)
        log_line("resuming worlds took %.1f s", clock_now_s() - resumption->began_s);
    lines_close(&daemon->lines, RESUMPTION_LINE, false);
}

void resumption_start(struct daemon *daemon)
{
    struct resumption *resumption = &daemon->resumption;
    struct jobs *jobs = &daemon->loader.jobs;
    if (daemon->storage.restore_error)
        alerts_note(daemon,
                    "the redo log could not be put back: %s; after a power cut, worlds may have "
                    "lost their last 20 s",
                    strerror(daemon->storage.restore_error));
    resumption->began_s = clock_now_s();
    awake_list(&daemon->storage.store, &resumption->ids);
    if (resumption->ids.count)
        log_line("stored worlds to resume: %zu", resumption->ids.count);
    lines_open(&daemon->lines, RESUMPTION_LINE);
    go_on(daemon);
    double until_s = resumption->began_s + GRACE_S;
    while (jobs->running.count && clock_now_s() < until_s)
        jobs_wait(jobs, (int)greater(1, (until_s - clock_now_s()) * 1000));
}

void resumption_hurry(struct daemon *daemon, const char *id)
{
    struct resumption *resumption = &daemon->resumption;
    void **ids = resumption->ids.items;
    for (size_t i = resumption->begun; i < resumption->ids.count; i++) {
        if (!text_equal(ids[i], id))
            continue;
        void *hurried = ids[i];
        ids[i] = ids[resumption->begun];
        ids[resumption->begun] = hurried;
        begin_next(daemon);
        return;
    }
}

size_t resumption_left(const struct resumption *resumption)
{
    return resumption->ids.count - resumption->ended;
}
