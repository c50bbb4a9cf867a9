#include "storage/syncer.h"

#include <errno.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "platform/worker.h"
#include "storage/backlog.h"
#include "storage/prune.h"
#include "storage/trash.h"

/* All worlds are pruned each time that this share of their total limit has been written. */
static const double SWEEP_SHARE = 1.0 / 32;
/* The redo logs may take this share of that bound. */
static const double REDO_SHARE = 1.0 / 8;
/* After a costly pass, or a failed one that will be retried, no other runs in the same second. */
static const double REST_S = 0.95;

struct checkpoint {
    char id[WORLD_ID_SIZE];
    struct bytes snapshot; /* packed */
    int error;
    bool is_dropped; /* its world is being deleted; needs the monitor */
};

/* What the event loop hands over. */
struct batch {
    struct list stretches, checkpoints; /* tables */
    bool through_log;
    double max_world_bytes, max_total_bytes, unswept_bytes;
    double checkpoint_bytes; /* of all worlds, if it has swept */
    bool was_dear;           /* it synced the whole file system */
    int error;               /* of anything but a checkpoint */
};

struct syncer {
    const struct store *store;
    struct backlog backlog; /* the thread's own */
    struct worker worker;
    struct monitor monitor; /* for all below; never held during I/O */
    struct batch next;
    const struct batch *current; /* NULL between passes */
    uint64_t passes;
    double checkpoint_bytes;
    bool pass_wanted, finishing;
    int error;
};

static void check(int *error, bool succeeded)
{
    if (!succeeded && !*error)
        *error = errno;
}

/* Leaves in the batch only the stretches that the log has not taken. */
static void log_stretches(struct backlog *backlog, struct batch *batch)
{
    struct list continued = {0};
    FOR_EACH (struct stretch, stretch, &batch->stretches)
        if (stretch->from)
            list_push(&continued, stretch);
    if (continued.count && backlog_take(backlog, &continued, batch->max_total_bytes * REDO_SHARE))
        FOR_EACH (struct stretch, stretch, &continued)
            free(list_remove(&batch->stretches, stretch));
    list_release(&continued);
}

static bool sync_all(struct backlog *backlog, struct batch *batch)
{
    batch->was_dear = true;
    if (!store_sync_all(backlog->store))
        return false;
    backlog_clear(backlog);
    return true;
}

static void sync_contents(const struct store *store, struct backlog *backlog, struct batch *batch)
{
    bool are_many = batch->stretches.count > STORE_FEW_SYNCS ||
                    batch->checkpoints.count > STORE_FEW_SYNCS ||
                    backlog_is_behind(backlog, batch->max_total_bytes * REDO_SHARE);
    if (are_many && sync_all(backlog, batch))
        return;
    FOR_EACH (const struct stretch, stretch, &batch->stretches)
        check(&batch->error, store_sync_segment(store, stretch->id, stretch->segment));
    FOR_EACH (struct checkpoint, checkpoint, &batch->checkpoints)
        check(&checkpoint->error, store_sync_draft(store, checkpoint->id, STORE_CHECKPOINT) &&
                                      store_sync(store, checkpoint->id, STORE_SECRET));
}

static void publish_checkpoints(const struct store *store, const struct list *checkpoints)
{
    struct list published = {0};
    FOR_EACH (struct checkpoint, checkpoint, checkpoints) {
        if (!checkpoint->error) {
            check(&checkpoint->error, store_publish(store, checkpoint->id, STORE_CHECKPOINT));
            list_push(&published, checkpoint);
        }
    }
    /* "." is the folder that holds the worlds, in which this one may be new. */
    if (published.count <= STORE_FEW_SYNCS || !store_sync_all(store))
        FOR_EACH (struct checkpoint, checkpoint, &published)
            check(&checkpoint->error,
                  store_sync(store, checkpoint->id, "") && store_sync(store, ".", ""));
    list_release(&published);
}

static void run_pass(const struct store *store, struct backlog *backlog, struct batch *batch)
{
    if (batch->through_log)
        log_stretches(backlog, batch);
    FOR_EACH (struct checkpoint, checkpoint, &batch->checkpoints)
        check(&checkpoint->error,
              store_write_draft(store, checkpoint->id, STORE_CHECKPOINT, checkpoint->snapshot));
    sync_contents(store, backlog, batch);
    publish_checkpoints(store, &batch->checkpoints);
    check(&batch->error, backlog_work_off(backlog, batch->max_total_bytes * REDO_SHARE));
    FOR_EACH (const struct checkpoint, checkpoint, &batch->checkpoints)
        prune_world(store, checkpoint->id, batch->max_world_bytes);
    if (batch->unswept_bytes > 0)
        batch->checkpoint_bytes = prune_all(store, batch->max_total_bytes - backlog_bytes(backlog));
}

static struct checkpoint *next_checkpoint(struct syncer *syncer, const char *id)
{
    return TABLE_ENSURE(&syncer->next.checkpoints, struct checkpoint, id, id);
}

static struct batch take_batch(struct syncer *syncer)
{
    struct batch batch = syncer->next;
    syncer->next.stretches = syncer->next.checkpoints = (struct list){0};
    if (batch.unswept_bytes >= batch.max_total_bytes * SWEEP_SHARE)
        syncer->next.unswept_bytes = 0;
    else
        batch.unswept_bytes = 0;
    return batch;
}

static void free_batch(struct batch *batch)
{
    FOR_EACH (struct checkpoint, checkpoint, &batch->checkpoints)
        free(checkpoint->snapshot.data);
    list_free(&batch->checkpoints);
    list_free(&batch->stretches);
}

static void queue_failures_again(struct syncer *syncer, struct batch *batch)
{
    syncer->error = batch->error;
    if (batch->error)
        FOR_EACH (const struct stretch, stretch, &batch->stretches)
            stretches_add(&syncer->next.stretches, stretch);
    FOR_EACH (struct checkpoint, failed, &batch->checkpoints) {
        if (!failed->error || failed->is_dropped)
            continue;
        syncer->error = failed->error;
        struct checkpoint *again = next_checkpoint(syncer, failed->id);
        if (!again->snapshot.data) {
            again->snapshot = failed->snapshot;
            failed->snapshot.data = NULL;
        }
    }
}

static void *work(void *context)
{
    struct syncer *syncer = context;
    monitor_lock(&syncer->monitor);
    double rested_s = 0;
    for (bool last = false; !last;) {
        /* The loop calls again at least once a second. */
        while (!syncer->finishing && (!syncer->pass_wanted || clock_now_s() < rested_s))
            monitor_wait(&syncer->monitor);
        syncer->pass_wanted = false;
        last = syncer->finishing;
        double began_s = clock_now_s();
        struct batch batch = take_batch(syncer);
        syncer->current = &batch;
        monitor_unlock(&syncer->monitor);
        run_pass(syncer->store, &syncer->backlog, &batch);
        monitor_lock(&syncer->monitor);
        syncer->current = NULL;
        syncer->passes++;
        monitor_wake(&syncer->monitor);
        if (batch.unswept_bytes > 0)
            syncer->checkpoint_bytes = batch.checkpoint_bytes;
        queue_failures_again(syncer, &batch);
        if (batch.was_dear || syncer->error)
            rested_s = began_s + REST_S;
        free_batch(&batch);
    }
    monitor_unlock(&syncer->monitor);
    return NULL;
}

struct syncer *syncer_new(const struct store *store)
{
    struct syncer *syncer = alloc_zeroed(sizeof *syncer);
    syncer->store = syncer->backlog.store = store;
    monitor_open(&syncer->monitor);
    syncer->worker = worker_start(work, syncer);
    return syncer;
}

static void call(struct syncer *syncer, bool through_log, bool finishing)
{
    monitor_lock(&syncer->monitor);
    syncer->pass_wanted = true;
    syncer->next.through_log = through_log;
    syncer->finishing = finishing;
    monitor_unlock(&syncer->monitor);
    monitor_wake(&syncer->monitor);
}

void syncer_start_pass(struct syncer *syncer, bool through_log)
{
    call(syncer, through_log, false);
}

int syncer_finish(struct syncer *syncer)
{
    call(syncer, false, true);
    worker_join(syncer->worker);
    int error = syncer->error;
    check(&error, backlog_finish(&syncer->backlog));
    free_batch(&syncer->next);
    monitor_close(&syncer->monitor);
    free(syncer);
    return error;
}

void syncer_set_bounds(struct syncer *syncer, const struct journal_rules *rules)
{
    monitor_lock(&syncer->monitor);
    syncer->next.max_world_bytes = rules->max_world_bytes;
    syncer->next.max_total_bytes = rules->max_total_bytes;
    syncer->next.unswept_bytes = rules->max_total_bytes; /* so that a new bound holds at once */
    monitor_unlock(&syncer->monitor);
}

void syncer_add_stretch(struct syncer *syncer, const struct stretch *stretch)
{
    monitor_lock(&syncer->monitor);
    stretches_add(&syncer->next.stretches, stretch);
    syncer->next.unswept_bytes += stretch->to - stretch->from;
    monitor_unlock(&syncer->monitor);
}

void syncer_count_bytes(struct syncer *syncer, double bytes)
{
    monitor_lock(&syncer->monitor);
    syncer->next.unswept_bytes += bytes;
    monitor_unlock(&syncer->monitor);
}

void syncer_add_checkpoint(struct syncer *syncer, const char *id, struct bytes snapshot)
{
    monitor_lock(&syncer->monitor);
    struct checkpoint *checkpoint = next_checkpoint(syncer, id);
    free(checkpoint->snapshot.data);
    checkpoint->snapshot = snapshot;
    monitor_unlock(&syncer->monitor);
}

int syncer_error(struct syncer *syncer)
{
    monitor_lock(&syncer->monitor);
    int error = syncer->error;
    monitor_unlock(&syncer->monitor);
    return error;
}

double syncer_checkpoint_bytes(struct syncer *syncer)
{
    monitor_lock(&syncer->monitor);
    double bytes = syncer->checkpoint_bytes;
    monitor_unlock(&syncer->monitor);
    return bytes;
}

/* Writing a checkpoint would make the world's folder again. */
static void drop_checkpoints(struct syncer *syncer, const char *id)
{
    monitor_lock(&syncer->monitor);
    struct checkpoint *queued = table_find(&syncer->next.checkpoints, id);
    if (queued) {
        free(queued->snapshot.data);
        free(list_remove(&syncer->next.checkpoints, queued));
    }
    struct checkpoint *taken =
        syncer->current ? table_find(&syncer->current->checkpoints, id) : NULL;
    if (taken) {
        taken->is_dropped = true;
        for (uint64_t passes = syncer->passes; syncer->passes == passes;)
            monitor_wait(&syncer->monitor);
    }
    monitor_unlock(&syncer->monitor);
}

int syncer_delete_world(struct syncer *syncer, const char *id)
{
    drop_checkpoints(syncer, id);
    double bytes = store_checkpoint_facts(syncer->store, id).bytes;
    if (!trash_delete_world(syncer->store, id))
        return errno;
    monitor_lock(&syncer->monitor);
    syncer->checkpoint_bytes -= bytes;
    monitor_unlock(&syncer->monitor);
    return 0;
}
