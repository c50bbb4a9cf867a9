#include "platform/worker.h"

#include <stdlib.h>

struct worker worker_start(void *(*work)(void *context), void *context)
{
    struct worker worker;
    if (pthread_create(&worker.thread, NULL, work, context) != 0)
        abort();
    return worker;
}
