/*
 * While a job has a world to itself, the requests for that world wait in a line. They are then
 * routed again, in their order, as if they had only just come.
 */
#ifndef DAEMON_HOST_LINES_H
#define DAEMON_HOST_LINES_H

#include <event2/http.h>

#include "director/base/list.h"

/* Zero it, and set `route_again`. */
struct lines {
    struct list open; /* a table, by world */
    void (*route_again)(struct evhttp_request *request, bool is_stopping, void *context);
    void *context;
};

bool lines_have(const struct lines *lines, const char *id);
void lines_open(struct lines *lines, const char *id);
void lines_join(struct lines *lines, const char *id, struct evhttp_request *request);
/* One of its requests may open a new line, which the rest then join. */
void lines_close(struct lines *lines, const char *id, bool is_stopping);

#endif
