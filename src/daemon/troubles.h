/* What an operator should know of: the `problems` of the status route. */
#ifndef DAEMON_TROUBLES_H
#define DAEMON_TROUBLES_H

#include "daemon/daemon.h"

/* Logs something that has happened, and keeps it for a day. */
void troubles_note(struct daemon *daemon, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Strings: what is wrong now, and then what has happened. */
json_t *troubles_write(const struct daemon *daemon);

#endif
