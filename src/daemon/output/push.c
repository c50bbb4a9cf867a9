#include "daemon/output/push.h"

#include <stdlib.h>
#include <strings.h>

#include "daemon/output/transfers.h"
#include "lib/replies.h"
#include "platform/clock.h"
#include "platform/log.h"
#include "platform/net.h"
#include "protocol/world_write.h"

enum { DOUBLINGS_MAX = 30 };

/* The outbox is the only queue: each attempt takes what is live then, so nothing stale is sent. */
struct push_queue {
    struct transfer transfer;
    struct pusher *pusher;
    const struct session *session;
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
    return net_is_loopback_ipv4(host) || strcasecmp(host, "localhost") == 0 ||
           text_equal(host, "[::1]") || text_equal(host, "::1");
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
    struct push_queue *queue = (struct push_queue *)transfer;
    const struct session *session = queue->session;
    if (!failure) {
        if (queue->failures)
            log_line("world %s: its callback answers again", session->id);
        queue->pusher->delivered++;
        queue->delivered = queue->in_flight;
        queue->failures = 0;
        push_queue_send(queue);
        return;
    }
    queue->pusher->failed++;
    if (!queue->failures)
        log_line("world %s: a push failed (%s); retrying, and replies carry the commands too",
                 session->id, failure);
    const struct push *rules = &session->config->push;
    double doublings = lesser(queue->failures, DOUBLINGS_MAX);
    struct timeval wait =
        timeval_of(lesser(rules->retry_max_s, rules->retry_first_s * exp2(doublings)));
    queue->failures += queue->failures < INT32_MAX;
    TEXT_SET(queue->failure, failure);
    evtimer_add(queue->retry, &wait);
}

static void on_retry(evutil_socket_t socket, short what, void *queue)
{
    (void)socket, (void)what;
    push_queue_send(queue);
}

struct push_queue *push_queue_new(struct pusher *pusher, const struct session *session)
{
    struct push_queue *queue = alloc_zeroed(sizeof *queue);
    queue->transfer.done = on_done;
    queue->pusher = pusher;
    queue->session = session;
    queue->retry = evtimer_new(pusher->base, on_retry, queue);
    return queue;
}

void push_queue_restart(struct push_queue *queue)
{
    transfer_release(&queue->transfer);
    evtimer_del(queue->retry);
    queue->delivered = queue->in_flight = 0;
    queue->failures = 0;
    queue->barred = false;
}

void push_queue_free(struct push_queue *queue)
{
    push_queue_restart(queue);
    event_free(queue->retry);
    free(queue);
}

static bool has_undelivered(const struct push_queue *queue)
{
    const struct list *live = &queue->session->world->actors.outbox.commands;
    return live->count &&
           ((const struct command *)live->items[live->count - 1])->id > queue->delivered;
}

void push_queue_send(struct push_queue *queue)
{
    const struct session *session = queue->session;
    const struct push *rules = &session->config->push;
    if (!session->callback[0] || queue->barred || queue->transfer.busy || !has_undelivered(queue) ||
        evtimer_pending(queue->retry, NULL))
        return;
    json_t *commands = write_commands(session->world, queue->delivered, (size_t)rules->max_batch);
    json_t *last = json_array_get(commands, json_array_size(commands) - 1);
    queue->in_flight = json_integer_value(json_object_get(last, "id"));
    json_t *batch = reply_head(session);
    json_put(batch, "commands", commands);
    char *body = json_dumps(batch, JSON_OUT_FLAGS);
    struct destination game = {session->callback, session->secret, rules->ca_file,
                               rules->timeout_s};
    transfer_start(queue->pusher->transfers, &queue->transfer, &game, body);
    free(body);
    json_decref(batch);
}

void push_queue_check_callback(struct push_queue *queue)
{
    const struct session *session = queue->session;
    struct fault fault = {0};
    bool barred = session->callback[0] && !push_allows(session->config, session->callback, &fault);
    if (barred)
        TEXT_SET(queue->failure, fault.status == STATUS_UNAVAILABLE
                                     ? fault.message
                                     : "push.hosts no longer lists its callback");
    if (barred && !queue->barred)
        log_line("world %s: nothing is pushed, because %s", session->id, queue->failure);
    queue->barred = barred;
    push_queue_send(queue);
}

bool push_queue_is_failing(const struct push_queue *queue)
{
    return queue->failures || queue->barred;
}

/* The URL is left out, since it may hold a secret. */
json_t *push_queue_write_status(const struct push_queue *queue)
{
    json_t *status = json_object();
    const char *state = push_queue_is_failing(queue) ? "failing" : "ok";
    json_put_text(status, "state", queue->session->callback[0] ? state : "none");
    json_put_number(status, "delivered", (double)queue->delivered);
    json_put_number(status, "failures", queue->failures);
    if (push_queue_is_failing(queue))
        json_put_text(status, "error", queue->failure);
    return status;
}
