#include "platform/worker.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

enum { HELPERS_MAX = 7 };

pthread_t worker_start(void *(*work)(void *context), void *context)
{
    pthread_t thread;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, work, context) != 0)
        abort();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return thread;
}

struct task {
    atomic_size_t next;
    size_t count;
    void (*work)(size_t index, void *context);
    void *context;
};

static void *take_part(void *context)
{
    struct task *task = context;
    for (size_t index = task->next++; index < task->count; index = task->next++)
        task->work(index, task->context);
    return NULL;
}

void workers_share(size_t count, void (*work)(size_t index, void *context), void *context)
{
    struct task task = {.count = count, .work = work, .context = context};
    pthread_t helpers[HELPERS_MAX];
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    size_t started = 0;
    while (started < HELPERS_MAX && started + 1 < count && (long)started + 1 < cores)
        helpers[started++] = worker_start(take_part, &task);
    take_part(&task);
    while (started > 0)
        pthread_join(helpers[--started], NULL);
}
