/* Who may call at all. Any web page can make a browser POST to loopback, so that is not enough. */
#ifndef DAEMON_GUARD_H
#define DAEMON_GUARD_H

#include <event2/http.h>

#include "codec/fault.h"

/* Refuses a foreign Host, as a rebound DNS name gives, and a foreign Origin. */
bool guard_admits(struct evhttp_request *request, struct fault *fault);

#endif
