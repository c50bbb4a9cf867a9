#include "director/base/index.h"

#include <stdlib.h>

#include "director/base/rng.h"
#include "director/base/text.h"

enum { FIRST_CHAINS = 16 };

/* The links of one key, in the order of their ranks. */
struct index_chain {
    uint64_t key;
    uint32_t first, last;
};

/* The key's chain, or else the empty slot where it belongs. */
static struct index_chain *chain_of(const struct index *index, uint64_t key)
{
    for (uint64_t slot = rng_next(&(struct rng){key});; slot++) {
        struct index_chain *chain = &index->chains[slot & (index->chain_count - 1)];
        if (!chain->first || chain->key == key)
            return chain;
    }
}

static void grow_chains(struct index *index)
{
    struct index_chain *old = index->chains;
    size_t old_count = index->chain_count;
    size_t count = old_count ? 2 * old_count : FIRST_CHAINS;
    index->chains = alloc_zeroed(count * sizeof *index->chains);
    index->chain_count = count;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].first)
            *chain_of(index, old[i].key) = old[i];
    free(old);
}

static struct index_link *link_at(const struct index *index, uint32_t link)
{
    return &index->links.items[link - 1];
}

uint32_t index_add(struct index *index, void *item)
{
    list_push(&index->items, item);
    return (uint32_t)index->items.count;
}

void index_file(struct index *index, uint32_t rank, uint64_t key)
{
    if (2 * index->key_count >= index->chain_count)
        grow_chains(index);
    struct index_chain *chain = chain_of(index, key);
    uint32_t before = chain->last && link_at(index, chain->last)->rank <= rank ? chain->last : 0;
    uint32_t after = before ? 0 : chain->first;
    for (; after && link_at(index, after)->rank <= rank; after = link_at(index, after)->next)
        before = after;
    if (before && link_at(index, before)->rank == rank)
        return;

    ARRAY_NEXT(&index->links) = (struct index_link){rank, after};
    uint32_t link = (uint32_t)index->links.count;
    index->key_count += !chain->first;
    chain->key = key;
    *(before ? &link_at(index, before)->next : &chain->first) = link;
    if (!after)
        chain->last = link;
}

void index_file_name(struct index *index, uint32_t rank, const char *name)
{
    if (name[0])
        index_file(index, rank, text_hash(name));
}

void index_drop(struct index *index, uint32_t rank)
{
    index->items.items[rank - 1] = NULL;
}

void index_clear(struct index *index)
{
    if (index->key_count)
        memset(index->chains, 0, index->chain_count * sizeof *index->chains);
    index->items.count = index->links.count = index->key_count = 0;
}

void index_free(struct index *index)
{
    list_release(&index->items);
    free(index->links.items);
    free(index->chains);
    *index = (struct index){0};
}

void lookup_add_key(struct lookup *lookup, uint64_t key)
{
    const struct index *index = lookup->index;
    uint32_t first = index && index->key_count ? chain_of(index, key)->first : 0;
    if (first && lookup->chain_count == LOOKUP_CHAINS_MAX)
        lookup->index = NULL;
    else if (first)
        lookup->chains[lookup->chain_count++] = first;
}

void lookup_add_name(struct lookup *lookup, const char *name)
{
    if (lookup->index)
        lookup_add_key(lookup, text_hash(name));
}

/* Takes the least rank off the front of each chain that has it. */
static uint32_t take_least_rank(struct lookup *lookup)
{
    uint32_t least = UINT32_MAX;
    for (int i = 0; i < lookup->chain_count; i++) {
        uint32_t rank = link_at(lookup->index, lookup->chains[i])->rank;
        least = rank < least ? rank : least;
    }
    for (int i = lookup->chain_count; i-- > 0;) {
        const struct index_link *link = link_at(lookup->index, lookup->chains[i]);
        if (link->rank == least)
            lookup->chains[i] = link->next ? link->next : lookup->chains[--lookup->chain_count];
    }
    return least;
}

void *lookup_next_filed(struct lookup *lookup)
{
    while (lookup->chain_count) {
        void *item = lookup->index->items.items[take_least_rank(lookup) - 1];
        if (item && (!lookup->keeps || lookup->keeps(item)))
            return item;
    }
    return NULL;
}

struct list lookup_list(struct lookup lookup, struct arena *arena)
{
    struct list items = {0};
    FOR_EACH_FOUND (void, item, lookup)
        list_push_in(arena, &items, item);
    return items;
}

void index_add_name(struct index *names, const char *name)
{
    index_file_name(names, index_add(names, (void *)name), name);
}

bool index_has_name(const struct index *names, const char *name)
{
    struct lookup lookup = lookup_in(&names->items, names);
    lookup_add_name(&lookup, name);
    FOR_EACH_FOUND (const char, known, lookup)
        if (text_equal(known, name))
            return true;
    return false;
}
