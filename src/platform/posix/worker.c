#include "platform/worker.h"

#include <signal.h>
#include <stdlib.h>

struct worker worker_start(void *(*work)(void *context), void *context)
{
    struct worker worker;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    if (pthread_create(&worker.thread, NULL, work, context) != 0)
        abort();
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return worker;
}
