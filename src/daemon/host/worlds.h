/* The worlds in memory, and their way to and from the state folder. */
#ifndef DAEMON_HOST_WORLDS_H
#define DAEMON_HOST_WORLDS_H

#include "daemon/host/daemon.h"

/* Brings back the worlds that were in memory when the daemon last ran. */
void worlds_resume(struct daemon *daemon);
/* Ends each world's journal, and lets it go. */
void worlds_stop(struct daemon *daemon);

/* An open world, woken if it was idle. NULL with no fault means that none is open. */
struct hosted_world *worlds_find(struct daemon *daemon, const char *id, struct fault *fault);

/*
 * A world that is not open, in a new epoch: as it was closed, or else new. Nothing knows of it
 * until worlds_opened, so a request that is refused discards it and leaves no trace.
 */
struct hosted_world *worlds_prepare(struct daemon *daemon, const char *id, struct fault *fault);
void worlds_discard(struct hosted_world *hosted);
/* After an `open`: drops the last epoch's push, and begins the new epoch's journal. */
void worlds_opened(struct daemon *daemon, struct hosted_world *hosted, bool is_reset);
/* Lets a world leave memory, closed or idle. False if it cannot be saved, and so stays. */
bool worlds_retire(struct daemon *daemon, struct hosted_world *hosted,
                   enum world_standing standing);

void worlds_new_epoch(char epoch[WORD_SIZE]);

/* As reply_world, with the state of its pushes. */
json_t *worlds_describe(const struct hosted_world *hosted, bool detailed);

#endif
