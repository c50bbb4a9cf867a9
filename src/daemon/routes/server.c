#include "daemon/routes/server.h"

#include <event2/listener.h>
#include <stdlib.h>

#include "daemon/routes/routes.h"
#include "platform/log.h"
#include "platform/net.h"

enum { BACKLOG = 4096, PORT_MAX = 65535 };

static bool split_address(const char *address, char host[PATH_SIZE], const char **port)
{
    const char *colon = strrchr(address, ':');
    size_t digits = colon ? strspn(colon + 1, "0123456789") : 0;
    if (!digits || colon == address || digits > 5 || colon[1 + digits] ||
        strtol(colon + 1, NULL, 10) > PORT_MAX)
        return false;
    int bracket = address[0] == '[' && colon[-1] == ']';
    text_format(host, PATH_SIZE, "%.*s", (int)(colon - address) - 2 * bracket, address + bracket);
    *port = colon + 1;
    return true;
}

static struct evconnlistener *bind_listener(struct daemon *daemon, const char *address)
{
    char host[PATH_SIZE];
    const char *port;
    if (!split_address(address, host, &port)) {
        log_line("cannot listen on \"%s\": give ADDRESS:PORT, such as 127.0.0.1:7420", address);
        return NULL;
    }
    if (!host_is_loopback(host) && !daemon->tokens) {
        log_line("cannot listen on %s: beyond loopback, callers need tokens; name a file of them "
                 "with -t",
                 address);
        return NULL;
    }
    struct evutil_addrinfo hints = {.ai_family = strchr(host, ':') ? AF_INET6 : AF_INET,
                                    .ai_socktype = SOCK_STREAM};
    struct evutil_addrinfo *found;
    int error = evutil_getaddrinfo(host, port, &hints, &found);
    if (error) {
        log_line("cannot listen on %s: %s", address, evutil_gai_strerror(error));
        return NULL;
    }
    struct evconnlistener *listener = evconnlistener_new_bind(
        daemon->base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
        BACKLOG, found->ai_addr, (int)found->ai_addrlen);
    bool is_busy = net_error_is_busy_address();
    if (!listener)
        log_line("cannot listen on %s: %s%s", address, net_error_text(),
                 is_busy ? "; is another directord running? Name another port with -l" : "");
    evutil_freeaddrinfo(found);
    return listener;
}

static void name_url(struct daemon *daemon, evutil_socket_t socket)
{
    struct net_address bound = {0};
    net_local_address(socket, &bound);
    bool bracket = strchr(bound.host, ':');
    TEXT_FORMAT(daemon->url, "http://%s%s%s:%s", bracket ? "[" : "", bound.host, bracket ? "]" : "",
                bound.port);
}

bool server_listen(struct daemon *daemon, const char *address)
{
    struct evconnlistener *listener = bind_listener(daemon, address);
    if (!listener)
        return false;
    /* Without this, a reply of two segments stalls on a delayed ACK. */
    net_send_at_once(evconnlistener_get_fd(listener));
    name_url(daemon, evconnlistener_get_fd(listener));

    daemon->http = evhttp_new(daemon->base);
    if (!daemon->http || !evhttp_bind_listener(daemon->http, listener))
        abort();
    evhttp_set_allowed_methods(daemon->http, UINT16_MAX); /* routes refuse them, in JSON */
    daemon->connections = (struct connections){.route = routes_handle, .route_context = daemon};
    daemon->lines = (struct lines){.route_again = routes_handle_again, .context = daemon};
    connections_watch(&daemon->connections, daemon->http, listener);
    connections_limit(&daemon->connections, &daemon->config->server, daemon->tokens);
    return true;
}
