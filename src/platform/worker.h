/* Threads beside the event loop, which wait for the disk or share a long task. */
#ifndef PLATFORM_WORKER_H
#define PLATFORM_WORKER_H

#include <pthread.h>

/* The thread gets no signals. */
pthread_t worker_start(void *(*work)(void *context), void *context);
/* Calls `work` for each index below `count`, on several cores, and waits until all are done. */
void workers_share(size_t count, void (*work)(size_t index, void *context), void *context);

#endif
