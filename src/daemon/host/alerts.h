/* What an operator should know of: the `problems` of the status route. */
#ifndef DAEMON_HOST_ALERTS_H
#define DAEMON_HOST_ALERTS_H

#include "daemon/host/daemon.h"

/* Logs something that has happened, and keeps it for a day. */
void alerts_note(struct daemon *daemon, const char *format, ...) PRINTF_LIKE(2, 3);
/* Lists a world as refused. A NULL cause takes it off the list. */
void alerts_set_refusal(struct daemon *daemon, const char *id, const char *cause);
/* Strings: what is wrong now, and then what has happened. */
json_t *alerts_write(const struct daemon *daemon);

#endif
