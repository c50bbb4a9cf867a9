#include "director/space/walk_cache.h"

#include <stdlib.h>

static const double GATEWAY_M = 9;
/* A search outlives its last use by a few decisions, and by more the dearer it was to make. */
enum { KEPT_DECISIONS = 2, WALKS_PER_DECISION = 200, FIRST_SLOTS = 64 };

struct waiting {
    double length_m;
    int walk;
};

/* The patch is kept here too, so that a look-up reads no walk but the one that it finds. */
struct slot {
    int patch;
    int place; /* one more than a place in `walks`; 0 if the slot is free */
};

/* Dijkstra's search, which can be taken up again. */
struct walk_search {
    int patch;
    size_t idle_decisions;
    ARRAY_OF(struct mesh_walk) walks;
    ARRAY_OF(int) settled;         /* places in `walks`, shortest first */
    ARRAY_OF(struct waiting) heap; /* a walk that has been bettered is in it twice */
    struct slot *slots;            /* a hash table */
    size_t slot_count;             /* a power of two */
};

static struct slot *slot_of(const struct walk_search *search, int patch)
{
    for (size_t at = ((uint32_t)patch * 2654435761U) >> 8;; at++) {
        struct slot *slot = &search->slots[at & (search->slot_count - 1)];
        if (!slot->place || slot->patch == patch)
            return slot;
    }
}

static void make_slots(struct walk_search *search, size_t count)
{
    free(search->slots);
    search->slots = alloc_zeroed(count * sizeof *search->slots);
    search->slot_count = count;
    for (size_t i = 0; i < search->walks.count; i++) {
        int patch = search->walks.items[i].patch;
        *slot_of(search, patch) = (struct slot){patch, (int)i + 1};
    }
}

static void heap_push(struct walk_search *search, struct waiting item)
{
    ARRAY_NEXT(&search->heap) = item;
    struct waiting *heap = search->heap.items;
    size_t at = search->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].length_m > item.length_m; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = item;
}

static int heap_pop(struct walk_search *search)
{
    struct waiting *heap = search->heap.items;
    int top = heap[0].walk;
    size_t count = --search->heap.count;
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].length_m < heap[child].length_m;
        if (heap[child].length_m >= heap[count].length_m)
            break;
        heap[at] = heap[child];
    }
    heap[at] = heap[count];
    return top;
}

/* The walk to fill in, if this length betters the one that is known to the patch; else NULL. */
static struct mesh_walk *better_walk(struct walk_search *search, int patch, double length_m)
{
    struct slot *slot = slot_of(search, patch);
    int place = slot->place - 1;
    if (place >= 0 && search->walks.items[place].length_m <= length_m)
        return NULL;
    if (place < 0) {
        ARRAY_NEXT(&search->walks) = (struct mesh_walk){.patch = patch};
        *slot = (struct slot){patch, (int)search->walks.count};
        place = slot->place - 1;
        if (2 * search->walks.count > search->slot_count)
            make_slots(search, 4 * search->slot_count);
    }
    search->walks.items[place].length_m = length_m;
    heap_push(search, (struct waiting){length_m, place});
    return &search->walks.items[place];
}

/* `out` and `in` are where the new leg first makes for and last comes from; NULL if it is straight.
 */
static void extend(const struct mesh *mesh, const struct mesh_walk *before, struct mesh_walk *walk,
                   const struct vec *out, const struct vec *in)
{
    const struct vec *start = &mesh->patches.items[before->patch].center;
    const struct vec *end = &mesh->patches.items[walk->patch].center;
    bool is_first_leg = before->length_m == 0;
    walk->first = is_first_leg ? out : before->first ? before->first : start;
    walk->last = in || is_first_leg ? in : start;
    walk->gateway = before->length_m >= GATEWAY_M ? before->gateway : out ? out : end;
}

static bool is_barred(const struct fittings *fittings, int from, const struct path *path)
{
    const struct patch *patches = fittings->mesh->patches.items;
    return fittings_bar(fittings, from, patches[from].center, path->bend) ||
           fittings_bar(fittings, from, path->bend, patches[path->to].center);
}

/* Returns the place of the walk that it has settled, or had before. */
static int settle_next(const struct fittings *fittings, struct walk_search *search)
{
    const struct mesh *mesh = fittings->mesh;
    int place = heap_pop(search);
    struct mesh_walk before = search->walks.items[place];
    if (before.settled)
        return place;
    search->walks.items[place].settled = true;
    ARRAY_NEXT(&search->settled) = place;
    struct slice paths = mesh->patches.items[before.patch].paths;
    struct slice own = fittings_of(fittings, before.patch);
    for (int i = paths.first; i < paths.first + paths.count; i++) {
        const struct path *path = &mesh->paths.items[i];
        if (own.count && is_barred(fittings, before.patch, path))
            continue;
        struct mesh_walk *walk = better_walk(search, path->to, before.length_m + path->length_m);
        const struct vec *bend = path->bends ? &path->bend : NULL;
        if (walk)
            extend(mesh, &before, walk, bend, bend);
    }
    for (int i = own.first; i < own.first + own.count; i++) {
        const struct mesh_fitting *lift = &fittings->all.items[i];
        if (lift->to < 0 || !fittings->open[lift->link])
            continue;
        struct mesh_walk *walk = better_walk(search, lift->to, before.length_m + lift->length_m);
        if (walk)
            extend(mesh, &before, walk, &lift->from, &lift->end);
    }
    return place;
}

static bool goes_on(const struct walk_search *search, double most_m)
{
    return search->heap.count && search->heap.items[0].length_m <= most_m;
}

static struct walk_search *search_from(struct walk_cache *cache, int patch)
{
    struct walk_search **searches = (struct walk_search **)cache->searches.items;
    size_t low = 0;
    for (size_t high = cache->searches.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (searches[middle]->patch == patch) {
            searches[middle]->idle_decisions = 0;
            return searches[middle];
        }
        if (searches[middle]->patch < patch)
            low = middle + 1;
        else
            high = middle;
    }
    struct walk_search *search = alloc_zeroed(sizeof *search);
    list_insert(&cache->searches, low, search);
    search->patch = patch;
    make_slots(search, FIRST_SLOTS);
    better_walk(search, patch, 0);
    return search;
}

const struct mesh_walk *walk_cache_find(struct walk_cache *cache, int from, int to, double most_m)
{
    if (!fittings_may_join(&cache->fittings, from, to))
        return NULL;
    struct walk_search *search = search_from(cache, from);
    int place = slot_of(search, to)->place - 1;
    bool is_settled = place >= 0 && search->walks.items[place].settled;
    while (!is_settled && goes_on(search, most_m)) {
        place = settle_next(&cache->fittings, search);
        is_settled = search->walks.items[place].patch == to;
    }
    return is_settled && search->walks.items[place].length_m <= most_m ? &search->walks.items[place]
                                                                       : NULL;
}

/* Nobody walks by way of the centres of the first and the last patch. */
double walk_length_m(const struct walk_cache *cache, const struct mesh_walk *walk, int from_patch,
                     struct vec from, struct vec to)
{
    const struct patch *patches = cache->fittings.mesh->patches.items;
    double straight_m = vec_distance(from, to);
    if (!walk->first)
        return straight_m;
    return greater(straight_m, walk->length_m + vec_distance(from, *walk->first) -
                                   vec_distance(patches[from_patch].center, *walk->first) +
                                   vec_distance(to, *walk->last) -
                                   vec_distance(patches[walk->patch].center, *walk->last));
}

/* How many of the settled walks are no longer than this. */
static size_t count_within(const struct walk_search *search, double length_m)
{
    size_t low = 0;
    for (size_t high = search->settled.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (search->walks.items[search->settled.items[middle]].length_m <= length_m)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct walk_ring walk_cache_ring(struct walk_cache *cache, int from, struct span length_m)
{
    struct walk_search *search = search_from(cache, from);
    while (goes_on(search, length_m.high))
        settle_next(&cache->fittings, search);
    size_t first = length_m.low > 0 ? count_within(search, length_m.low) : 0;
    return (struct walk_ring){search, first, count_within(search, length_m.high) - first};
}

int walk_ring_patch(const struct walk_ring *ring, size_t index)
{
    return ring->search->walks.items[ring->search->settled.items[ring->first + index]].patch;
}

static void search_free(struct walk_search *search)
{
    free(search->walks.items);
    free(search->settled.items);
    free(search->heap.items);
    free(search->slots);
    free(search);
}

void walk_cache_age(struct walk_cache *cache)
{
    size_t kept = 0;
    FOR_EACH (struct walk_search, search, &cache->searches) {
        if (++search->idle_decisions > KEPT_DECISIONS + search->walks.count / WALKS_PER_DECISION)
            search_free(search);
        else
            cache->searches.items[kept++] = search;
    }
    cache->searches.count = kept;
}

void walk_cache_forget(struct walk_cache *cache)
{
    FOR_EACH (struct walk_search, search, &cache->searches)
        search_free(search);
    list_release(&cache->searches);
}

void walk_cache_build(struct walk_cache *cache, const struct map *map)
{
    fittings_build(&cache->fittings, map);
}

void walk_cache_free(struct walk_cache *cache)
{
    walk_cache_forget(cache);
    fittings_free(&cache->fittings);
}
