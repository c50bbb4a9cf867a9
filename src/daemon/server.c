#include "daemon/server.h"

#include <errno.h>
#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <event2/listener.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>

#include "codec/world_write.h"
#include "daemon/log.h"
#include "daemon/routes.h"
#include "daemon/transfers.h"

enum { HEADER_BYTES_MAX = 32768, BACKLOG = 4096, PORT_MAX = 65535 };

static int append(const char *data, size_t size, void *buffer)
{
    return evbuffer_add(buffer, data, size);
}

void server_reply(struct evhttp_request *request, int status, json_t *body)
{
    struct evbuffer *out = evhttp_request_get_output_buffer(request);
    struct evkeyvalq *headers = evhttp_request_get_output_headers(request);
    if (evhttp_request_get_command(request) != EVHTTP_REQ_HEAD) {
        json_dump_callback(body, append, out, JSON_OUT_FLAGS);
        evbuffer_add(out, "\n", 1);
    }
    json_decref(body);
    evhttp_add_header(headers, "Content-Type", "application/json");
    evhttp_send_reply(request, status, NULL, NULL);
}

static bool holds_at(struct evbuffer *buffer, size_t offset, const char *text)
{
    char found[WORD_SIZE];
    struct evbuffer_ptr at;
    size_t length = strlen(text);
    return evbuffer_ptr_set(buffer, &at, offset, EVBUFFER_PTR_SET) == 0 &&
           evbuffer_copyout_from(buffer, &at, found, length) == (ev_ssize_t)length &&
           memcmp(found, text, length) == 0;
}

/*
 * evhttp 2.1 answers a body that is too large, or broken HTTP, with a page of HTML, and has no
 * hook for that. This sees the page go into the output buffer, and puts JSON in its place.
 */
static void replace_error_page(struct evbuffer *out, const struct evbuffer_cb_info *change,
                               void *context)
{
    static const char page_end[] = "</BODY></HTML>\n";
    const struct daemon *daemon = context;
    size_t size = evbuffer_get_length(out);
    if (change->n_added < sizeof page_end || !holds_at(out, size - strlen(page_end), page_end) ||
        !holds_at(out, 0, "HTTP/1."))
        return;
    struct fault fault = {0};
    if (holds_at(out, strlen("HTTP/1.1 "), "413"))
        fault_set(&fault, STATUS_TOO_LARGE, "too_large", NULL,
                  "the body is larger than %d bytes (server.max_body_bytes), or badly chunked",
                  daemon->config->server.max_body_bytes);
    else
        fault_set(&fault, STATUS_BAD_REQUEST, "bad_http", NULL,
                  "the request is not valid HTTP, or its headers are larger than %d bytes",
                  HEADER_BYTES_MAX);
    json_t *json = write_fault(&fault);
    char *body = json_dumps(json, JSON_OUT_FLAGS);
    evbuffer_unfreeze(out, 1);
    evbuffer_drain(out, size);
    evbuffer_freeze(out, 1);
    evbuffer_add_printf(out,
                        "HTTP/1.1 %d %s\r\nContent-Type: application/json\r\nConnection: close\r\n"
                        "Content-Length: %zu\r\n\r\n%s\n",
                        fault.status,
                        fault.status == STATUS_TOO_LARGE ? "Content Too Large" : "Bad Request",
                        strlen(body) + 1, body);
    free(body);
    json_decref(json);
}

static struct bufferevent *new_connection(struct event_base *base, void *daemon)
{
    struct bufferevent *connection = bufferevent_socket_new(base, -1, 0);
    if (connection)
        evbuffer_add_cb(bufferevent_get_output(connection), replace_error_page, daemon);
    return connection;
}

void server_apply_limits(struct daemon *daemon)
{
    const struct server *limits = &daemon->config->server;
    struct timeval idle = timeval_of(limits->idle_s);
    evhttp_set_max_body_size(daemon->http, limits->max_body_bytes);
    evhttp_set_timeout_tv(daemon->http, &idle);
}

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
    if (!host_is_loopback(host)) {
        log_line("cannot listen on %s: only loopback addresses are served, such as 127.0.0.1",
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
    evhttp_set_max_headers_size(daemon->http, HEADER_BYTES_MAX);
    evhttp_set_flags(daemon->http, EVHTTP_SERVER_LINGERING_CLOSE); /* so that a 413 is seen */
    evhttp_set_bevcb(daemon->http, new_connection, daemon);
    evhttp_set_gencb(daemon->http, routes_handle, daemon);
    server_apply_limits(daemon);
    return true;
}
