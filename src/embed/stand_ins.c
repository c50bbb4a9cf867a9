/*
 * What the engine and the library's own copy of jansson get in place of the process's services.
 * local.mk has the linker send each call of NAME to __wrap_NAME, within the library alone.
 */
#include <locale.h>

#include "embed/call.h"

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
#pragma GCC diagnostic ignored "-Wmissing-prototypes"

/* No caller ever sees a NULL, so none has to handle one. */
void *__wrap_realloc(void *memory, size_t size)
{
    void *resized = heap_resize(call_current()->heap, memory, size);
    if (!resized)
        call_stop(DIRECTOR_NO_MEMORY);
    return resized;
}

void *__wrap_malloc(size_t size)
{
    return __wrap_realloc(NULL, size);
}

void *__wrap_calloc(size_t count, size_t size)
{
    if (size && count > SIZE_MAX / size)
        call_stop(DIRECTOR_NO_MEMORY);
    return memset(__wrap_malloc(count * size), 0, count * size);
}

void __wrap_free(void *memory)
{
    heap_free(call_current()->heap, memory);
}

/* The engine aborts only when memory runs out, which here means zstd's. */
void __wrap_abort(void)
{
    call_stop(DIRECTOR_NO_MEMORY);
}

/* The real one fills a struct that all threads share. */
const struct lconv *__wrap_localeconv(void)
{
    static const struct lconv c_locale = {
        .decimal_point = ".", .thousands_sep = "", .grouping = ""};
    return &c_locale;
}

/* Failed assertions, and the calls of jansson's functions for files, which nothing here uses. */
#define NEVER_CALLED(name) \
    void __wrap_##name(void) \
    { \
        call_stop(DIRECTOR_LOST); \
    }
NEVER_CALLED(__assert_fail)
NEVER_CALLED(fclose)
NEVER_CALLED(fgetc)
NEVER_CALLED(fopen)
NEVER_CALLED(fwrite)
NEVER_CALLED(read)
NEVER_CALLED(strerror)
NEVER_CALLED(write)
NEVER_CALLED(stdin) /* as a variable, its debugging information would crash ld 2.40 */
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

/* These keep out the part of jansson that seeds its hash tables from /dev/urandom. */
const uint32_t hashtable_seed = 1;

void json_object_seed(size_t seed)
{
    (void)seed;
}
