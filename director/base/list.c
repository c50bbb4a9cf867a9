#include "director/base/list.h"

#include <stdlib.h>
#include <string.h>

#include "director/base/text.h"

static size_t grown(size_t capacity)
{
    return capacity ? capacity * 2 : 4;
}

void list_push(struct list *list, void *item)
{
    if (list->count == list->capacity) {
        list->capacity = grown(list->capacity);
        list->items = alloc_resize(list->items, list->capacity * sizeof(void *));
    }
    list->items[list->count++] = item;
}

void list_insert(struct list *list, size_t index, void *item)
{
    list_push(list, item);
    memmove(list->items + index + 1, list->items + index,
            (list->count - 1 - index) * sizeof(void *));
    list->items[index] = item;
}

void list_push_in(struct arena *arena, struct list *list, void *item)
{
    if (list->count == list->capacity) {
        list->capacity = grown(list->capacity);
        void **items = arena_take(arena, list->capacity * sizeof(void *));
        if (list->count)
            memcpy(items, list->items, list->count * sizeof(void *));
        list->items = items;
    }
    list->items[list->count++] = item;
}

void *list_add(struct list *list, size_t item_size)
{
    void *item = alloc_zeroed(item_size);
    list_push(list, item);
    return item;
}

void *list_add_bounded(struct list *list, size_t item_size, size_t most)
{
    while (list->count > 0 && list->count >= most)
        free(list_take(list, 0));
    return list_add(list, item_size);
}

void *list_take(struct list *list, size_t index)
{
    void *item = list->items[index];
    list->count--;
    memmove(list->items + index, list->items + index + 1, (list->count - index) * sizeof(void *));
    return item;
}

void *list_remove(struct list *list, const void *item)
{
    size_t index = 0;
    while (list->items[index] != item)
        index++;
    return list_take(list, index);
}

bool list_has(const struct list *list, const void *item)
{
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i] == item)
            return true;
    return false;
}

void list_release(struct list *list)
{
    free(list->items);
    *list = (struct list){0};
}

void list_free(struct list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->items[i]);
    list_release(list);
}

/* As strcmp. Ids are a few bytes long, so on the hot path a call costs more than the loop. */
static int compare_keys(const char *a, const char *b)
{
    while (*a && *a == *b)
        a++, b++;
    return (unsigned char)*a - (unsigned char)*b;
}

/* Finds the key, or else leaves in `place` where it belongs. */
static void *search(const struct list *table, const char *key, size_t *place)
{
    size_t low = 0;
    size_t high = table->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = compare_keys(table->items[middle], key);
        if (order == 0) {
            *place = middle;
            return table->items[middle];
        }
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *place = low;
    return NULL;
}

void *table_find(const struct list *table, const char *key)
{
    size_t place;
    return search(table, key, &place);
}

void *table_take(struct list *table, const char *key)
{
    size_t place = 0;
    search(table, key, &place);
    return list_take(table, place);
}

void *table_ensure(struct list *table, const char *key, size_t key_size, size_t item_size)
{
    char cut[PATH_SIZE];
    if (strlen(key) >= key_size) {
        text_copy(cut, key_size < sizeof cut ? key_size : sizeof cut, key);
        key = cut;
    }
    size_t place = 0;
    void *item = search(table, key, &place);
    if (item)
        return item;

    item = alloc_zeroed(item_size);
    text_copy(item, key_size, key);
    list_insert(table, place, item);
    return item;
}
