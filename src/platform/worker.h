/* Threads beside the event loop, which wait for the disk or do a long task. */
#ifndef PLATFORM_WORKER_H
#define PLATFORM_WORKER_H

#include <pthread.h>

struct worker {
    pthread_t thread;
};

/* The thread gets no signals. */
struct worker worker_start(void *(*work)(void *context), void *context);
void worker_join(struct worker worker);

/* A lock on what threads share, with a way to wait for that to change. */
struct monitor {
    pthread_mutex_t mutex;
    pthread_cond_t changed;
};

/* For a static one. */
#define MONITOR_OPEN \
    { \
        PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER \
    }

void monitor_open(struct monitor *monitor);
void monitor_close(struct monitor *monitor);
void monitor_lock(struct monitor *monitor);
void monitor_unlock(struct monitor *monitor);
/* Gives up the lock until the next monitor_wake, or perhaps not so long. */
void monitor_wait(struct monitor *monitor);
void monitor_wake(struct monitor *monitor);

#endif
