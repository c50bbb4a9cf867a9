/* Memory that knows all of its blocks, so that they can be freed whatever state their user is in.
 */
#ifndef EMBED_HEAP_H
#define EMBED_HEAP_H

#include <stdalign.h>

#include "embed/director.h"

struct allocator {
    director_allocator *resize; /* NULL for the C library's */
    void *context;
};

struct heap_block {
    alignas(max_align_t) struct heap_block *next;
    struct heap_block **place; /* of the pointer that leads to this block */
};

/* Zero it, and set `allocator`. It must not move once it holds a block. */
struct heap {
    struct allocator allocator;
    struct heap_block *newest;
};

/* A block that no heap knows of. */
void *allocator_resize(struct allocator allocator, void *memory, size_t size);

/* As realloc and free. The block may be of another heap with the same allocator, and stays there.
 */
void *heap_resize(struct heap *heap, void *memory, size_t size);
void heap_free(struct heap *heap, void *memory);
void heap_clear(struct heap *heap);

#endif
