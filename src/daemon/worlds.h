/* The open worlds, and their way to and from the state folder. */
#ifndef DAEMON_WORLDS_H
#define DAEMON_WORLDS_H

#include "daemon/daemon.h"

/* Opens the worlds that were open when the daemon last ran. */
void worlds_resume(struct daemon *daemon);
/* Saves each world, and lets it go. False if any could not be saved. */
bool worlds_stop(struct daemon *daemon);

/*
 * A world that is not open, in a new epoch: as it was closed, or else new. Nothing knows of it
 * until worlds_admit, so a request that is refused leaves no trace.
 */
struct game *worlds_prepare(struct daemon *daemon, const char *id, struct fault *fault);
struct hosted *worlds_admit(struct daemon *daemon, struct game *game);
/* After an `open`: drops the last epoch's push, and notes the new epoch on disk. */
void worlds_opened(struct daemon *daemon, struct hosted *hosted);
/* Leaves the world open, with a fault, if it cannot be saved. */
bool worlds_close(struct daemon *daemon, struct hosted *hosted, struct fault *fault);

void worlds_new_epoch(char epoch[WORD_SIZE]);

#endif
