#include "daemon/recycler.h"

#include <event2/event.h>
#include <jansson.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdlib.h>

/* glibc's blocks hold 8 bytes more than a multiple of 16. */
enum { STEP_BYTES = 16, SPARE_BYTES = 8 };
/* Beyond the small sizes, only the powers of two that libevent's buffers have are kept. */
enum { SMALL_STEPS = 16, STEPS_MAX = 2048, SMALL_KEPT = 512, LARGE_KEPT = 4 };

struct block {
    struct block *next;
};

struct shelf {
    struct block *top;
    size_t count;
};

static struct shelf shelves[STEPS_MAX + 1];
static _Thread_local bool recycles;

static size_t most_kept(size_t steps)
{
    if (!recycles || steps > STEPS_MAX)
        return 0;
    if (steps <= SMALL_STEPS)
        return SMALL_KEPT;
    return steps & (steps - 1) ? 0 : LARGE_KEPT;
}

static void *take(size_t size)
{
    size_t steps = size / STEP_BYTES + (size % STEP_BYTES > SPARE_BYTES);
    steps += !steps;
    if (!most_kept(steps) || !shelves[steps].top)
        return malloc(size);
    struct block *block = shelves[steps].top;
    shelves[steps] = (struct shelf){block->next, shelves[steps].count - 1};
    return block;
}

static void give_back(void *memory)
{
    size_t steps = memory ? (malloc_usable_size(memory) - SPARE_BYTES) / STEP_BYTES : 0;
    if (!steps || !most_kept(steps) || shelves[steps].count >= most_kept(steps)) {
        free(memory);
        return;
    }
    struct block *block = memory;
    block->next = shelves[steps].top;
    shelves[steps] = (struct shelf){block, shelves[steps].count + 1};
}

void recycler_start(void)
{
    /* Any other malloc is left to itself, so that valgrind and ASan see every free. */
    void *probe = malloc(1);
    recycles = probe && malloc_usable_size(probe) == STEP_BYTES + SPARE_BYTES;
    free(probe);
    if (!recycles)
        return;
    json_set_alloc_funcs(take, give_back);
    event_set_mem_functions(take, realloc, give_back);
}
