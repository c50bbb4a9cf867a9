/* Threads that wait for the disk, so that the event loop need not. */
#ifndef DAEMON_WORKER_H
#define DAEMON_WORKER_H

#include <pthread.h>

/* The thread gets no signals, and on a shared core, frames go before it. */
pthread_t worker_start(void *(*work)(void *context), void *context);

#endif
