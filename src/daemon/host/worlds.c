#include "daemon/host/worlds.h"

#include <stdlib.h>

#include "daemon/host/alerts.h"
#include "lib/replies.h"
#include "platform/clock.h"
#include "platform/log.h"

enum { EPOCH_LETTERS = 10 };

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

void worlds_go_on(struct daemon *daemon, struct recovery *recovery)
{
    tell_of_recovery(daemon, recovery);
    struct hosted_world *hosted = host(daemon, recovery->session, recovery->next_segment);
    recovery->session = NULL;
    admit(daemon, hosted);
    hosted->recorder.secret_is_stored = true;
    /* A world that went back in time cannot go on with a play that has run past it. */
    if (!recovery->has_all_inputs)
        telemetry_left_clear(&recovery->telemetry);
    feed_resume(daemon, hosted, &recovery->telemetry);
    telemetry_left_clear(&recovery->telemetry);
    recorder_begin(&hosted->recorder);
    push_queue_check_callback(hosted->queue);
}

bool worlds_have_room(const struct daemon *daemon, struct fault *fault)
{
    int most = daemon->config->server.max_worlds;
    return daemon->worlds.count < (size_t)most ||
           fault_set(fault, STATUS_TOO_MANY, "too_many_worlds", NULL,
                     "%d worlds are open already (server.max_worlds); close one first", most);
}

struct hosted_world *worlds_prepare(struct daemon *daemon, const char *id, struct recovery *stored,
                                    struct fault *fault)
{
    struct recovery none = {0};
    struct recovery *recovery = stored ? stored : &none;
    if (!worlds_have_room(daemon, fault))
        return NULL;
    struct session *session =
        recovery->session ? recovery->session : session_new(id, daemon->config, "");
    recovery->session = NULL;
    begin_epoch(session);
    return host(daemon, session, recovery->next_segment);
}

void worlds_opened(struct daemon *daemon, struct hosted_world *hosted, bool is_reset)
{
    if (!table_find(&daemon->worlds, hosted->id))
        admit(daemon, hosted);
    alerts_set_refusal(daemon, hosted->id, NULL);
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
