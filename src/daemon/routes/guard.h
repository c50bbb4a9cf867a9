/* Who may call. Any web page can make a browser POST to loopback, so that alone is not enough. */
#ifndef DAEMON_ROUTES_GUARD_H
#define DAEMON_ROUTES_GUARD_H

#include "daemon/routes/routes.h"

/* Refuses a foreign Host, as a rebound DNS name gives, and a foreign Origin. Adds CORS headers. */
bool guard_admits(struct call *call);
/* Answers a browser's question before a cross-origin request; false if this is not one. */
bool guard_answers_preflight(struct call *call);
/* Checks the token against the route and, unless NULL, the world; sets the call's grant. */
bool guard_permits(struct call *call, enum access access, const char *world_id);

#endif
