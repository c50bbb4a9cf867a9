#include "daemon/host/deletion.h"

#include <errno.h>
#include <stdlib.h>

#include "daemon/host/alerts.h"
#include "platform/log.h"
#include "storage/awake.h"

struct deletion {
    struct job job;
    struct daemon
        *daemon; /* the work may use only its store, its syncer and its telemetry writer */
    char id[WORLD_ID_SIZE];
    double before_utc_s; /* infinite if the world is to go in any case */
    deletion_listener *listener;
    void *context;
    int error;
};

/*
 * A world that is marked and not in memory is one that could not be loaded. One without a mark may
 * still be open, if it was copied in or a power cut took the mark.
 */
static bool has_expired(const struct store *store, const char *id, double before_utc_s)
{
    return store_is_older(store, id, before_utc_s) && !awake_is_marked(store, id) &&
           recover_is_at_rest(store, id);
}

static void work(struct job *job)
{
    struct deletion *deletion = (struct deletion *)job;
    const struct storage *storage = &deletion->daemon->storage;
    const char *id = deletion->id;
    if (isfinite(deletion->before_utc_s) &&
        !has_expired(&storage->store, id, deletion->before_utc_s))
        return;
    telemetry_writer_flush(deletion->daemon->telemetry.writer);
    deletion->error = syncer_delete_world(storage->syncer, id);
    if (!deletion->error)
        awake_unmark(&storage->store, id);
}

static void finish(struct job *job, bool is_stopping)
{
    struct deletion *deletion = (struct deletion *)job;
    struct daemon *daemon = deletion->daemon;
    const char *id = deletion->id;
    if (!deletion->error) {
        alerts_set_refusal(daemon, id, NULL);
        log_line("world %s: deleted%s", id,
                 isfinite(deletion->before_utc_s) ? " (server.world_retention_s)" : "");
    } else if (deletion->error != ENOENT) {
        alerts_note(daemon, "world %s: cannot be deleted: %s", id, strerror(deletion->error));
    }
    deletion->listener(daemon, id, deletion->error, is_stopping, deletion->context);
    lines_close(&daemon->lines, id, is_stopping);
    free(deletion);
}

void deletion_begin_if_old(struct daemon *daemon, const char *id, double before_utc_s,
                           deletion_listener *listener, void *context)
{
    struct deletion *deletion = alloc_zeroed(sizeof *deletion);
    *deletion = (struct deletion){.job = {.work = work, .finish = finish},
                                  .daemon = daemon,
                                  .before_utc_s = before_utc_s,
                                  .listener = listener,
                                  .context = context,
                                  .error = ENOENT};
    TEXT_SET(deletion->id, id);
    lines_open(&daemon->lines, id);
    jobs_add(&daemon->jobs, &deletion->job);
}

void deletion_begin(struct daemon *daemon, const char *id, deletion_listener *listener,
                    void *context)
{
    deletion_begin_if_old(daemon, id, INFINITY, listener, context);
}
