#include "daemon/host/worlds.h"

#include <stdlib.h>

#include "daemon/host/alerts.h"
#include "lib/replies.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/worker.h"
#include "storage/mesh_files.h"

enum { EPOCH_LETTERS = 10 };
/* Closed worlds are read too, so all of them at once might not fit in memory. */
enum { RESUMED_AT_ONCE = 128 };

/* It begins with a letter, so that no client takes it for a number. */
void worlds_new_epoch(char epoch[WORD_SIZE])
{
    static const char letters[] = "abcdefghjkmnpqrstuvwxyz023456789";
    unsigned char bytes[EPOCH_LETTERS];
    evutil_secure_rng_get_bytes(bytes, sizeof bytes);
    for (size_t i = 0; i < sizeof bytes; i++)
        epoch[i] = letters[bytes[i] % (i ? 32 : 16)];
    epoch[sizeof bytes] = '\0';
}

static void begin_epoch(struct session *session)
{
    char epoch[WORD_SIZE];
    worlds_new_epoch(epoch);
    struct request request = {.difficulty = session->world->actors.difficulty};
    session_open(session, &request, epoch, &(struct fault){0});
}

/* This part of a recovery may run on any thread. */
static void read_world(const struct daemon *daemon, const char *id, struct recovery *recovery)
{
    const struct storage *storage = &daemon->storage;
    recover_world(&storage->store, storage->lineage.name, id, daemon->config, recovery);
}

/* False if the world's files could not be read just now, or are a later release's. */
static bool take_in(struct daemon *daemon, const char *id, const struct recovery *recovery,
                    struct fault *fault)
{
    bool is_later = recovery->outcome == RECOVERY_LATER;
    alerts_set_refusal(daemon, id, is_later ? recovery->cause : NULL);
    if (is_later)
        return fault_set(fault, STATUS_UNAVAILABLE, "cannot_load", NULL,
                         "directord " PACKAGE_VERSION
                         " cannot load the world: %s. Run that release, or use another world id",
                         recovery->cause);
    /* The epoch is kept only if no command id can recur. */
    if (recovery->outcome == RECOVERY_EARLIER) {
        char epoch[WORD_SIZE];
        worlds_new_epoch(epoch);
        session_resume_in_epoch(recovery->session, epoch);
    }
    if (recovery->outcome == RECOVERY_DAMAGED) {
        daemon->metrics.recoveries[RECOVERY_DAMAGED]++;
        alerts_note(daemon, "world %s: is damaged, and set aside as %s: %s", id, recovery->aside,
                    recovery->cause);
    }
    if (recovery->outcome != RECOVERY_UNAVAILABLE)
        return true;
    alerts_note(daemon, "world %s: %s", id, recovery->cause);
    return fault_set(fault, STATUS_UNAVAILABLE, "cannot_load", NULL,
                     "the world cannot be loaded just now: %s", recovery->cause);
}

static bool recover(struct daemon *daemon, const char *id, struct recovery *recovery,
                    struct fault *fault)
{
    read_world(daemon, id, recovery);
    return take_in(daemon, id, recovery, fault);
}

static struct hosted_world *host(struct daemon *daemon, struct session *session,
                                 int64_t next_segment)
{
    struct hosted_world *hosted = alloc_zeroed(sizeof *hosted);
    TEXT_SET(hosted->id, session->id);
    hosted->session = session;
    hosted->queue = push_queue_new(daemon->pusher, session);
    hosted->recorder = (struct recorder){.storage = &daemon->storage,
                                         .session = session,
                                         .collector = &hosted->feed.collector,
                                         .next_segment = next_segment};
    hosted->called_s = clock_now_s();
    return hosted;
}

static void admit(struct daemon *daemon, struct hosted_world *hosted)
{
    struct list *worlds = &daemon->worlds;
    size_t place = worlds->count;
    list_push(worlds, hosted);
    for (; place > 0 && strcmp(worlds->items[place - 1], hosted->id) > 0; place--)
        worlds->items[place] = worlds->items[place - 1];
    worlds->items[place] = hosted;
}

void worlds_discard(struct hosted_world *hosted)
{
    feed_end(&hosted->feed);
    push_queue_free(hosted->queue);
    session_free(hosted->session);
    free(hosted);
}

static void tell_of_recovery(struct daemon *daemon, const struct recovery *recovery)
{
    const struct session *session = recovery->session;
    daemon->metrics.recoveries[recovery->outcome]++;
    if (recovery->aside[0])
        alerts_note(daemon, "world %s: a damaged file is set aside as %s", session->id,
                    recovery->aside);
    if (session_mesh_warning(session))
        alerts_note(daemon, "world %s: %s", session->id, session_mesh_warning(session));
    if (recovery->outcome == RECOVERY_EXACT)
        log_line("world %s: resumed, in epoch %s", session->id, session->epoch);
    else
        alerts_note(daemon, "world %s: resumed from %s in a new epoch, %s: %s", session->id,
                    recovery->has_all_inputs ? "the end of its journal" : "its last good state",
                    session->epoch, recovery->cause);
}

static struct hosted_world *go_on(struct daemon *daemon, struct recovery *recovery)
{
    tell_of_recovery(daemon, recovery);
    struct hosted_world *hosted = host(daemon, recovery->session, recovery->next_segment);
    admit(daemon, hosted);
    hosted->recorder.secret_is_stored = true;
    /* A world that went back in time cannot go on with a play that has run past it. */
    if (!recovery->has_all_inputs)
        telemetry_left_clear(&recovery->telemetry);
    feed_resume(daemon, hosted, &recovery->telemetry);
    telemetry_left_clear(&recovery->telemetry);
    recorder_begin(&hosted->recorder);
    push_queue_check_callback(hosted->queue);
    return hosted;
}

static void resume(struct daemon *daemon, const char *id, struct recovery *recovery)
{
    take_in(daemon, id, recovery, &(struct fault){0});
    if (recovery->session &&
        (recovery->standing == STANDING_RUNNING || recovery->standing == STANDING_STOPPED))
        go_on(daemon, recovery);
    else
        recovery_discard(recovery);
}

struct resumption {
    const struct daemon *daemon;
    void *const *ids;
    struct recovery recoveries[RESUMED_AT_ONCE];
};

static void read_one_of(size_t index, void *context)
{
    struct resumption *batch = context;
    const struct store *store = &batch->daemon->storage.store;
    const char *id = batch->ids[index];
    /* Such a world would build its mesh only to be let go again. */
    if (mesh_files_are_claimed_by(store, id) && recover_is_at_rest(store, id))
        batch->recoveries[index] = (struct recovery){.outcome = RECOVERY_NONE};
    else
        read_world(batch->daemon, id, &batch->recoveries[index]);
}

void worlds_resume(struct daemon *daemon)
{
    if (daemon->storage.restore_error)
        alerts_note(daemon,
                    "the redo log could not be put back: %s; after a power cut, worlds may have "
                    "lost their last 20 s",
                    strerror(daemon->storage.restore_error));
    struct list ids = {0};
    store_list(&daemon->storage.store, &ids);
    struct resumption *batch = alloc_resize(NULL, sizeof *batch);
    batch->daemon = daemon;
    for (size_t first = 0; first < ids.count; first += RESUMED_AT_ONCE) {
        size_t count = (size_t)lesser((double)(ids.count - first), RESUMED_AT_ONCE);
        batch->ids = ids.items + first;
        workers_share(count, read_one_of, batch);
        for (size_t i = 0; i < count; i++)
            resume(daemon, batch->ids[i], &batch->recoveries[i]);
    }
    free(batch);
    list_free(&ids);
}

static bool has_room(const struct daemon *daemon, struct fault *fault)
{
    int most = daemon->config->server.max_worlds;
    return daemon->worlds.count < (size_t)most ||
           fault_set(fault, STATUS_TOO_MANY, "too_many_worlds", NULL,
                     "%d worlds are open already (server.max_worlds); close one first", most);
}

struct hosted_world *worlds_find(struct daemon *daemon, const char *id, struct fault *fault)
{
    struct hosted_world *hosted = table_find(&daemon->worlds, id);
    struct recovery recovery;
    if (hosted || !recover(daemon, id, &recovery, fault))
        return hosted;
    if (recovery.session && recovery.standing != STANDING_CLOSED && has_room(daemon, fault))
        return go_on(daemon, &recovery);
    recovery_discard(&recovery);
    return NULL;
}

struct hosted_world *worlds_prepare(struct daemon *daemon, const char *id, struct fault *fault)
{
    struct recovery recovery;
    if (!has_room(daemon, fault) || !recover(daemon, id, &recovery, fault))
        return NULL;
    struct session *session =
        recovery.session ? recovery.session : session_new(id, daemon->config, "");
    telemetry_left_clear(&recovery.telemetry);
    begin_epoch(session);
    return host(daemon, session, recovery.next_segment);
}

void worlds_opened(struct daemon *daemon, struct hosted_world *hosted, bool is_reset)
{
    if (!table_find(&daemon->worlds, hosted->id))
        admit(daemon, hosted);
    push_queue_restart(hosted->queue);
    hosted->recorder.secret_is_stored = false;
    feed_open(daemon, hosted, is_reset);
    recorder_begin(&hosted->recorder);
    log_line("world %s: open, in epoch %s", hosted->id, hosted->session->epoch);
}

bool worlds_retire(struct daemon *daemon, struct hosted_world *hosted, enum world_standing standing)
{
    if (!recorder_end(&hosted->recorder, standing))
        return false;
    log_line("world %s: %s", hosted->id, standing_words[standing]);
    worlds_discard(list_remove(&daemon->worlds, hosted));
    return true;
}

void worlds_stop(struct daemon *daemon)
{
    FOR_EACH (struct hosted_world, hosted, &daemon->worlds) {
        recorder_end(&hosted->recorder, STANDING_STOPPED);
        worlds_discard(hosted);
    }
    list_release(&daemon->worlds);
    list_free(&daemon->refused);
}

json_t *worlds_describe(const struct hosted_world *hosted, bool detailed)
{
    json_t *world = reply_world(hosted->session, detailed);
    json_put(world, "push", push_queue_write_status(hosted->queue));
    return world;
}
