#include "daemon/syncer.h"

#include <errno.h>
#include <stdlib.h>

#include "daemon/worker.h"
#include "engine/prune.h"

/* Each fsync is a commit of the file system; for more worlds than this, one for all is cheaper. */
enum { SYNCED_ONE_BY_ONE_MAX = 16 };
/* All worlds are looked through each time that this share of their bound has been written. */
static const double SWEEP_SHARE = 1.0 / 32;

struct job {
    char id[GAME_ID_SIZE];
    bool has_segment;
    int64_t segment;
    struct bytes snapshot;
    int error;
};

/* What the event loop hands over. */
struct batch {
    struct list jobs; /* a table */
    double max_world_bytes, max_total_bytes, unswept_bytes;
};

struct syncer {
    const struct store *store;
    pthread_t thread;
    pthread_mutex_t mutex; /* for all below; never held during I/O */
    pthread_cond_t called;
    struct batch next;
    bool pass_wanted, finishing;
    int error;
};

static void check(struct job *job, bool succeeded)
{
    if (!succeeded && !job->error)
        job->error = errno;
}

static void write_draft(const struct store *store, struct job *job)
{
    struct bytes packed = pack_text(job->snapshot);
    check(job, store_write_draft(store, job->id, STORE_CHECKPOINT, packed));
    free(packed.data);
}

static void sync_contents(const struct store *store, const struct list *jobs)
{
    if (jobs->count > SYNCED_ONE_BY_ONE_MAX && store_sync_all(store))
        return;
    FOR_EACH (struct job, job, jobs) {
        if (job->has_segment)
            check(job, store_sync(store, job->id, store_segment(job->segment).name));
        if (job->snapshot.data)
            check(job, store_sync_draft(store, job->id, STORE_CHECKPOINT) &&
                           store_sync(store, job->id, STORE_SECRET));
    }
}

static void publish_checkpoints(const struct store *store, const struct list *jobs)
{
    struct list published = {0};
    FOR_EACH (struct job, job, jobs) {
        if (job->snapshot.data && !job->error) {
            check(job, store_publish(store, job->id, STORE_CHECKPOINT));
            list_push(&published, job);
        }
    }
    /* "." is the folder that holds the worlds, in which this one may be new. */
    if (published.count <= SYNCED_ONE_BY_ONE_MAX || !store_sync_all(store))
        FOR_EACH (struct job, job, &published)
            check(job, store_sync(store, job->id, "") && store_sync(store, ".", ""));
    list_release(&published);
}

static void run_pass(const struct store *store, const struct batch *batch)
{
    FOR_EACH (struct job, job, &batch->jobs)
        if (job->snapshot.data)
            write_draft(store, job);
    sync_contents(store, &batch->jobs);
    publish_checkpoints(store, &batch->jobs);
    FOR_EACH (const struct job, job, &batch->jobs)
        if (job->snapshot.data)
            prune_world(store, job->id, batch->max_world_bytes);
    if (batch->unswept_bytes > 0)
        prune_all(store, batch->max_total_bytes);
}

static struct job *job_for(struct syncer *syncer, const char *id)
{
    return TABLE_ENSURE(&syncer->next.jobs, struct job, id, id);
}

static struct batch take_batch(struct syncer *syncer)
{
    struct batch batch = syncer->next;
    syncer->next.jobs = (struct list){0};
    if (batch.unswept_bytes >= batch.max_total_bytes * SWEEP_SHARE)
        syncer->next.unswept_bytes = 0;
    else
        batch.unswept_bytes = 0;
    return batch;
}

static void settle_batch(struct syncer *syncer, struct batch *batch)
{
    syncer->error = 0;
    FOR_EACH (struct job, job, &batch->jobs) {
        struct job *again = job->error ? job_for(syncer, job->id) : NULL;
        if (again)
            syncer->error = job->error;
        if (again && !again->snapshot.data)
            again->snapshot = job->snapshot;
        else
            free(job->snapshot.data);
    }
    list_free(&batch->jobs);
}

static void *work(void *context)
{
    struct syncer *syncer = context;
    pthread_mutex_lock(&syncer->mutex);
    for (bool last = false; !last;) {
        while (!syncer->pass_wanted)
            pthread_cond_wait(&syncer->called, &syncer->mutex);
        syncer->pass_wanted = false;
        last = syncer->finishing;
        struct batch batch = take_batch(syncer);
        pthread_mutex_unlock(&syncer->mutex);
        run_pass(syncer->store, &batch);
        pthread_mutex_lock(&syncer->mutex);
        settle_batch(syncer, &batch);
    }
    pthread_mutex_unlock(&syncer->mutex);
    return NULL;
}

struct syncer *syncer_new(const struct store *store)
{
    struct syncer *syncer = alloc_zeroed(sizeof *syncer);
    syncer->store = store;
    pthread_mutex_init(&syncer->mutex, NULL);
    pthread_cond_init(&syncer->called, NULL);
    syncer->thread = worker_start(work, syncer);
    return syncer;
}

static void call(struct syncer *syncer, bool finishing)
{
    pthread_mutex_lock(&syncer->mutex);
    syncer->pass_wanted = true;
    syncer->finishing = finishing;
    pthread_cond_signal(&syncer->called);
    pthread_mutex_unlock(&syncer->mutex);
}

void syncer_start_pass(struct syncer *syncer)
{
    call(syncer, false);
}

int syncer_finish(struct syncer *syncer)
{
    call(syncer, true);
    pthread_join(syncer->thread, NULL);
    int error = syncer->error;
    FOR_EACH (struct job, job, &syncer->next.jobs)
        free(job->snapshot.data);
    list_free(&syncer->next.jobs);
    pthread_cond_destroy(&syncer->called);
    pthread_mutex_destroy(&syncer->mutex);
    free(syncer);
    return error;
}

void syncer_set_bounds(struct syncer *syncer, const struct journal_rules *rules)
{
    pthread_mutex_lock(&syncer->mutex);
    syncer->next.max_world_bytes = rules->max_world_bytes;
    syncer->next.max_total_bytes = rules->max_total_bytes;
    syncer->next.unswept_bytes = rules->max_total_bytes; /* so that a new bound holds at once */
    pthread_mutex_unlock(&syncer->mutex);
}

void syncer_add_segment(struct syncer *syncer, const char *id, int64_t segment, size_t new_bytes)
{
    pthread_mutex_lock(&syncer->mutex);
    struct job *job = job_for(syncer, id);
    job->has_segment = true;
    job->segment = segment;
    syncer->next.unswept_bytes += (double)new_bytes;
    pthread_mutex_unlock(&syncer->mutex);
}

void syncer_add_checkpoint(struct syncer *syncer, const char *id, struct bytes snapshot)
{
    pthread_mutex_lock(&syncer->mutex);
    struct job *job = job_for(syncer, id);
    free(job->snapshot.data);
    job->snapshot = snapshot;
    pthread_mutex_unlock(&syncer->mutex);
}

int syncer_error(struct syncer *syncer)
{
    pthread_mutex_lock(&syncer->mutex);
    int error = syncer->error;
    pthread_mutex_unlock(&syncer->mutex);
    return error;
}
