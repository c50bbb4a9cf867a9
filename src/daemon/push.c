#include "daemon/push.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <strings.h>

#include "codec/world_write.h"
#include "daemon/clock.h"
#include "daemon/log.h"
#include "daemon/transfers.h"
#include "engine/replies.h"

enum { DOUBLINGS_MAX = 30 };

/* The outbox is the only queue: each attempt takes what is live then, so nothing stale is sent. */
struct courier {
    struct transfer transfer;
    struct pusher *pusher;
    const struct game *game;
    struct event *retry;
    int64_t delivered, in_flight; /* the last command id of each */
    int failures;                 /* in a row */
    char failure[MESSAGE_SIZE];
    bool barred; /* the callback may not, or cannot, be called */
};

struct pusher *pusher_new(struct event_base *base)
{
    struct pusher *pusher = alloc_zeroed(sizeof *pusher);
    *pusher = (struct pusher){.base = base, .transfers = transfers_new(base)};
    return pusher;
}

void pusher_free(struct pusher *pusher)
{
    transfers_free(pusher->transfers);
    free(pusher);
}

bool host_is_loopback(const char *host)
{
    struct in_addr address;
    if (inet_pton(AF_INET, host, &address) == 1)
        return ntohl(address.s_addr) >> 24 == 127;
    return strcasecmp(host, "localhost") == 0 || text_equal(host, "[::1]") ||
           text_equal(host, "::1");
}

bool hosts_have(const struct list *hosts, const char *host)
{
    FOR_EACH (const struct config_value, listed, hosts)
        if (strcasecmp(listed->text, host) == 0)
            return true;
    return false;
}

/* The URL is judged by the parser that will use it. */
bool push_allows(const struct config *config, const char *url, struct fault *fault)
{
    CURLU *parsed = curl_url();
    char *scheme = NULL;
    char *host = NULL;
    bool is_http = curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK &&
                   curl_url_get(parsed, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
                   curl_url_get(parsed, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
                   (text_equal(scheme, "http") || text_equal(scheme, "https"));
    if (!is_http)
        fault_set(fault, STATUS_BAD_REQUEST, "bad_callback", "callback",
                  "callback must be an http:// or https:// URL");
    else if (!host_is_loopback(host) && !hosts_have(&config->push.hosts, host))
        fault_set(fault, STATUS_BAD_REQUEST, "bad_callback", "callback",
                  "the callback's host, %s, is not loopback, and push.hosts does not list it",
                  host);
    curl_free(scheme);
    curl_free(host);
    curl_url_cleanup(parsed);
    return !fault->status;
}

static void on_done(struct transfer *transfer, const char *failure)
{
    struct courier *courier = (struct courier *)transfer;
    const struct game *game = courier->game;
    if (!failure) {
        if (courier->failures)
            log_line("world %s: its callback answers again", game->id);
        courier->pusher->delivered++;
        courier->delivered = courier->in_flight;
        courier->failures = 0;
        courier_send(courier);
        return;
    }
    courier->pusher->failed++;
    if (!courier->failures)
        log_line("world %s: a push failed (%s); retrying, and replies carry the commands too",
                 game->id, failure);
    const struct push *rules = &game->config->push;
    double doublings = lesser(courier->failures, DOUBLINGS_MAX);
    struct timeval wait =
        timeval_of(lesser(rules->retry_max_s, rules->retry_first_s * exp2(doublings)));
    courier->failures += courier->failures < INT32_MAX;
    TEXT_SET(courier->failure, failure);
    evtimer_add(courier->retry, &wait);
}

static void on_retry(evutil_socket_t socket, short what, void *courier)
{
    (void)socket, (void)what;
    courier_send(courier);
}

struct courier *courier_new(struct pusher *pusher, const struct game *game)
{
    struct courier *courier = alloc_zeroed(sizeof *courier);
    courier->transfer.done = on_done;
    courier->pusher = pusher;
    courier->game = game;
    courier->retry = evtimer_new(pusher->base, on_retry, courier);
    return courier;
}

void courier_restart(struct courier *courier)
{
    transfer_release(courier->pusher->transfers, &courier->transfer);
    evtimer_del(courier->retry);
    courier->delivered = courier->in_flight = 0;
    courier->failures = 0;
    courier->barred = false;
}

void courier_free(struct courier *courier)
{
    courier_restart(courier);
    event_free(courier->retry);
    free(courier);
}

static bool has_undelivered(const struct courier *courier)
{
    const struct list *live = &courier->game->world->actors.outbox.commands;
    return live->count &&
           ((const struct command *)live->items[live->count - 1])->id > courier->delivered;
}

void courier_send(struct courier *courier)
{
    const struct game *game = courier->game;
    const struct push *rules = &game->config->push;
    if (!game->callback[0] || courier->barred || courier->transfer.busy ||
        !has_undelivered(courier) || evtimer_pending(courier->retry, NULL))
        return;
    json_t *commands = write_commands(game->world, courier->delivered, (size_t)rules->max_batch);
    json_t *last = json_array_get(commands, json_array_size(commands) - 1);
    courier->in_flight = json_integer_value(json_object_get(last, "id"));
    json_t *batch = reply_head(game);
    json_put(batch, "commands", commands);
    char *body = json_dumps(batch, JSON_OUT_FLAGS);
    transfer_start(courier->pusher->transfers, &courier->transfer, game->callback, game->secret,
                   body, rules->timeout_s);
    free(body);
    json_decref(batch);
}

void courier_check_callback(struct courier *courier)
{
    const struct game *game = courier->game;
    struct fault fault = {0};
    bool barred = game->callback[0] && !push_allows(game->config, game->callback, &fault);
    if (barred)
        TEXT_SET(courier->failure, fault.status == STATUS_UNAVAILABLE
                                       ? fault.message
                                       : "push.hosts no longer lists its callback");
    if (barred && !courier->barred)
        log_line("world %s: nothing is pushed, for %s", game->id, courier->failure);
    courier->barred = barred;
    courier_send(courier);
}

bool courier_is_failing(const struct courier *courier)
{
    return courier->failures || courier->barred;
}

/* The URL is left out, since it may hold a secret. */
json_t *courier_write_status(const struct courier *courier)
{
    json_t *status = json_object();
    const char *state = courier_is_failing(courier) ? "failing" : "ok";
    json_put_text(status, "state", courier->game->callback[0] ? state : "none");
    json_put_number(status, "delivered", (double)courier->delivered);
    json_put_number(status, "failures", courier->failures);
    if (courier_is_failing(courier))
        json_put_text(status, "error", courier->failure);
    return status;
}
