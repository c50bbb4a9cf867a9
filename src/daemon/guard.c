#include "daemon/guard.h"

#include "daemon/push.h"

static bool is_own_host(const char *header)
{
    const char *bracket = strrchr(header, ']');
    size_t length = bracket ? (size_t)(bracket + 1 - header) : strcspn(header, ":");
    char host[PATH_SIZE];
    TEXT_FORMAT(host, "%.*s", (int)length, header);
    return host_is_loopback(host);
}

bool guard_admits(struct evhttp_request *request, struct fault *fault)
{
    static const char scheme[] = "http://";
    const struct evkeyvalq *headers = evhttp_request_get_input_headers(request);
    const char *host = evhttp_find_header(headers, "Host");
    const char *origin = evhttp_find_header(headers, "Origin");
    if (host && !is_own_host(host))
        return fault_set(fault, STATUS_FORBIDDEN, "forbidden_host", NULL,
                         "the Host header must name loopback, not %.100s", host);
    if (origin && (!host || strncmp(origin, scheme, strlen(scheme)) != 0 ||
                   !text_equal(origin + strlen(scheme), host)))
        return fault_set(fault, STATUS_FORBIDDEN, "forbidden_origin", NULL,
                         "pages from %.100s may not call the daemon", origin);
    return true;
}
