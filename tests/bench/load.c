#include "tests/bench/load.h"

#include <event2/event.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/uio.h>
#include <unistd.h>

#include "director/model/frame.h"
#include "platform/clock.h"
#include "tests/daemon/load_game.h"

enum { HANGING_ONE_IN = 10, REPLY_BYTES_MAX = 1 << 24 };

struct client {
    struct load *load;
    struct load_game *game;
    size_t index;
    int socket, frames_left;
    struct event *readable, *timer;
    double due_s;
};

struct load {
    const struct running_daemon *server;
    struct event_base *base;
    struct evhttp *callbacks;
    int callback_port;
    bool hang, paced;
    struct list clients, hung;
    size_t busy, counted;
    double *latencies_ms;
    char reply[REPLY_BYTES_MAX];
};

static void on_push(struct evhttp_request *request, void *context)
{
    struct load *load = context;
    if (load->hang && text_equal(evhttp_request_get_uri(request), "/can-hang"))
        list_push(&load->hung, request);
    else
        evhttp_send_reply(request, HTTP_OK, "OK", NULL);
}

void load_hang_callbacks(struct load *load, bool hang)
{
    load->hang = hang;
    FOR_EACH (struct evhttp_request, request, &load->hung)
        evhttp_send_reply(request, HTTP_OK, "OK", NULL);
    list_release(&load->hung);
}

struct load *load_new(const struct running_daemon *server)
{
    struct load *load = alloc_zeroed(sizeof *load);
    struct event_config *config = event_config_new();
    event_config_set_flag(config, EVENT_BASE_FLAG_PRECISE_TIMER | EVENT_BASE_FLAG_NO_CACHE_TIME);
    load->server = server;
    load->base = event_base_new_with_config(config);
    event_config_free(config);
    load->callbacks = evhttp_new(load->base);
    evhttp_set_gencb(load->callbacks, on_push, load);
    int socket =
        evhttp_bound_socket_get_fd(evhttp_bind_socket_with_handle(load->callbacks, "127.0.0.1", 0));
    struct sockaddr_in bound = {0};
    socklen_t size = sizeof bound;
    getsockname(socket, (struct sockaddr *)&bound, &size);
    load->callback_port = ntohs(bound.sin_port);
    return load;
}

void load_free(struct load *load)
{
    load_hang_callbacks(load, false);
    FOR_EACH (struct client, client, &load->clients) {
        event_free(client->readable);
        event_free(client->timer);
        close(client->socket);
        load_game_free(client->game);
    }
    list_free(&load->clients);
    evhttp_free(load->callbacks);
    event_base_free(load->base);
    free(load);
}

static void post_frame(int socket, size_t world, const char *frame, size_t length)
{
    char head[MESSAGE_SIZE];
    TEXT_FORMAT(head,
                "POST /v1/worlds/w%zu/frames HTTP/1.1\r\nHost: 127.0.0.1\r\n"
                "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n",
                world, length);
    struct iovec parts[] = {{head, strlen(head)}, {(char *)frame, length}};
    if (writev(socket, parts, 2) != (ssize_t)(strlen(head) + length))
        FAIL("a frame could not be sent");
}

static void send_frame(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    struct client *client = context;
    size_t length;
    const char *frame = load_game_next_frame(client->game, &length);
    post_frame(client->socket, client->index, frame, length);
}

/* A reply is written at once, so once it has begun, waiting for the rest is brief. */
static const char *read_reply(struct load *load, int socket)
{
    static const char length_header[] = "Content-Length: ";
    char *reply = load->reply;
    for (size_t size = 0;;) {
        ssize_t got = read(socket, reply + size, REPLY_BYTES_MAX - 1 - size);
        if (got <= 0)
            FAIL("a reply was cut short");
        size += (size_t)got;
        reply[size] = '\0';
        const char *blank = strstr(reply, "\r\n\r\n");
        const char *length = strstr(reply, length_header);
        if (!blank || !length ||
            strlen(blank + 4) < strtoul(length + strlen(length_header), NULL, 10))
            continue;
        if (strncmp(reply, "HTTP/1.1 200", strlen("HTTP/1.1 200")) != 0)
            FAIL("a frame was refused: %s", reply);
        return blank + 4;
    }
}

const char *load_exchange(struct load *load, int socket, const char *frame)
{
    post_frame(socket, 0, frame, strlen(frame));
    return read_reply(load, socket);
}

static void send_when_due(struct client *client)
{
    struct timeval wait = timeval_of(greater(0, client->due_s - clock_now_s()));
    if (client->load->paced)
        evtimer_add(client->timer, &wait);
    else
        send_frame(-1, 0, client);
}

static void on_reply(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    struct client *client = context;
    struct load *load = client->load;
    const char *body = read_reply(load, client->socket);
    if (load->paced && client->index % HANGING_ONE_IN)
        load->latencies_ms[load->counted++] = (clock_now_s() - client->due_s) * 1e3;
    load_game_obey(client->game, body);
    client->due_s += 1.0 / LOAD_GAME_FRAMES_PER_S;
    if (--client->frames_left > 0)
        send_when_due(client);
    else if (--load->busy == 0)
        event_base_loopbreak(load->base);
}

void load_grow(struct load *load, size_t count, int scale, bool pushing)
{
    for (size_t index = load->clients.count; index < count; index++) {
        if (pushing)
            ok(post_to(load->server, FORMAT("w%zu", index), "open",
                       quoted("{'seed': %zu, 'callback': 'http://127.0.0.1:%d/%s'}", index,
                              load->callback_port, index % HANGING_ONE_IN ? "" : "can-hang")));
        struct client *client = list_add(&load->clients, sizeof *client);
        *client = (struct client){.load = load,
                                  .game = load_game_new((unsigned)index, scale),
                                  .index = index,
                                  .socket = http_connect(load->server),
                                  .timer = evtimer_new(load->base, send_frame, client)};
        int on = 1;
        setsockopt(client->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        client->readable =
            event_new(load->base, client->socket, EV_READ | EV_PERSIST, on_reply, client);
        event_add(client->readable, NULL);
    }
}

static void run(struct load *load, size_t first, size_t count, int frames)
{
    double start_s = clock_now_s() + 0.01;
    load->busy = count;
    for (size_t i = 0; i < count; i++) {
        struct client *client = load->clients.items[first + i];
        client->frames_left = frames;
        client->due_s = start_s + (double)i / (double)count / LOAD_GAME_FRAMES_PER_S;
        send_when_due(client);
    }
    event_base_dispatch(load->base);
}

void load_rush(struct load *load, size_t first, int frames)
{
    static const size_t at_once = 16;
    load->paced = false;
    for (size_t all = load->clients.count; first < all; first += at_once)
        run(load, first, all - first < at_once ? all - first : at_once, frames);
}

struct measurements load_pace(struct load *load, int seconds)
{
    int frames = seconds * LOAD_GAME_FRAMES_PER_S;
    struct measurements latencies_ms = {0};
    load->latencies_ms = measurements_extend(&latencies_ms, load->clients.count * (size_t)frames);
    load->counted = 0;
    load->paced = true;
    run(load, 0, load->clients.count, frames);
    latencies_ms.count = load->counted;
    return latencies_ms;
}

void load_play(struct load *load, int seconds)
{
    struct measurements unused = load_pace(load, seconds);
    measurements_free(&unused);
}

double load_count_spawns(const struct load *load)
{
    double spawns = 0;
    FOR_EACH (const struct client, client, &load->clients)
        spawns += (double)load_game_count_spawns(client->game);
    return spawns;
}
