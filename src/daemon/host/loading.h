/*
 * Bringing a stored world into memory, beside the event loop, so that other worlds are served
 * meanwhile. A job calls loading_read in its work, and loading_admit and loading_end as it
 * finishes.
 *
 * A world may be too much for the daemon, which must not die of it at every start. So the world's
 * mark (see storage/awake.h) counts the deaths during its loadings, and enough of them set it
 * aside.
 */
#ifndef DAEMON_HOST_LOADING_H
#define DAEMON_HOST_LOADING_H

#include "daemon/host/jobs.h"
#include "storage/recover.h"

enum { LOADINGS_AT_ONCE = 8 };

struct daemon;

struct loader {
    struct jobs jobs;
    struct jobs suspects;    /* one at a time, so that only the guilty world is blamed again */
    struct list loadings;    /* that have not ended */
    struct list old_configs; /* that a reload has replaced, and a loading still uses */
};

struct loading {
    struct daemon *daemon; /* the work may use only its store and its lineage's name */
    char id[WORLD_ID_SIZE];
    const struct config *config;
    bool is_asked; /* by a request; otherwise an idle world stays out of memory */
    size_t deaths;
    bool was_read;
    int mark;
    struct recovery
        recovery;       /* after loading_admit, it has a session only if the world is closed */
    struct fault fault; /* why the world cannot be had */
};

void loader_start(struct loader *loader, struct event_base *base);
void loader_stop(struct loader *loader);
/* Frees a config that is out of force, once no loading uses it. Takes NULL too. */
void loader_retire_config(struct loader *loader, struct config *config);

/* Queues the job, which holds the loading. */
void loading_begin(struct loading *loading, struct daemon *daemon, const char *id, bool is_asked,
                   struct job *job);
void loading_read(struct loading *loading);
/* Puts the world among those in memory, if it belongs there. Not if the daemon is stopping. */
void loading_admit(struct loading *loading);
void loading_end(struct loading *loading);

/* For aborts_watch. If this thread has the only loading, the next start sets that world aside. */
void loading_note_abort(void);

#endif
