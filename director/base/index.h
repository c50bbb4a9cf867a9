/*
 * Finds the items of a long list by keys, without a walk through all of it. A lookup gives its
 * items in the order in which they were added, and may give others too. So a loop keeps its own
 * test, and comes to the same result whether it goes through a lookup or through the whole list.
 */
#ifndef DIRECTOR_BASE_INDEX_H
#define DIRECTOR_BASE_INDEX_H

#include <stdbool.h>
#include <stdint.h>

#include "director/base/array.h"
#include "director/base/list.h"

/* A walk through a list of no more than this is as quick as an index of it. */
enum { INDEX_FEW = 8, LOOKUP_CHAINS_MAX = 24 };

/* One item under one key. Ranks and links count from 1, and 0 is none. */
struct index_link {
    uint32_t rank, next;
};

/* A zeroed index is empty. It does not own its items. */
struct index {
    struct list items; /* by rank; NULL for one that was dropped */
    ARRAY_OF(struct index_link) links;
    struct index_chain *chains; /* a hash table by key */
    size_t chain_count, key_count;
};

/* Returns the item's rank, by which it is filed and dropped. */
uint32_t index_add(struct index *index, void *item);
/* An item may be filed under any number of keys, at any time. */
void index_file(struct index *index, uint32_t rank, uint64_t key);
/* An empty name is no key. */
void index_file_name(struct index *index, uint32_t rank, const char *name);
void index_drop(struct index *index, uint32_t rank);
/* Keeps the memory for the next use. */
void index_clear(struct index *index);
void index_free(struct index *index);

static inline bool index_is_empty(const struct index *index)
{
    return index->items.count == 0;
}

struct lookup {
    const struct list *all;          /* what it goes through if it has no index */
    const struct index *index;       /* is dropped if the lookup grows too wide for it to help */
    bool (*keeps)(const void *item); /* which of the index's items belong to `all`; NULL for each */
    size_t at;
    int chain_count;
    uint32_t chains[LOOKUP_CHAINS_MAX]; /* the next link of each key */
};

/* With an index, it finds nothing until it is given keys. With NULL, it finds all of the list. */
static inline struct lookup lookup_in(const struct list *all, const struct index *index)
{
    return (struct lookup){.all = all, .index = index};
}

void lookup_add_key(struct lookup *lookup, uint64_t key);
void lookup_add_name(struct lookup *lookup, const char *name);
void *lookup_next_filed(struct lookup *lookup);

/* NULL after the last. */
static inline void *lookup_next(struct lookup *lookup)
{
    if (lookup->index)
        return lookup_next_filed(lookup);
    return lookup->at < lookup->all->count ? lookup->all->items[lookup->at++] : NULL;
}

/* An index whose items are names serves as a set of them. It does not copy a name. */
void index_add_name(struct index *names, const char *name);
bool index_has_name(const struct index *names, const char *name);

/* A copy of what it finds, for a loop that takes items out of their list. */
struct list lookup_list(struct lookup lookup, struct arena *arena);

/* As FOR_EACH, for what a lookup finds. */
/* NOLINTBEGIN(bugprone-macro-parentheses): a type and a declared name take none */
#define FOR_EACH_FOUND(type, item, found) \
    for (struct lookup item##_lookup = (found); item##_lookup.all; item##_lookup.all = NULL) \
        for (type * item; (item = lookup_next(&item##_lookup));)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
