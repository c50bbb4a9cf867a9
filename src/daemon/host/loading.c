#include "daemon/host/loading.h"

#include <errno.h>
#include <stdatomic.h>

#include "daemon/host/alerts.h"
#include "daemon/host/worlds.h"
#include "storage/awake.h"
#include "storage/mesh_files.h"

/* One death may be another world's doing, or an operator's. */
enum { DEATHS_MAX = 3 };

static atomic_int underway;
static _Thread_local const struct loading *on_this_thread;

void loader_start(struct loader *loader, struct event_base *base)
{
    jobs_start(&loader->jobs, base, LOADINGS_AT_ONCE);
    jobs_start(&loader->suspects, base, 1);
}

void loader_stop(struct loader *loader)
{
    jobs_stop(&loader->jobs);
    jobs_stop(&loader->suspects);
    list_release(&loader->loadings);
    list_release(&loader->old_configs);
}

static void free_unused_configs(struct loader *loader)
{
    for (size_t i = loader->old_configs.count; i-- > 0;) {
        bool is_used = false;
        FOR_EACH (const struct loading, loading, &loader->loadings)
            is_used = is_used || loading->config == loader->old_configs.items[i];
        if (!is_used)
            config_free(list_take(&loader->old_configs, i));
    }
}

void loader_retire_config(struct loader *loader, struct config *config)
{
    list_push(&loader->old_configs, config);
    free_unused_configs(loader);
}

void loading_begin(struct loading *loading, struct daemon *daemon, const char *id, bool is_asked,
                   struct job *job)
{
    struct loader *loader = &daemon->loader;
    *loading = (struct loading){.daemon = daemon,
                                .config = daemon->config,
                                .is_asked = is_asked,
                                .deaths = awake_deaths(&daemon->storage.store, id),
                                .mark = -1};
    TEXT_SET(loading->id, id);
    list_push(&loader->loadings, loading);
    bool is_suspect = loading->deaths > 0 && loading->deaths < DEATHS_MAX;
    jobs_add(is_suspect ? &loader->suspects : &loader->jobs, job);
}

static void count_deaths(const struct loading *loading, size_t deaths)
{
    if (loading->mark >= 0)
        file_truncate(loading->mark, deaths);
}

void loading_note_abort(void)
{
    if (on_this_thread && underway == 1)
        count_deaths(on_this_thread, DEATHS_MAX);
}

static void set_aside(struct loading *loading)
{
    struct recovery *recovery = &loading->recovery;
    bool moved = store_set_aside(&loading->daemon->storage.store, loading->id, "", recovery->aside);
    recovery->outcome = moved ? RECOVERY_DAMAGED : RECOVERY_UNAVAILABLE;
    if (moved)
        TEXT_SET(recovery->cause, "the daemon died while loading it, perhaps for lack of memory");
    else
        TEXT_FORMAT(recovery->cause, "loading it kills the daemon, and it cannot be set aside: %s",
                    strerror(errno));
}

void loading_read(struct loading *loading)
{
    const struct storage *storage = &loading->daemon->storage;
    const struct store *store = &storage->store;
    const char *id = loading->id;
    loading->was_read = true;
    loading->recovery.outcome = RECOVERY_NONE;
    loading->mark = awake_open(store, id);
    count_deaths(loading, loading->deaths + 1);
    underway++;
    on_this_thread = loading;
    if (loading->deaths >= DEATHS_MAX && store_may_have(store, id))
        set_aside(loading);
    /* A world at rest would build its mesh only to be let go again. */
    else if (loading->is_asked || !mesh_files_are_claimed_by(store, id) ||
             !recover_is_at_rest(store, id))
        recover_world(store, storage->lineage.name, id, loading->config, &loading->recovery);
    on_this_thread = NULL;
}

/* False if the world's files could not be read just now, or are a later release's. */
static bool tell_of_trouble(struct loading *loading)
{
    struct daemon *daemon = loading->daemon;
    const struct recovery *recovery = &loading->recovery;
    bool is_later = recovery->outcome == RECOVERY_LATER;
    alerts_set_refusal(daemon, loading->id, is_later ? recovery->cause : NULL);
    if (is_later)
        return fault_set(&loading->fault, STATUS_UNAVAILABLE, "cannot_load", NULL,
                         "directord " PACKAGE_VERSION
                         " cannot load the world: %s. Run that release, or use another world id",
                         recovery->cause);
    if (recovery->outcome == RECOVERY_DAMAGED) {
        daemon->metrics.recoveries[RECOVERY_DAMAGED]++;
        alerts_note(daemon, "world %s: is %sset aside as %s: %s", loading->id,
                    loading->deaths < DEATHS_MAX ? "damaged, and " : "", recovery->aside,
                    recovery->cause);
    }
    if (recovery->outcome != RECOVERY_UNAVAILABLE)
        return true;
    alerts_note(daemon, "world %s: %s", loading->id, recovery->cause);
    return fault_set(&loading->fault, STATUS_UNAVAILABLE, "cannot_load", NULL,
                     "the world cannot be loaded just now: %s", recovery->cause);
}

static bool was_in_memory(const struct recovery *recovery)
{
    return recovery->standing == STANDING_RUNNING || recovery->standing == STANDING_STOPPED;
}

static void admit(struct loading *loading)
{
    struct daemon *daemon = loading->daemon;
    struct recovery *recovery = &loading->recovery;
    if (!tell_of_trouble(loading) || !recovery->session)
        return;
    if (loading->config != daemon->config)
        session_use_config(recovery->session, daemon->config);
    /* The epoch is kept only if no command id can recur. */
    if (recovery->outcome == RECOVERY_EARLIER) {
        char epoch[WORD_SIZE];
        worlds_new_epoch(epoch);
        session_resume_in_epoch(recovery->session, epoch);
    }
    if (was_in_memory(recovery) || (recovery->standing == STANDING_IDLE && loading->is_asked &&
                                    worlds_have_room(daemon, &loading->fault)))
        worlds_go_on(daemon, recovery);
}

/* An abort in the request that follows is not the doing of the world's files. */
void loading_admit(struct loading *loading)
{
    on_this_thread = loading;
    admit(loading);
    on_this_thread = NULL;
}

/* A world that cannot be had keeps its mark, so that each start tries it and tells of it. */
static void settle_mark(const struct loading *loading)
{
    const struct daemon *daemon = loading->daemon;
    const struct recovery *recovery = &loading->recovery;
    bool is_withheld =
        recovery->outcome == RECOVERY_UNAVAILABLE || recovery->outcome == RECOVERY_LATER;
    count_deaths(loading, is_withheld ? loading->deaths : 0);
    if (loading->mark >= 0)
        file_close(loading->mark, true);
    if (!is_withheld && !table_find(&daemon->worlds, loading->id) &&
        !(recovery->session && was_in_memory(recovery)))
        awake_unmark(&daemon->storage.store, loading->id);
}

void loading_end(struct loading *loading)
{
    struct loader *loader = &loading->daemon->loader;
    if (loading->was_read) {
        settle_mark(loading);
        underway--;
    }
    recovery_discard(&loading->recovery);
    list_remove(&loader->loadings, loading);
    free_unused_configs(loader);
}
