#include "platform/worker.h"

#include <stdatomic.h>

#include "platform/system.h"

enum { HELPERS_MAX = 7 };

void worker_join(struct worker worker)
{
    pthread_join(worker.thread, NULL);
}

void monitor_open(struct monitor *monitor)
{
    pthread_mutex_init(&monitor->mutex, NULL);
    pthread_cond_init(&monitor->changed, NULL);
}

void monitor_close(struct monitor *monitor)
{
    pthread_cond_destroy(&monitor->changed);
    pthread_mutex_destroy(&monitor->mutex);
}

void monitor_lock(struct monitor *monitor)
{
    pthread_mutex_lock(&monitor->mutex);
}

void monitor_unlock(struct monitor *monitor)
{
    pthread_mutex_unlock(&monitor->mutex);
}

void monitor_wait(struct monitor *monitor)
{
    pthread_cond_wait(&monitor->changed, &monitor->mutex);
}

void monitor_wake(struct monitor *monitor)
{
    pthread_cond_broadcast(&monitor->changed);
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
    struct worker helpers[HELPERS_MAX];
    size_t cores = system_cores();
    size_t started = 0;
    while (started < HELPERS_MAX && started + 1 < count && started + 1 < cores)
        helpers[started++] = worker_start(take_part, &task);
    take_part(&task);
    while (started > 0)
        worker_join(helpers[--started]);
}
