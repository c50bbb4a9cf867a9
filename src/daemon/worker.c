#include "daemon/worker.h"

#include <sched.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "director/alloc.h"

enum { NICER_BY = 10, HELPERS_MAX = 7 };

struct errand {
    void *(*work)(void *context);
    void *context;
};

static void *begin(void *handed)
{
    struct errand errand = *(struct errand *)handed;
    free(handed);
#ifdef __linux__
    /* Here these are this thread's alone. As a batch, it does not cut in when it wakes. */
    sched_setscheduler(0, SCHED_BATCH, &(struct sched_param){0});
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICER_BY);
#endif
    return errand.work(errand.context);
}

pthread_t worker_start(void *(*work)(void *context), void *context)
{
    struct errand *errand = alloc_zeroed(sizeof *errand);
    *errand = (struct errand){work, context};
    pthread_t thread;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&thread, NULL, begin, errand) != 0)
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
