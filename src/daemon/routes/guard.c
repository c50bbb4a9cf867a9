#include "daemon/routes/guard.h"

#include <event2/bufferevent.h>
#include <strings.h>

#include "platform/net.h"

/* Where no token is asked for, every caller has this. */
static const struct grant open_grant = {.role = ROLE_ADMIN};

static const char *header(const struct call *call, const char *name)
{
    return evhttp_find_header(evhttp_request_get_input_headers(call->request), name);
}

static void add_header(const struct call *call, const char *name, const char *value)
{
    evhttp_add_header(evhttp_request_get_output_headers(call->request), name, value);
}

/* The address that the request came to. It is not a name, so DNS rebinding cannot affect it. */
static bool is_local_address(const struct call *call, const char *host)
{
    static const char mapped[] = "::ffff:";
    struct evhttp_connection *connection = evhttp_request_get_connection(call->request);
    evutil_socket_t socket = bufferevent_getfd(evhttp_connection_get_bufferevent(connection));
    struct net_address local;
    if (!net_local_address(socket, &local))
        return false;
    const char *address = local.host;
    char bracketed[NAME_SIZE];
    TEXT_FORMAT(bracketed, "[%s]", address);
    size_t skipped = strncmp(address, mapped, strlen(mapped)) == 0 ? strlen(mapped) : 0;
    return text_equal(host, address + skipped) || strcasecmp(host, bracketed) == 0;
}

static bool is_own_host(const struct call *call, const char *given)
{
    const char *bracket = strrchr(given, ']');
    size_t length = bracket ? (size_t)(bracket + 1 - given) : strcspn(given, ":");
    char host[PATH_SIZE];
    text_copy(host, length < sizeof host ? length + 1 : sizeof host, given);
    return host_is_loopback(host) || hosts_have(&call->daemon->config->server.hosts, host) ||
           is_local_address(call, host);
}

/* The daemon's own page has an https origin when it is behind a proxy that ends TLS. */
static bool is_own_origin(const char *origin, const char *host)
{
    const char *rest = strncmp(origin, "http", 4) == 0 ? origin + 4 + (origin[4] == 's') : "";
    return host && strncmp(rest, "://", 3) == 0 && strcasecmp(rest + 3, host) == 0;
}

bool guard_admits(struct call *call)
{
    const char *host = header(call, "Host");
    const char *origin = header(call, "Origin");
    if (host && !is_own_host(call, host))
        return fault_set(&call->fault, STATUS_FORBIDDEN, "forbidden_host", NULL,
                         "the Host header names %.100s, which is not loopback, and server.hosts "
                         "does not list it",
                         host);
    if (!origin || is_own_origin(origin, host))
        return true;
    if (!hosts_have(&call->daemon->config->server.origins, origin))
        return fault_set(
            &call->fault, STATUS_FORBIDDEN, "forbidden_origin", NULL,
            "pages from %.100s may not call the daemon; server.origins does not list it", origin);
    add_header(call, "Access-Control-Allow-Origin", origin);
    add_header(call, "Vary", "Origin");
    return true;
}

bool guard_answers_preflight(struct call *call)
{
    if (evhttp_request_get_command(call->request) != EVHTTP_REQ_OPTIONS || !header(call, "Origin"))
        return false;
    add_header(call, "Access-Control-Allow-Methods", "GET, POST, PUT");
    add_header(call, "Access-Control-Allow-Headers", "Authorization, Content-Type");
    add_header(call, "Access-Control-Allow-Private-Network", "true");
    add_header(call, "Access-Control-Max-Age", "7200");
    evhttp_send_reply(call->request, STATUS_NO_CONTENT, NULL, NULL);
    return true;
}

static bool authenticate(struct call *call)
{
    const char *token = tokens_bearer(header(call, "Authorization"));
    call->grant = tokens_find(call->daemon->tokens, token ? token : "");
    if (call->grant)
        return true;
    add_header(call, "WWW-Authenticate", TOKENS_CHALLENGE);
    return fault_set(&call->fault, STATUS_UNAUTHORIZED, "unauthorized", NULL, "%s",
                     token ? "the token is not known"
                           : "this daemon needs a token, as Authorization: Bearer TOKEN");
}

bool guard_permits(struct call *call, enum access access, const char *world_id)
{
    if (!call->daemon->tokens)
        call->grant = &open_grant;
    if (!call->daemon->tokens || access == ACCESS_ANYONE)
        return true;
    if (!authenticate(call))
        return false;
    enum role role = call->grant->role;
    if (role != ROLE_ADMIN && access != (role == ROLE_GAME ? ACCESS_GAME : ACCESS_MONITOR))
        return fault_set(&call->fault, STATUS_FORBIDDEN, "forbidden", NULL,
                         "this route is not open to a %s's token",
                         role == ROLE_GAME ? "game" : "monitor");
    return !world_id || grant_covers_world(call->grant, world_id) ||
           fault_set(&call->fault, STATUS_FORBIDDEN, "forbidden", NULL,
                     "this token is not for that world");
}
