#include "storage/prune.h"

#include <stdlib.h>
#include <sys/stat.h>

#include "storage/recover.h"

struct candidate {
    const char *id;
    int64_t number;
    bool is_newest;
    double bytes, written_s;
};

static void gather(const struct store *store, const char *id, struct list *candidates)
{
    struct list segments = {0};
    store_list_segments(store, id, &segments);
    FOR_EACH (const struct segment, segment, &segments) {
        char path[STORE_PATH_SIZE];
        struct stat status;
        store_path(store, id, segment->name, path);
        if (stat(path, &status) != 0)
            continue;
        struct candidate *candidate = list_add(candidates, sizeof *candidate);
        *candidate = (struct candidate){id, segment->number, segment_index + 1 == segments.count,
                                        (double)status.st_size, (double)status.st_mtime};
    }
    list_free(&segments);
}

static int by_age(const void *left, const void *right)
{
    const struct candidate *a = *(const struct candidate *const *)left;
    const struct candidate *b = *(const struct candidate *const *)right;
    if (a->written_s != b->written_s)
        return a->written_s < b->written_s ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

/* A later segment begins with a snapshot of its own, but another release may need them all. */
static bool is_needed(const struct store *store, const struct candidate *candidate)
{
    return (candidate->is_newest &&
            recover_header(store, candidate->id).segment <= candidate->number) ||
           recover_is_refused(store, candidate->id);
}

/* Frees the candidates. */
static void remove_oldest(const struct store *store, struct list *candidates, double most_bytes)
{
    double bytes = 0;
    FOR_EACH (const struct candidate, candidate, candidates)
        bytes += candidate->bytes;
    if (candidates->count && bytes > most_bytes)
        qsort(candidates->items, candidates->count, sizeof *candidates->items, by_age);
    FOR_EACH (const struct candidate, candidate, candidates)
        if (bytes > most_bytes && !is_needed(store, candidate) &&
            store_remove(store, candidate->id, store_segment(candidate->number).name))
            bytes -= candidate->bytes;
    list_free(candidates);
}

void prune_world(const struct store *store, const char *id, double most_bytes)
{
    struct list candidates = {0};
    gather(store, id, &candidates);
    remove_oldest(store, &candidates, most_bytes);
}

void prune_all(const struct store *store, double most_bytes)
{
    struct list ids = {0};
    struct list candidates = {0};
    store_list(store, &ids);
    FOR_EACH (const char, id, &ids)
        gather(store, id, &candidates);
    remove_oldest(store, &candidates, most_bytes);
    list_free(&ids);
}
