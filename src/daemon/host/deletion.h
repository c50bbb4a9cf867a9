/* Deleting all that is stored of a world, beside the event loop. */
#ifndef DAEMON_HOST_DELETION_H
#define DAEMON_HOST_DELETION_H

#include "daemon/host/daemon.h"

/* `error` is 0, ENOENT if there was nothing to delete, or another errno. */
typedef void deletion_listener(struct daemon *daemon, const char *id, int error, bool is_stopping,
                               void *context);

/* The world must not be in memory, nor have a line. Requests for it wait until it is gone. */
void deletion_begin(struct daemon *daemon, const char *id, deletion_listener *listener,
                    void *context);
/* The same, but only if the world has been closed or idle since before this time of day. */
void deletion_begin_if_old(struct daemon *daemon, const char *id, double before_utc_s,
                           deletion_listener *listener, void *context);

#endif
