#include "daemon/scribe.h"

#include <errno.h>
#include <stdlib.h>
#include <time.h>

#include "daemon/clock.h"
#include "daemon/worker.h"

enum { WAITING_BYTES_MAX = 16 << 20, LOOK_BACK_JOBS = 32, FIRST_ROOM = 4096 };
/* All worlds are looked through each time that this share of their bound has been written. */
static const double SWEEP_SHARE = 1.0 / 32;
/* Lost lines are not tried again, so no success need follow to say that the disk is well. */
static const double JUST_NOW_S = 3;
/* Lines gather meanwhile, so that a busy daemon does not wake the thread for each. */
static const struct timespec BETWEEN_PASSES = {.tv_nsec = 10000000};

struct reading {
    char epoch[WORD_SIZE];
    size_t most_bytes;
    struct bytes lines;
    bool ready, abandoned;
};

/* Jobs are done in order, so a reading holds just what was written before it was asked for. */
struct job {
    struct shelf_file file;
    struct bytes lines;
    size_t room, records;
    struct reading *reading; /* NULL for a write */
};

struct bounds {
    double world_bytes, total_bytes;
    double unswept_bytes;
};

struct scribe {
    const struct store *store;
    pthread_t thread;
    pthread_mutex_t mutex; /* for all below, and for readings; never held during I/O */
    pthread_cond_t called;
    struct list jobs;
    size_t waiting_bytes;
    struct bounds bounds;
    struct scribe_tally tally;
    double failed_s;
    bool finishing;
};

static void reading_free(struct reading *reading)
{
    free(reading->lines.data);
    free(reading);
}

static void do_reading(struct scribe *scribe, const struct job *job)
{
    struct reading *reading = job->reading;
    struct bytes lines =
        shelf_tail(scribe->store->folder, job->file.world, reading->epoch, reading->most_bytes);
    pthread_mutex_lock(&scribe->mutex);
    reading->lines = lines;
    reading->ready = true;
    if (reading->abandoned)
        reading_free(reading);
    pthread_mutex_unlock(&scribe->mutex);
}

static void do_writing(struct scribe *scribe, const struct job *job, double world_bytes)
{
    bool made;
    int error = shelf_append(scribe->store->folder, &job->file, job->lines, &made) ? 0 : errno;
    if (made && !error)
        shelf_prune(scribe->store, job->file.world, world_bytes);
    free(job->lines.data);
    pthread_mutex_lock(&scribe->mutex);
    scribe->waiting_bytes -= job->lines.size;
    scribe->bounds.unswept_bytes += (double)job->lines.size;
    if (error) {
        scribe->tally = (struct scribe_tally){scribe->tally.dropped + job->records, error};
        scribe->failed_s = clock_now_s();
    }
    pthread_mutex_unlock(&scribe->mutex);
}

static bool sweep_is_due(const struct bounds *bounds)
{
    return bounds->unswept_bytes > bounds->total_bytes * SWEEP_SHARE;
}

/* Called with the mutex held. */
static void run_pass(struct scribe *scribe)
{
    struct list jobs = scribe->jobs;
    struct bounds bounds = scribe->bounds;
    scribe->jobs = (struct list){0};
    if (sweep_is_due(&bounds))
        scribe->bounds.unswept_bytes = 0;
    pthread_mutex_unlock(&scribe->mutex);
    FOR_EACH (const struct job, job, &jobs) {
        if (job->reading)
            do_reading(scribe, job);
        else
            do_writing(scribe, job, bounds.world_bytes);
    }
    list_free(&jobs);
    if (sweep_is_due(&bounds))
        shelf_prune(scribe->store, NULL, bounds.total_bytes);
    nanosleep(&BETWEEN_PASSES, NULL);
    pthread_mutex_lock(&scribe->mutex);
}

static void *work(void *context)
{
    struct scribe *scribe = context;
    pthread_mutex_lock(&scribe->mutex);
    for (;;) {
        if (scribe->jobs.count || sweep_is_due(&scribe->bounds))
            run_pass(scribe);
        else if (scribe->finishing)
            break;
        else
            pthread_cond_wait(&scribe->called, &scribe->mutex);
    }
    pthread_mutex_unlock(&scribe->mutex);
    return NULL;
}

struct scribe *scribe_new(const struct store *store)
{
    struct scribe *scribe = alloc_zeroed(sizeof *scribe);
    scribe->store = store;
    pthread_mutex_init(&scribe->mutex, NULL);
    pthread_cond_init(&scribe->called, NULL);
    scribe->thread = worker_start(work, scribe);
    return scribe;
}

static void call_and_unlock(struct scribe *scribe)
{
    pthread_mutex_unlock(&scribe->mutex);
    pthread_cond_signal(&scribe->called);
}

void scribe_free(struct scribe *scribe)
{
    pthread_mutex_lock(&scribe->mutex);
    scribe->finishing = true;
    call_and_unlock(scribe);
    pthread_join(scribe->thread, NULL);
    pthread_cond_destroy(&scribe->called);
    pthread_mutex_destroy(&scribe->mutex);
    free(scribe);
}

void scribe_set_bounds(struct scribe *scribe, const struct telemetry_rules *rules)
{
    pthread_mutex_lock(&scribe->mutex);
    scribe->bounds = (struct bounds){rules->max_world_bytes, rules->max_total_bytes,
                                     .unswept_bytes = rules->max_total_bytes};
    call_and_unlock(scribe);
}

struct scribe_tally scribe_tally(struct scribe *scribe)
{
    pthread_mutex_lock(&scribe->mutex);
    struct scribe_tally tally = scribe->tally;
    if (clock_now_s() - scribe->failed_s > JUST_NOW_S)
        tally.error = 0;
    pthread_mutex_unlock(&scribe->mutex);
    return tally;
}

static struct job *job_for(struct scribe *scribe, const struct shelf_file *file)
{
    struct list *jobs = &scribe->jobs;
    for (size_t i = jobs->count; i-- > 0 && jobs->count - i <= LOOK_BACK_JOBS;) {
        struct job *job = jobs->items[i];
        if (job->reading)
            break;
        if (text_equal(job->file.world, file->world) && text_equal(job->file.name, file->name))
            return job;
    }
    struct job *job = list_add(jobs, sizeof *job);
    job->file = *file;
    return job;
}

static void add_line(struct job *job, const char *line, size_t size)
{
    if (job->lines.size + size > job->room) {
        job->room = FIRST_ROOM + 2 * job->lines.size + size;
        job->lines.data = alloc_resize(job->lines.data, job->room);
    }
    memcpy(job->lines.data + job->lines.size, line, size);
    job->lines.size += size;
    job->records++;
}

void scribe_write(struct scribe *scribe, const struct shelf_file *file, const char *line,
                  size_t size)
{
    pthread_mutex_lock(&scribe->mutex);
    if (scribe->waiting_bytes < WAITING_BYTES_MAX) {
        add_line(job_for(scribe, file), line, size);
        scribe->waiting_bytes += size;
    } else {
        scribe->tally.dropped++;
    }
    call_and_unlock(scribe);
}

struct reading *scribe_read(struct scribe *scribe, const struct game *game, size_t most_bytes)
{
    struct reading *reading = alloc_zeroed(sizeof *reading);
    TEXT_SET(reading->epoch, game->epoch);
    reading->most_bytes = most_bytes;
    pthread_mutex_lock(&scribe->mutex);
    struct job *job = list_add(&scribe->jobs, sizeof *job);
    TEXT_SET(job->file.world, game->id);
    job->reading = reading;
    call_and_unlock(scribe);
    return reading;
}

bool scribe_collect(struct scribe *scribe, struct reading *reading, struct bytes *lines)
{
    pthread_mutex_lock(&scribe->mutex);
    bool ready = reading->ready;
    pthread_mutex_unlock(&scribe->mutex);
    if (!ready)
        return false;
    *lines = reading->lines;
    free(reading);
    return true;
}

void scribe_abandon(struct scribe *scribe, struct reading *reading)
{
    pthread_mutex_lock(&scribe->mutex);
    reading->abandoned = true;
    if (reading->ready)
        reading_free(reading);
    pthread_mutex_unlock(&scribe->mutex);
}
