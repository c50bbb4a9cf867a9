#include "daemon/output/webhook.h"

#include <event2/buffer.h>
#include <inttypes.h>
#include <stdlib.h>

#include "platform/clock.h"
#include "platform/log.h"

enum { DOUBLINGS_MAX = 30 };

static const char SECRET_VARIABLE[] = "DIRECTOR_WEBHOOK_SECRET";
static const double LAST_CHANCE_S = 2;

struct batch {
    struct evbuffer *records; /* JSON objects, with commas between */
    uint64_t count;
    bool sealed; /* full, or tried: a retry holds the same records */
};

static void remove_batch(struct webhook *webhook, size_t index, uint64_t *tally)
{
    struct batch *batch = list_take(&webhook->batches, index);
    *tally += batch->count;
    webhook->queued_bytes -= evbuffer_get_length(batch->records);
    evbuffer_free(batch->records);
    free(batch);
}

static void drop_all(struct webhook *webhook)
{
    transfer_release(&webhook->transfer);
    while (webhook->batches.count)
        remove_batch(webhook, webhook->batches.count - 1, &webhook->dropped);
    list_release(&webhook->batches);
    webhook->failures = 0;
}

static void wait_for(struct webhook *webhook, double wait_s)
{
    struct timeval wait = timeval_of(wait_s);
    evtimer_add(webhook->timer, &wait);
}

/* It comes from the environment, so that nothing that shows or records a config holds it. */
static const char *secret(void)
{
    const char *given = getenv(SECRET_VARIABLE);
    return given && !given[strcspn(given, "\r\n")] ? given : "";
}

static void send_oldest(struct webhook *webhook)
{
    if (webhook->transfer.busy || !webhook->batches.count)
        return;
    struct batch *batch = webhook->batches.items[0];
    struct evbuffer *body = evbuffer_new();
    batch->sealed = true;
    evbuffer_add_printf(body, "{\"dropped\":%" PRIu64 ",\"records\":[", webhook->dropped);
    evbuffer_add(body, evbuffer_pullup(batch->records, -1), evbuffer_get_length(batch->records));
    evbuffer_add(body, "]}", sizeof "]}");
    const struct webhook_rules *rules = webhook->rules;
    struct destination server = {rules->url, secret(), rules->ca_file, rules->timeout_s};
    transfer_start(webhook->transfers, &webhook->transfer, &server,
                   (const char *)evbuffer_pullup(body, -1));
    evbuffer_free(body);
}

static void on_timer(evutil_socket_t socket, short what, void *webhook)
{
    (void)socket, (void)what;
    send_oldest(webhook);
}

static void schedule(struct webhook *webhook)
{
    if (!webhook->batches.count || webhook->transfer.busy || webhook->failures)
        return;
    if (((struct batch *)webhook->batches.items[0])->sealed)
        wait_for(webhook, 0);
    else if (!evtimer_pending(webhook->timer, NULL))
        wait_for(webhook, webhook->rules->every_s);
}

static void on_done(struct transfer *transfer, const char *failure)
{
    struct webhook *webhook = (struct webhook *)transfer;
    if (!failure) {
        if (webhook->failures)
            log_line("the telemetry webhook answers again");
        webhook->failures = 0;
        remove_batch(webhook, 0, &webhook->delivered);
        schedule(webhook);
        return;
    }
    if (!webhook->failures)
        log_line("the telemetry webhook failed (%s); retrying", failure);
    TEXT_SET(webhook->failure, failure);
    wait_for(webhook, lesser(webhook->rules->retry_max_s,
                             webhook->rules->every_s * exp2(webhook->failures)));
    webhook->failures += webhook->failures < DOUBLINGS_MAX;
}

void webhook_start(struct webhook *webhook, struct event_base *base, struct transfers *transfers)
{
    webhook->transfer.done = on_done;
    webhook->transfers = transfers;
    webhook->timer = evtimer_new(base, on_timer, webhook);
}

void webhook_use_rules(struct webhook *webhook, const struct webhook_rules *rules)
{
    webhook->rules = rules;
    if (!rules)
        drop_all(webhook);
    else if (webhook->failures)
        wait_for(webhook, 0); /* the reload may have mended the URL */
}

static bool wants(const struct webhook_rules *rules, enum record_type type)
{
    FOR_EACH (const struct config_value, listed, &rules->types)
        if (listed->integer == (int)type)
            return true;
    return !rules->types.count;
}

static struct batch *growing_batch(struct webhook *webhook)
{
    struct list *batches = &webhook->batches;
    struct batch *last = batches->count ? batches->items[batches->count - 1] : NULL;
    if (last && !last->sealed)
        return last;
    last = list_add(batches, sizeof *last);
    last->records = evbuffer_new();
    return last;
}

void webhook_add(struct webhook *webhook, enum record_type type, const char *json, size_t size)
{
    const struct webhook_rules *rules = webhook->rules;
    if (!rules || !wants(rules, type))
        return;
    struct batch *batch = growing_batch(webhook);
    size_t comma = batch->count++ > 0;
    evbuffer_add(batch->records, ",", comma);
    evbuffer_add(batch->records, json, size);
    webhook->queued_bytes += comma + size;
    batch->sealed = (double)evbuffer_get_length(batch->records) >=
                    lesser(rules->max_batch_bytes, rules->max_queue_bytes / 4.0);

    size_t oldest = webhook->transfer.busy;
    while (webhook->queued_bytes > (size_t)rules->max_queue_bytes &&
           oldest < webhook->batches.count)
        remove_batch(webhook, oldest, &webhook->dropped);
    schedule(webhook);
}

/* This runs on an event loop of its own, since the daemon's would start serving games again. */
static void send_the_rest(struct webhook *webhook)
{
    struct event_base *base = event_base_new();
    struct timeval limit = timeval_of(LAST_CHANCE_S);
    transfer_release(&webhook->transfer);
    event_free(webhook->timer);
    webhook_start(webhook, base, transfers_new(base));
    webhook->failures = 0;
    send_oldest(webhook);
    event_base_loopexit(base, &limit);
    while (webhook->batches.count && !webhook->failures && !event_base_got_exit(base)) {
        send_oldest(webhook);
        event_base_loop(base, EVLOOP_ONCE);
    }
    drop_all(webhook);
    event_free(webhook->timer);
    transfers_free(webhook->transfers);
    event_base_free(base);
}

void webhook_stop(struct webhook *webhook)
{
    if (webhook->batches.count) {
        send_the_rest(webhook);
    } else {
        drop_all(webhook);
        event_free(webhook->timer);
    }
    if (webhook->dropped)
        log_line("the telemetry webhook missed %" PRIu64 " records", webhook->dropped);
}
