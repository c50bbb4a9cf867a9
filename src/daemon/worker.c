#include "daemon/worker.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "director/alloc.h"

enum { NICER_BY = 10 };

struct errand {
    void *(*work)(void *context);
    void *context;
};

static void *begin(void *handed)
{
    struct errand errand = *(struct errand *)handed;
    free(handed);
#ifdef __linux__
    /* Here that is this thread's alone. */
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
