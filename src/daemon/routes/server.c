#include "daemon/routes/server.h"

#include <errno.h>
#include <event2/listener.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>

#include "daemon/routes/routes.h"
#include "platform/log.h"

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
    struct addrinfo hints = {.ai_family = strchr(host, ':') ? AF_INET6 : AF_INET,
                             .ai_socktype = SOCK_STREAM};
    struct addrinfo *found;
    int error = getaddrinfo(host, port, &hints, &found);
    if (error) {
        log_line("cannot listen on %s: %s", address, gai_strerror(error));
        return NULL;
    }
    struct evconnlistener *listener = evconnlistener_new_bind(
        daemon->base, NULL, NULL, LEV_OPT_CLOSE_ON_FREE | LEV_OPT_CLOSE_ON_EXEC | LEV_OPT_REUSEABLE,
        BACKLOG, found->ai_addr, (int)found->ai_addrlen);
    if (!listener)
        log_line("cannot listen on %s: %s%s", address, strerror(errno),
                 errno == EADDRINUSE ? "; is another directord running? Name another port with -l"
                                     : "");
    freeaddrinfo(found);
    return listener;
}

static void name_url(struct daemon *daemon, evutil_socket_t socket)
{
    struct sockaddr_storage bound;
    socklen_t size = sizeof bound;
    char host[NAME_SIZE] = "";
    char port[WORD_SIZE] = "";
    if (getsockname(socket, (struct sockaddr *)&bound, &size) == 0)
        getnameinfo((struct sockaddr *)&bound, size, host, sizeof host, port, sizeof port,
                    NI_NUMERICHOST | NI_NUMERICSERV);
    bool bracket = strchr(host, ':');
    TEXT_FORMAT(daemon->url, "http://%s%s%s:%s", bracket ? "[" : "", host, bracket ? "]" : "",
                port);
}

bool server_listen(struct daemon *daemon, const char *address)
{
    struct evconnlistener *listener = bind_listener(daemon, address);
    if (!listener)
        return false;
    /* Connections inherit this. Without it, a reply of two segments stalls on a delayed ACK. */
    int on = 1;
    setsockopt(evconnlistener_get_fd(listener), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
    name_url(daemon, evconnlistener_get_fd(listener));

    daemon->http = evhttp_new(daemon->base);
    if (!daemon->http || !evhttp_bind_listener(daemon->http, listener))
        abort();
    evhttp_set_allowed_methods(daemon->http, UINT16_MAX); /* routes refuse them, in JSON */
    daemon->connections = (struct connections){.route = routes_handle, .route_context = daemon};
    connections_watch(&daemon->connections, daemon->http, listener);
    connections_limit(&daemon->connections, &daemon->config->server, daemon->tokens);
    return true;
}
