/* The one container: a growing array of pointers, whose items never move. */
#ifndef DIRECTOR_BASE_LIST_H
#define DIRECTOR_BASE_LIST_H

#include <stdbool.h>
#include <stddef.h>

#include "director/base/alloc.h"

struct list {
    void **items;
    size_t count;
    size_t capacity;
};

/* Declares `item` for each member; break and continue work, and the list may grow meanwhile. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name take none */
#define FOR_EACH(type, item, list) \
    for (size_t item##_index = 0, item##_more = 1; item##_more && item##_index < (list)->count; \
         item##_index++) \
        for (type *item = (item##_more = 0, (list)->items[item##_index]); !item##_more; \
             item##_more = 1)
/* NOLINTEND(bugprone-macro-parentheses) */

void list_push(struct list *list, void *item);
void list_insert(struct list *list, size_t index, void *item);
/* For a list that lives wholly in an arena, and is never freed on its own. */
void list_push_in(struct arena *arena, struct list *list, void *item);
/* Appends a zeroed item that the list owns. */
void *list_add(struct list *list, size_t item_size);
/* As list_add, but first frees the oldest items so that at most `most` are kept. */
void *list_add_bounded(struct list *list, size_t item_size, size_t most);
/* Removes an item, keeps the order of the rest, and hands it to the caller. */
void *list_take(struct list *list, size_t index);
/* The same for an item that the list is known to hold. */
void *list_remove(struct list *list, const void *item);
bool list_has(const struct list *list, const void *item);
/* Frees the array alone. */
void list_release(struct list *list);
/* Frees the array and each item. */
void list_free(struct list *list);

/*
 * A table is a list of owned items that begin with a char array, their key, in key order.
 * Walking one never depends on the order in which a game listed things.
 */
void *table_find(const struct list *table, const char *key);
/* Removes the item of a key that the table is known to hold, and hands it to the caller. */
void *table_take(struct list *table, const char *key);
/* Finds the item, or adds a zeroed one. The key is cut to `key_size`. */
void *table_ensure(struct list *table, const char *key, size_t key_size, size_t item_size);
#define TABLE_ENSURE(table, type, key_member, key) \
    ((type *)table_ensure(table, key, sizeof(((type *)0)->key_member), sizeof(type)))

#endif
