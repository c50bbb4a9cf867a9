#include "daemon/host/expiry.h"

#include <stdlib.h>

#include "daemon/host/deletion.h"
#include "platform/clock.h"

/* A search looks at every stored world, so a world may stay a little longer than it has to. */
static const double LATE_SHARE = 1.0 / 16, LATE_MAX_S = 3600;

static double cutoff_utc_s(const struct daemon *daemon)
{
    return (double)time(NULL) - daemon->config->server.world_retention_s;
}

/* A reload may have changed the retention since the search. */
static void delete_next(struct daemon *daemon, const char *last, int error, bool is_stopping,
                        void *context)
{
    (void)last, (void)error, (void)context;
    struct expiry *expiry = &daemon->expiry;
    expiry->is_busy = false;
    bool goes_on = !is_stopping && daemon->config->server.world_retention_s > 0;
    while (goes_on && expiry->ids.count && !expiry->is_busy) {
        char *id = list_take(&expiry->ids, expiry->ids.count - 1);
        expiry->is_busy = !table_find(&daemon->worlds, id) && !lines_have(&daemon->lines, id);
        if (expiry->is_busy)
            deletion_begin_if_old(daemon, id, cutoff_utc_s(daemon), delete_next, NULL);
        free(id);
    }
    if (!expiry->is_busy)
        list_free(&expiry->ids);
}

static void search(struct job *job)
{
    struct expiry *expiry = (struct expiry *)job;
    const struct store *store = &expiry->daemon->storage.store;
    struct list stored = {0};
    store_list(store, &stored);
    FOR_EACH (const char, id, &stored)
        if (store_is_older(store, id, expiry->before_utc_s))
            list_push(&expiry->ids, alloc_text(id));
    list_free(&stored);
}

static void finish_search(struct job *job, bool is_stopping)
{
    delete_next(((struct expiry *)job)->daemon, NULL, 0, is_stopping, NULL);
}

void expiry_tick(struct daemon *daemon)
{
    struct expiry *expiry = &daemon->expiry;
    double retention_s = daemon->config->server.world_retention_s;
    double next_s = expiry->searched_s + lesser(retention_s * LATE_SHARE, LATE_MAX_S);
    /* However long the daemon was down, the worlds that it had in memory are not idle. */
    if (retention_s <= 0 || expiry->is_busy || resumption_left(&daemon->resumption) ||
        (expiry->searched_s > 0 && clock_now_s() < next_s))
        return;
    *expiry = (struct expiry){.search = {.work = search, .finish = finish_search},
                              .daemon = daemon,
                              .before_utc_s = cutoff_utc_s(daemon),
                              .is_busy = true,
                              .searched_s = clock_now_s()};
    jobs_add(&daemon->jobs, &expiry->search);
}
