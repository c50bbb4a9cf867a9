#include "platform/aborts.h"

#include <errno.h>
#include <event2/event.h>
#include <jansson.h>
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "director/base/alloc.h"

static void (*listener)(void);

static void on_signal(int number)
{
    static const char line[] = "directord: out of memory\n";
    /* NOLINTNEXTLINE(bugprone-signal-handler, cert-sig30-c): POSIX lets a handler read errno */
    bool is_out_of_memory = errno == ENOMEM;
    listener();
    if (is_out_of_memory)
        (void)!write(STDERR_FILENO, line, sizeof line - 1);
    /* Without this, a SIGABRT from another process would be survived. */
    signal(number, SIG_DFL);
    raise(number);
}

static void *allocate(size_t size)
{
    return alloc_resize(NULL, size);
}

void aborts_watch(void (*on_abort)(void))
{
    listener = on_abort;
    signal(SIGABRT, on_signal);
    /* A failed allocation would pass for a damaged file, or leave a key out of a checkpoint. */
    json_set_alloc_funcs(allocate, free);
    event_set_mem_functions(allocate, alloc_resize, free);
}
