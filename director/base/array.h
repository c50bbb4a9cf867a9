/* Growing arrays of plain values, for bulk data where a list's pointer for each would be slow. */
#ifndef DIRECTOR_BASE_ARRAY_H
#define DIRECTOR_BASE_ARRAY_H

#include "director/base/alloc.h"

/* A zeroed array is empty. Its owner frees `items`, which may move when the array grows. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type takes none */
#define ARRAY_OF(type) \
    struct { \
        type *items; \
        size_t count, capacity; \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

static inline void *array_room(void *items, size_t count, size_t *capacity, size_t item_size)
{
    if (count < *capacity)
        return items;
    *capacity = count ? 2 * count : 16;
    return alloc_resize(items, *capacity * item_size);
}

/* A new last item, to be assigned to. The value must not be read from the same array. */
#define ARRAY_NEXT(array) \
    (*((array)->items = \
           array_room((array)->items, (array)->count, &(array)->capacity, sizeof *(array)->items), \
       &(array)->items[(array)->count++]))

#endif
