/* Allocation. Input sizes are bounded where they are read, so running out of memory aborts. */
#ifndef DIRECTOR_BASE_ALLOC_H
#define DIRECTOR_BASE_ALLOC_H

#include <stddef.h>

#include "director/base/format.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

void *alloc_zeroed(size_t size);
void *alloc_resize(void *memory, size_t size);
char *alloc_text(const char *text);

/* Memory that is freed all at once. A zeroed arena is empty. */
struct arena {
    struct arena_block *newest;
    size_t block_bytes; /* what a rewind keeps; 0 for a small default */
};

/* Zeroed memory that lives until the arena is rewound or freed. */
void *arena_take(struct arena *arena, size_t size);
char *arena_text(struct arena *arena, const char *text);
char *arena_format(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);
/* Empties the arena, but keeps one small block for its next use. */
void arena_rewind(struct arena *arena);
void arena_free(struct arena *arena);

#endif
