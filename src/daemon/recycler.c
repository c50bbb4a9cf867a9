#include "daemon/recycler.h"

#include <event2/event.h>
#include <jansson.h>
#include <malloc.h>
#include <stdbool.h>
#include <stdlib.h>

/* glibc's blocks hold 8 bytes more than a multiple of 16. */
enum { STEP_BYTES = 16, SPARE_BYTES = 8 };
/* Beyond the small sizes, only the powers of two that libevent's buffers have are kept. */
enum { SMALL_STEPS = 16, STEPS_MAX = 2048 };
enum { KEPT_MIN = 4, SHELF_BYTES = 16384, SHELF_BYTES_PER_WORLD = 1024 };

struct block {
    struct block *next;
};

struct shelf {
    struct block *top;
    size_t count;
};

static struct shelf shelves[STEPS_MAX + 1];
static size_t shelf_bytes = SHELF_BYTES;
static _Thread_local bool recycles;

static bool is_kept(size_t steps)
{
    return recycles && steps <= STEPS_MAX && (steps <= SMALL_STEPS || !(steps & (steps - 1)));
}

static bool is_full(size_t steps)
{
    size_t count = shelves[steps].count;
    return count >= KEPT_MIN && count * steps * STEP_BYTES >= shelf_bytes;
}

static void *take(size_t size)
{
    size_t steps = size / STEP_BYTES + (size % STEP_BYTES > SPARE_BYTES);
    steps += !steps;
    if (!is_kept(steps) || !shelves[steps].top)
        return malloc(size);
    struct block *block = shelves[steps].top;
    shelves[steps] = (struct shelf){block->next, shelves[steps].count - 1};
    return block;
}

static void give_back(void *memory)
{
    size_t steps = memory ? (malloc_usable_size(memory) - SPARE_BYTES) / STEP_BYTES : 0;
    if (!steps || !is_kept(steps) || is_full(steps)) {
        free(memory);
        return;
    }
    struct block *block = memory;
    block->next = shelves[steps].top;
    shelves[steps] = (struct shelf){block, shelves[steps].count + 1};
}

void recycler_expect(size_t worlds)
{
    shelf_bytes = SHELF_BYTES + worlds * SHELF_BYTES_PER_WORLD;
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
