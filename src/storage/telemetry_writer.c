#include "storage/telemetry_writer.h"

#include <errno.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "platform/worker.h"

enum { WAITING_BYTES_MAX = 16 << 20, LOOK_BACK_JOBS = 32, FIRST_ROOM = 4096 };
/* All worlds are pruned each time that this share of their total limit has been written. */
static const double SWEEP_SHARE = 1.0 / 32;
/* Lost lines are not retried, so an error must expire without waiting for a successful write. */
static const double JUST_NOW_S = 3;
/* Lines gather meanwhile, so that a busy daemon does not wake the thread for each. */
static const double BETWEEN_PASSES_S = 0.01;

struct reading {
    char play[WORD_SIZE];
    size_t most_bytes;
    struct bytes lines;
    bool ready, abandoned;
};

/* Jobs are done in order, so a reading holds just what was written before it was asked for. */
struct job {
    struct telemetry_file file;
    struct bytes lines;
    size_t room;
    struct reading *reading; /* NULL for a write */
};

struct bounds {
    double world_bytes, total_bytes;
    double unswept_bytes;
};

struct telemetry_writer {
    const struct store *store;
    struct worker worker;
    struct monitor monitor; /* for all below, and for readings; never held during I/O */
    struct list jobs;
    uint64_t jobs_taken, jobs_done;
    size_t waiting_bytes;
    struct bounds bounds;
    struct telemetry_writer_tally tally;
    double failed_s;
    bool finishing;
};

static void reading_free(struct reading *reading)
{
    free(reading->lines.data);
    free(reading);
}

static void do_reading(struct telemetry_writer *writer, const struct job *job)
{
    struct reading *reading = job->reading;
    struct bytes lines = telemetry_files_tail(writer->store->folder, job->file.world, reading->play,
                                              reading->most_bytes);
    monitor_lock(&writer->monitor);
    reading->lines = lines;
    reading->ready = true;
    if (reading->abandoned)
        reading_free(reading);
    monitor_unlock(&writer->monitor);
}

static uint64_t count_lines(const char *lines, size_t size)
{
    uint64_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += lines[i] == '\n';
    return count;
}

static void do_writing(struct telemetry_writer *writer, const struct job *job, double world_bytes)
{
    bool made;
    int error =
        telemetry_file_append(writer->store->folder, &job->file, job->lines, &made) ? 0 : errno;
    if (made && !error)
        telemetry_files_prune(writer->store, job->file.world, world_bytes);
    uint64_t dropped = error ? count_lines(job->lines.data, job->lines.size) : 0;
    free(job->lines.data);
    monitor_lock(&writer->monitor);
    writer->waiting_bytes -= job->lines.size;
    writer->bounds.unswept_bytes += (double)job->lines.size;
    if (error) {
        writer->tally = (struct telemetry_writer_tally){writer->tally.dropped + dropped, error};
        writer->failed_s = clock_now_s();
    }
    monitor_unlock(&writer->monitor);
}

static bool sweep_is_due(const struct bounds *bounds)
{
    return bounds->unswept_bytes > bounds->total_bytes * SWEEP_SHARE;
}

/* Called with the lock held. */
static void run_pass(struct telemetry_writer *writer)
{
    struct list jobs = writer->jobs;
    struct bounds bounds = writer->bounds;
    writer->jobs = (struct list){0};
    writer->jobs_taken += jobs.count;
    if (sweep_is_due(&bounds))
        writer->bounds.unswept_bytes = 0;
    monitor_unlock(&writer->monitor);
    FOR_EACH (const struct job, job, &jobs) {
        if (job->reading)
            do_reading(writer, job);
        else
            do_writing(writer, job, bounds.world_bytes);
    }
    list_free(&jobs);
    if (sweep_is_due(&bounds))
        telemetry_files_prune(writer->store, NULL, bounds.total_bytes);
    clock_sleep(BETWEEN_PASSES_S);
    monitor_lock(&writer->monitor);
    writer->jobs_done = writer->jobs_taken;
    monitor_wake(&writer->monitor);
}

static void *work(void *context)
{
    struct telemetry_writer *writer = context;
    monitor_lock(&writer->monitor);
    for (;;) {
        if (writer->jobs.count || sweep_is_due(&writer->bounds))
            run_pass(writer);
        else if (writer->finishing)
            break;
        else
            monitor_wait(&writer->monitor);
    }
    monitor_unlock(&writer->monitor);
    return NULL;
}

struct telemetry_writer *telemetry_writer_new(const struct store *store)
{
    struct telemetry_writer *writer = alloc_zeroed(sizeof *writer);
    writer->store = store;
    monitor_open(&writer->monitor);
    writer->worker = worker_start(work, writer);
    return writer;
}

static void call_and_unlock(struct telemetry_writer *writer)
{
    monitor_unlock(&writer->monitor);
    monitor_wake(&writer->monitor);
}

void telemetry_writer_free(struct telemetry_writer *writer)
{
    monitor_lock(&writer->monitor);
    writer->finishing = true;
    call_and_unlock(writer);
    worker_join(writer->worker);
    monitor_close(&writer->monitor);
    free(writer);
}

void telemetry_writer_set_bounds(struct telemetry_writer *writer,
                                 const struct telemetry_rules *rules)
{
    monitor_lock(&writer->monitor);
    writer->bounds = (struct bounds){rules->max_world_bytes, rules->max_total_bytes,
                                     .unswept_bytes = rules->max_total_bytes};
    call_and_unlock(writer);
}

struct telemetry_writer_tally telemetry_writer_tally(struct telemetry_writer *writer)
{
    monitor_lock(&writer->monitor);
    struct telemetry_writer_tally tally = writer->tally;
    if (clock_now_s() - writer->failed_s > JUST_NOW_S)
        tally.error = 0;
    monitor_unlock(&writer->monitor);
    return tally;
}

static struct job *job_for(struct telemetry_writer *writer, const struct telemetry_file *file)
{
    struct list *jobs = &writer->jobs;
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

static void add_lines(struct job *job, const char *lines, size_t size)
{
    if (job->lines.size + size > job->room) {
        job->room = FIRST_ROOM + 2 * job->lines.size + size;
        job->lines.data = alloc_resize(job->lines.data, job->room);
    }
    memcpy(job->lines.data + job->lines.size, lines, size);
    job->lines.size += size;
}

void telemetry_writer_write(struct telemetry_writer *writer, const struct telemetry_file *file,
                            const char *lines, size_t size)
{
    monitor_lock(&writer->monitor);
    if (writer->waiting_bytes < WAITING_BYTES_MAX) {
        add_lines(job_for(writer, file), lines, size);
        writer->waiting_bytes += size;
    } else {
        writer->tally.dropped += count_lines(lines, size);
    }
    call_and_unlock(writer);
}

void telemetry_writer_flush(struct telemetry_writer *writer)
{
    monitor_lock(&writer->monitor);
    for (uint64_t wanted = writer->jobs_taken + writer->jobs.count; writer->jobs_done < wanted;)
        monitor_wait(&writer->monitor);
    monitor_unlock(&writer->monitor);
}

struct reading *telemetry_writer_read(struct telemetry_writer *writer, const struct sink *sink,
                                      size_t most_bytes)
{
    struct reading *reading = alloc_zeroed(sizeof *reading);
    TEXT_SET(reading->play, sink->play);
    reading->most_bytes = most_bytes;
    monitor_lock(&writer->monitor);
    struct job *job = list_add(&writer->jobs, sizeof *job);
    TEXT_SET(job->file.world, sink->session->id);
    job->reading = reading;
    call_and_unlock(writer);
    return reading;
}

bool telemetry_writer_collect(struct telemetry_writer *writer, struct reading *reading,
                              struct bytes *lines)
{
    monitor_lock(&writer->monitor);
    bool ready = reading->ready;
    monitor_unlock(&writer->monitor);
    if (!ready)
        return false;
    *lines = reading->lines;
    free(reading);
    return true;
}

void telemetry_writer_abandon(struct telemetry_writer *writer, struct reading *reading)
{
    monitor_lock(&writer->monitor);
    reading->abandoned = true;
    if (reading->ready)
        reading_free(reading);
    monitor_unlock(&writer->monitor);
}
