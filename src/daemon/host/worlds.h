/* The worlds in memory, and their way to and from the state folder. */
#ifndef DAEMON_HOST_WORLDS_H
#define DAEMON_HOST_WORLDS_H

#include "daemon/host/daemon.h"

/* Ends each world's journal, and lets it go. */
void worlds_stop(struct daemon *daemon);

/* Under server.max_worlds. */
bool worlds_have_room(const struct daemon *daemon, struct fault *fault);
/* Takes the session of an open world that has been loaded. */
void worlds_go_on(struct daemon *daemon, struct recovery *recovery);

/*
 * A world that is not open, in a new epoch: as it was closed, or else new. Nothing knows of it
 * until worlds_opened, so a request that is refused discards it and leaves no trace. It takes the
 * session of `stored`, which is NULL if the world has no folder.
 */
struct hosted_world *worlds_prepare(struct daemon *daemon, const char *id, struct recovery *stored,
                                    struct fault *fault);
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
