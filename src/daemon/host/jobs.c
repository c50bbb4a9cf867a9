#include "daemon/host/jobs.h"

#include <stdlib.h>

#include "platform/net.h"

static void *run(void *job)
{
    struct job *own = job;
    own->work(own);
    if (net_send(own->jobs->ends[1], &job, sizeof job) != sizeof job)
        abort();
    return NULL;
}

static void run_queued(struct jobs *jobs)
{
    while (jobs->queued.count && jobs->running.count < jobs->most) {
        struct job *job = list_take(&jobs->queued, 0);
        list_push(&jobs->running, job);
        job->worker = worker_start(run, job);
    }
}

static void on_job_done(evutil_socket_t socket, short what, void *context)
{
    (void)what;
    struct jobs *jobs = context;
    void *done;
    if (net_receive(socket, &done, sizeof done) != sizeof done)
        return;
    struct job *job = list_remove(&jobs->running, done);
    worker_join(job->worker);
    run_queued(jobs);
    job->finish(job, false);
}

void jobs_start(struct jobs *jobs, struct event_base *base, size_t most)
{
    *jobs = (struct jobs){.most = most};
    if (!net_pair(jobs->ends))
        abort();
    jobs->job_done = event_new(base, jobs->ends[0], EV_READ | EV_PERSIST, on_job_done, jobs);
    event_add(jobs->job_done, NULL);
}

void jobs_add(struct jobs *jobs, struct job *job)
{
    job->jobs = jobs;
    list_push(&jobs->queued, job);
    run_queued(jobs);
}

void jobs_wait(struct jobs *jobs, int most_ms)
{
    net_wait_to_read(jobs->ends[0], most_ms);
    on_job_done(jobs->ends[0], EV_READ, jobs);
}

void jobs_stop(struct jobs *jobs)
{
    FOR_EACH (struct job, job, &jobs->running) {
        worker_join(job->worker);
        job->finish(job, true);
    }
    FOR_EACH (struct job, job, &jobs->queued)
        job->finish(job, true);
    list_release(&jobs->running);
    list_release(&jobs->queued);
    event_free(jobs->job_done);
    evutil_closesocket(jobs->ends[0]);
    evutil_closesocket(jobs->ends[1]);
}
