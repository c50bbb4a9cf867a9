/*
 * One call from the host into the engine. While it runs, the engine's memory comes from the call's
 * heap, its files from the call's list, and numbers are read and written as in the C locale.
 */
#ifndef EMBED_CALL_H
#define EMBED_CALL_H

#include <setjmp.h>

#include "embed/heap.h"
#include "json/fault.h"
#include "meshes/pool_lock.h"

struct call {
    struct heap *heap;
    struct mesh_pool *pool;
    const director_file *files;
    size_t file_count;
    director_status stopped_with;
    jmp_buf escape;
};

/* It refuses its input by setting the fault. */
typedef void call_work(void *arguments, struct fault *fault);

/* If `stopped_with` is set afterwards, all that the work was changing is left half done. */
director_status call_run(struct call *call, call_work *work, void *arguments,
                         director_error *error);

/* The call that this thread is in. */
struct call *call_current(void);
/* Leaves the work at once, with DIRECTOR_NO_MEMORY, or with DIRECTOR_LOST for a fault of its own.
 */
_Noreturn void call_stop(director_status status);

/* These return the status. The error may be NULL. */
director_status error_set(director_error *error, director_status status, const char *code,
                          const char *path, const char *message);
director_status error_no_memory(director_error *error);
/* For a mistake in the host's code: "`name` must `demand`". */
director_status error_bad_argument(director_error *error, const char *name, const char *demand);

#endif
