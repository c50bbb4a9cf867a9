/* Deleting the worlds that have outlived server.world_retention_s, one after another. */
#ifndef DAEMON_HOST_EXPIRY_H
#define DAEMON_HOST_EXPIRY_H

#include "daemon/host/jobs.h"

struct daemon;

/* Zero it. */
struct expiry {
    struct job search;
    struct daemon *daemon; /* the search may use only its store */
    double before_utc_s;   /* what the search takes for old */
    struct list ids;       /* that it found */
    bool is_busy;
    double searched_s; /* by clock_now_s; 0 if never */
};

/* Call it about once a second. */
void expiry_tick(struct daemon *daemon);

#endif
