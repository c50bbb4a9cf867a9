/* Work that would stall the event loop, done on a few threads beside it. */
#ifndef DAEMON_HOST_JOBS_H
#define DAEMON_HOST_JOBS_H

#include <event2/event.h>

#include "director/base/list.h"
#include "platform/worker.h"

/* The first member of a struct that holds all that the work needs. Set the two functions. */
struct job {
    void (*work)(struct job *job); /* on another thread */
    /* On the loop, which may free the job. If the daemon is stopping, the work may not be done. */
    void (*finish)(struct job *job, bool is_stopping);
    struct jobs *jobs;
    struct worker worker;
};

struct jobs {
    struct list running, queued;
    size_t most;             /* that run at once */
    evutil_socket_t ends[2]; /* a thread sends its job through these when it is done */
    struct event *job_done;
};

void jobs_start(struct jobs *jobs, struct event_base *base, size_t most);
void jobs_add(struct jobs *jobs, struct job *job);
/* Stalls the loop for at most this long, and finishes a job if one is done by then. */
void jobs_wait(struct jobs *jobs, int most_ms);
/* Waits for the work that has begun, and finishes every job. */
void jobs_stop(struct jobs *jobs);

#endif
