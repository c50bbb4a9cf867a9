#include "daemon/http/connections.h"

#include <stdlib.h>

#include "daemon/http/evhttp_gaps.h"
#include "daemon/http/lingering_close.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/net.h"
#include "platform/system.h"
#include "protocol/world_write.h"

enum { STATUS_CONTINUE = 100 };
enum { HEADER_BYTES_MAX = 32768, REFUSAL_SIZE = 1024, COMPLAIN_EVERY_S = 60 };
/* No more of a body is read from a caller who needs a token and has shown none. */
enum { STRANGER_BODY_BYTES_MAX = 32768 };

static const struct timeval ACCEPT_PAUSE = {.tv_usec = 100000};

struct connection {
    struct connections *all;
    struct bufferevent *stream;
    struct evhttp_connection *http; /* NULL until adopted; on_close frees this struct with it */
    struct event *deadline;
    bool awaited;                   /* a request has begun, and the deadline runs */
    bool is_bounded, is_stranger;   /* this request, as far as it has been read */
    bool has_first_line, posts_map; /* the same */
    bool refused;
};

static size_t write_refusal(char text[REFUSAL_SIZE], const struct fault *fault, const char *reason)
{
    static const char challenge[] = "WWW-Authenticate: " TOKENS_CHALLENGE "\r\n";
    json_t *json = write_fault(fault);
    char *body = json_dumps(json, JSON_OUT_FLAGS);
    text_format(text, REFUSAL_SIZE,
                "HTTP/1.1 %d %s\r\n%sContent-Type: application/json\r\nConnection: close\r\n"
                "Content-Length: %zu\r\n\r\n%s\n",
                fault->status, reason, fault->status == STATUS_UNAUTHORIZED ? challenge : "",
                strlen(body) + 1, body);
    free(body);
    json_decref(json);
    return strlen(text);
}

/* Frees the connection. One that is not reading its replies is told nothing. */
static void turn_away(struct connection *connection, const struct fault *fault, const char *reason)
{
    char text[REFUSAL_SIZE];
    size_t length = write_refusal(text, fault, reason);
    connection->refused = !evbuffer_get_length(bufferevent_get_output(connection->stream)) &&
                          net_send(bufferevent_getfd(connection->stream), text, length) > 0;
    evhttp_connection_free(connection->http);
}

static bool has_map_limit(const struct connection *connection)
{
    const struct server *limits = connection->all->limits;
    return connection->posts_map && limits->max_map_bytes > limits->max_body_bytes;
}

static int body_limit(const struct connection *connection)
{
    const struct server *limits = connection->all->limits;
    return has_map_limit(connection) ? limits->max_map_bytes : limits->max_body_bytes;
}

/* Returns the reason for the status line. */
static const char *explain_error_page(const struct connection *connection, int status,
                                      struct fault *fault)
{
    if (status != STATUS_TOO_LARGE) {
        fault_set(fault, STATUS_BAD_REQUEST, "bad_http", NULL,
                  "the request is not valid HTTP, or its headers are larger than %d bytes",
                  HEADER_BYTES_MAX);
        return "Bad Request";
    }
    if (connection->is_stranger) {
        fault_set(fault, STATUS_UNAUTHORIZED, "unauthorized", NULL,
                  "this daemon needs a token that it knows, as Authorization: Bearer TOKEN");
        return "Unauthorized";
    }
    fault_set(fault, STATUS_TOO_LARGE, "too_large", NULL,
              "the body is larger than %d bytes (server.%s), or badly chunked",
              body_limit(connection),
              has_map_limit(connection) ? "max_map_bytes" : "max_body_bytes");
    return "Content Too Large";
}

/* evhttp answers a body that is too large, or broken HTTP, by itself and in HTML. */
static void replace_error_page(struct connection *connection, struct evbuffer *out, int status)
{
    struct fault fault = {0};
    const char *reason = explain_error_page(connection, status, &fault);
    char text[REFUSAL_SIZE];
    write_refusal(text, &fault, reason);
    connection->refused = true;
    gaps_replace_reply(out, text);
}

static void bound_input(struct connection *connection, bool is_stranger)
{
    int most = body_limit(connection);
    if (is_stranger && most > STRANGER_BODY_BYTES_MAX)
        most = STRANGER_BODY_BYTES_MAX;
    connection->is_bounded = true;
    connection->is_stranger = is_stranger;
    evhttp_connection_set_max_body_size(connection->http, most);
    /* evhttp holds a whole body in the input, and goes on reading while a reply is stuck. */
    bufferevent_setwatermark(connection->stream, EV_READ, 0,
                             (size_t)most + (size_t)2 * HEADER_BYTES_MAX);
}

/* evhttp's own timeout counts only silence, so a client that sends slowly would never meet it. */
static void await_request(struct connection *connection)
{
    struct timeval wait = timeval_of(connection->all->limits->request_s);
    connection->awaited = true;
    evtimer_add(connection->deadline, &wait);
    connection->is_bounded = connection->has_first_line = connection->posts_map = false;
}

static void read_first_line(struct connection *connection, struct evbuffer *in)
{
    char path[PATH_SIZE];
    if (connection->has_first_line || !gaps_next_path(in, path, sizeof path))
        return;
    connection->has_first_line = true;
    connection->posts_map = text_ends_with(path, "/map");
    connection->is_bounded = connection->is_bounded && !connection->posts_map;
}

/* This only decides whether the body is read. The routes check the token's rights. */
static bool shows_token(const struct tokens *tokens, struct evbuffer *in)
{
    char value[2 * PATH_SIZE];
    if (!gaps_next_header(in, "Authorization", value, sizeof value))
        return false;
    const char *token = tokens_bearer(value);
    return token && tokens_find(tokens, token);
}

static void on_input(struct evbuffer *in, const struct evbuffer_cb_info *change, void *context)
{
    struct connection *connection = context;
    if (change->n_added && !connection->awaited)
        await_request(connection);
    read_first_line(connection, in);
    if (!connection->is_bounded)
        bound_input(connection, connection->all->tokens != NULL);
    if (connection->is_stranger && shows_token(connection->all->tokens, in))
        bound_input(connection, false);
}

static void on_output(struct evbuffer *out, const struct evbuffer_cb_info *change, void *context)
{
    struct connection *connection = context;
    if (!change->n_added || connection->refused)
        return;
    int status = gaps_reply_status(out);
    if (status >= STATUS_BAD_REQUEST && !change->orig_size && !connection->all->is_routing)
        replace_error_page(connection, out, status);
    if (connection->awaited && status != STATUS_CONTINUE) {
        connection->awaited = false;
        evtimer_del(connection->deadline);
        struct evbuffer *in = bufferevent_get_input(connection->stream);
        if (evbuffer_get_length(in)) { /* the next has begun already */
            await_request(connection);
            read_first_line(connection, in);
        }
    }
}

static void on_request(struct evhttp_request *request, void *context)
{
    struct connections *all = context;
    all->is_routing = true;
    all->route(request, all->route_context);
    all->is_routing = false;
}

static void on_close(struct evhttp_connection *http, void *context)
{
    struct connection *connection = context;
    struct connections *all = connection->all;
    if (all->closed)
        all->closed(all->closed_context, http);
    if (list_has(&all->deferred, http))
        list_remove(&all->deferred, http);
    if (connection->refused)
        linger_on(&all->lingering, connection->stream);
    evbuffer_remove_cb(bufferevent_get_input(connection->stream), on_input, connection);
    evbuffer_remove_cb(bufferevent_get_output(connection->stream), on_output, connection);
    event_free(connection->deadline);
    free(connection);
    all->open--;
}

static void adopt(struct connection *connection)
{
    struct connections *all = connection->all;
    struct evhttp_connection *http = gaps_connection_of(connection->stream);
    bufferevent_decref(connection->stream);
    if (!http) {
        event_free(connection->deadline);
        free(connection);
        return;
    }
    connection->http = http;
    evhttp_connection_set_closecb(http, on_close, connection);
    evbuffer_add_cb(bufferevent_get_input(connection->stream), on_input, connection);
    evbuffer_add_cb(bufferevent_get_output(connection->stream), on_output, connection);
    if (++all->open <= all->most)
        return;
    struct fault fault = {0};
    fault_set(&fault, STATUS_UNAVAILABLE, "too_many_connections", NULL,
              "%zu connections are open already (server.max_connections, or half of the limit on "
              "open files)",
              all->most);
    all->refused++;
    turn_away(connection, &fault, "Service Unavailable");
}

static void on_deadline(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    struct connection *connection = context;
    if (!connection->http) {
        adopt(connection);
        return;
    }
    if (list_has(&connection->all->deferred, connection->http))
        return;
    struct fault fault = {0};
    fault_set(&fault, STATUS_TIMEOUT, "too_slow", NULL,
              "the request took more than %g s to arrive (server.request_s)",
              connection->all->limits->request_s);
    connection->all->timed_out++;
    turn_away(connection, &fault, "Request Timeout");
}

/* The adoption runs once evhttp has set the stream up, and before anything is read from it. */
static struct bufferevent *new_stream(struct event_base *base, void *all)
{
    struct connection *connection = alloc_zeroed(sizeof *connection);
    *connection =
        (struct connection){.all = all,
                            .stream = bufferevent_socket_new(base, -1, BEV_OPT_CLOSE_ON_FREE),
                            .deadline = evtimer_new(base, on_deadline, connection)};
    if (!connection->stream || !connection->deadline)
        abort();
    bufferevent_incref(connection->stream);
    event_active(connection->deadline, EV_TIMEOUT, 0);
    return connection->stream;
}

static void resume_accepting(evutil_socket_t socket, short what, void *listener)
{
    (void)socket, (void)what;
    evconnlistener_enable(listener);
}

/* With no descriptor left, accept fails at once and for ever, and the loop would spin. */
static void pause_accepting(struct evconnlistener *listener, void *http)
{
    (void)http;
    static double quiet_until_s; /* evhttp keeps this callback's argument for itself */
    const char *cause = net_error_text();
    if (clock_now_s() >= quiet_until_s) {
        log_line("cannot accept connections: %s; new ones must wait", cause);
        quiet_until_s = clock_now_s() + COMPLAIN_EVERY_S;
    }
    evconnlistener_disable(listener);
    event_base_once(evconnlistener_get_base(listener), -1, EV_TIMEOUT, resume_accepting, listener,
                    &ACCEPT_PAUSE);
}

void connections_watch(struct connections *connections, struct evhttp *http,
                       struct evconnlistener *listener)
{
    connections->http = http;
    evhttp_set_max_headers_size(http, HEADER_BYTES_MAX);
    evhttp_set_gencb(http, on_request, connections);
    evhttp_set_bevcb(http, new_stream, connections);
    evconnlistener_set_error_cb(listener, pause_accepting);
}

void connections_limit(struct connections *connections, const struct server *limits,
                       const struct tokens *tokens)
{
    struct timeval idle = timeval_of(limits->idle_s);
    connections->limits = limits;
    connections->tokens = tokens;
    connections->most = (size_t)limits->max_connections;
    /* The other half is for journals and pushes. */
    if (system_file_limit() / 2 < connections->most)
        connections->most = system_file_limit() / 2;
    evhttp_set_timeout_tv(connections->http, &idle);
}

void connections_defer(struct connections *connections, struct evhttp_request *request)
{
    list_push(&connections->deferred, evhttp_request_get_connection(request));
}

bool connections_resume(struct connections *connections, struct evhttp_request *request)
{
    struct evhttp_connection *http = evhttp_request_get_connection(request);
    if (http)
        list_remove(&connections->deferred, http);
    else
        evhttp_request_free(request);
    return http != NULL;
}

void connections_free(struct connections *connections)
{
    list_release(&connections->deferred);
    linger_stop_all(&connections->lingering);
}
