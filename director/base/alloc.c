#include "director/base/alloc.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16384 };

struct arena_block {
    struct arena_block *older;
    size_t used;
    size_t size;
    alignas(max_align_t) unsigned char bytes[];
};

void *alloc_zeroed(size_t size)
{
    void *memory = calloc(1, size ? size : 1);
    if (!memory)
        abort();
    return memory;
}

void *alloc_resize(void *memory, size_t size)
{
    void *resized = realloc(memory, size ? size : 1);
    if (!resized)
        abort();
    return resized;
}

char *alloc_text(const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(alloc_resize(NULL, size), text, size);
}

static size_t block_bytes(const struct arena *arena)
{
    return arena->block_bytes ? arena->block_bytes : BLOCK_BYTES;
}

void *arena_take(struct arena *arena, size_t size)
{
    size = (size + alignof(max_align_t) - 1) & ~(alignof(max_align_t) - 1);
    struct arena_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        size_t bytes = size > block_bytes(arena) ? size : block_bytes(arena);
        block = alloc_resize(NULL, sizeof *block + bytes);
        *block = (struct arena_block){.older = arena->newest, .size = bytes};
        arena->newest = block;
    }
    void *memory = block->bytes + block->used;
    block->used += size;
    return memset(memory, 0, size);
}

char *arena_text(struct arena *arena, const char *text)
{
    size_t size = strlen(text) + 1;
    return memcpy(arena_take(arena, size), text, size);
}

char *arena_format(struct arena *arena, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    if (length < (int)sizeof line)
        return arena_text(arena, length < 0 ? "" : line);

    char *text = arena_take(arena, (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
    return text;
}

static void drop_newest(struct arena *arena)
{
    struct arena_block *block = arena->newest;
    arena->newest = block->older;
    free(block);
}

void arena_rewind(struct arena *arena)
{
    while (arena->newest && (arena->newest->older || arena->newest->size > block_bytes(arena)))
        drop_newest(arena);
    if (arena->newest)
        arena->newest->used = 0;
}

void arena_free(struct arena *arena)
{
    while (arena->newest)
        drop_newest(arena);
}
