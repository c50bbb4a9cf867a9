#include "embed/heap.h"

/* The C library's own, which the linker keeps from the rest of the library; see stand_ins.c. */
/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */
void *__real_realloc(void *memory, size_t size);
void __real_free(void *memory);
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

void *allocator_resize(struct allocator allocator, void *memory, size_t size)
{
    if (allocator.resize)
        return allocator.resize(allocator.context, memory, size);
    if (size)
        return __real_realloc(memory, size);
    __real_free(memory);
    return NULL;
}

void *heap_resize(struct heap *heap, void *memory, size_t size)
{
    struct heap_block *block = memory ? (struct heap_block *)memory - 1 : NULL;
    if (size > SIZE_MAX - sizeof *block)
        return NULL;
    block = allocator_resize(heap->allocator, block, sizeof *block + size);
    if (!block)
        return NULL;
    if (!memory)
        *block = (struct heap_block){heap->newest, &heap->newest};
    *block->place = block;
    if (block->next)
        block->next->place = &block->next;
    return block + 1;
}

void heap_free(struct heap *heap, void *memory)
{
    if (!memory)
        return;
    struct heap_block *block = (struct heap_block *)memory - 1;
    *block->place = block->next;
    if (block->next)
        block->next->place = block->place;
    allocator_resize(heap->allocator, block, 0);
}

void heap_clear(struct heap *heap)
{
    while (heap->newest) {
        struct heap_block *block = heap->newest;
        heap->newest = block->next;
        allocator_resize(heap->allocator, block, 0);
    }
}
