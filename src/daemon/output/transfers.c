#include "daemon/output/transfers.h"

#include <stdlib.h>

#include "director/base/alloc.h"
#include "director/base/text.h"
#include "director/model/frame.h"
#include "platform/clock.h"

/* libcurl's default cache is so small that with many callbacks, each POST would reconnect. */
static const long CACHED_CONNECTIONS = 8192;

struct transfers {
    struct event_base *base;
    CURLM *multi;
    struct event *timer;
};

static void finish(struct transfers *transfers, CURL *easy, CURLcode result)
{
    char *owner = NULL;
    long status = 0;
    char failure[MESSAGE_SIZE];
    curl_easy_getinfo(easy, CURLINFO_PRIVATE, &owner);
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    curl_multi_remove_handle(transfers->multi, easy);
    if (status)
        TEXT_FORMAT(failure, "it answered with status %ld", status);
    else
        TEXT_SET(failure, curl_easy_strerror(result));

    /* A 2xx status means that the game has the body, even if the rest of its answer failed. */
    struct transfer *transfer = (struct transfer *)(void *)owner;
    transfer->busy = false;
    transfer->done(transfer, status / 100 == 2 ? NULL : failure);
}

static void act(struct transfers *transfers, curl_socket_t socket, int events)
{
    int left;
    curl_multi_socket_action(transfers->multi, socket, events, &left);
    const CURLMsg *message;
    while ((message = curl_multi_info_read(transfers->multi, &left)))
        if (message->msg == CURLMSG_DONE)
            finish(transfers, message->easy_handle, message->data.result);
}

static void on_ready(evutil_socket_t socket, short what, void *transfers)
{
    act(transfers, socket,
        (what & EV_READ ? CURL_CSELECT_IN : 0) | (what & EV_WRITE ? CURL_CSELECT_OUT : 0));
}

static void on_timer(evutil_socket_t socket, short what, void *transfers)
{
    (void)socket, (void)what;
    act(transfers, CURL_SOCKET_TIMEOUT, 0);
}

static int watch_socket(CURL *easy, curl_socket_t socket, int what, void *context, void *watcher)
{
    (void)easy;
    struct transfers *transfers = context;
    if (watcher)
        event_free(watcher);
    watcher = NULL;
    if (what != CURL_POLL_REMOVE) {
        int events = (what & CURL_POLL_IN ? EV_READ : 0) | (what & CURL_POLL_OUT ? EV_WRITE : 0);
        watcher =
            event_new(transfers->base, socket, (short)(events | EV_PERSIST), on_ready, transfers);
        event_add(watcher, NULL);
    }
    curl_multi_assign(transfers->multi, socket, watcher);
    return 0;
}

static int set_timer(CURLM *multi, long timeout_ms, void *context)
{
    (void)multi;
    const struct transfers *transfers = context;
    struct timeval wait = timeval_of((double)timeout_ms / 1000);
    return timeout_ms < 0 ? evtimer_del(transfers->timer) : evtimer_add(transfers->timer, &wait);
}

struct transfers *transfers_new(struct event_base *base)
{
    struct transfers *transfers = alloc_zeroed(sizeof *transfers);
    transfers->base = base;
    transfers->timer = evtimer_new(base, on_timer, transfers);
    transfers->multi = curl_multi_init();
    if (!transfers->timer || !transfers->multi)
        abort();
    curl_multi_setopt(transfers->multi, CURLMOPT_SOCKETFUNCTION, watch_socket);
    curl_multi_setopt(transfers->multi, CURLMOPT_SOCKETDATA, transfers);
    curl_multi_setopt(transfers->multi, CURLMOPT_TIMERFUNCTION, set_timer);
    curl_multi_setopt(transfers->multi, CURLMOPT_TIMERDATA, transfers);
    curl_multi_setopt(transfers->multi, CURLMOPT_MAXCONNECTS, CACHED_CONNECTIONS);
    return transfers;
}

void transfers_free(struct transfers *transfers)
{
    curl_multi_cleanup(transfers->multi);
    event_free(transfers->timer);
    free(transfers);
}

static size_t discard(const char *data, size_t size, size_t count, void *context)
{
    (void)data, (void)context;
    return size * count;
}

static struct curl_slist *new_headers(const char *secret)
{
    char line[2 * PATH_SIZE];
    TEXT_FORMAT(line, "X-Director-Secret: %s", secret);
    /* An empty Expect stops libcurl from waiting for a 100 that a game's listener never sends. */
    struct curl_slist *headers =
        curl_slist_append(curl_slist_append(NULL, "Content-Type: application/json"), "Expect:");
    return secret[0] ? curl_slist_append(headers, line) : headers;
}

static CURL *new_handle(struct transfer *transfer)
{
    CURL *easy = curl_easy_init();
    if (!easy)
        abort();
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "directord/" PACKAGE_VERSION);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_PROXY, ""); /* http_proxy would apply even to loopback */
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    /* Otherwise, giving up on a transfer waits for its name lookup, and the event loop with it. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
#endif
    return easy;
}

void transfer_start(struct transfers *transfers, struct transfer *transfer, const char *url,
                    const char *secret, const char *json, double timeout_s)
{
    if (!transfer->easy) {
        transfer->headers = new_headers(secret);
        transfer->easy = new_handle(transfer);
    }
    curl_easy_setopt(transfer->easy, CURLOPT_URL, url);
    curl_easy_setopt(transfer->easy, CURLOPT_TIMEOUT_MS, (long)(timeout_s * 1000));
    curl_easy_setopt(transfer->easy, CURLOPT_POSTFIELDSIZE, (long)strlen(json));
    curl_easy_setopt(transfer->easy, CURLOPT_COPYPOSTFIELDS, json);
    transfer->busy = curl_multi_add_handle(transfers->multi, transfer->easy) == CURLM_OK;
}

void transfer_release(struct transfers *transfers, struct transfer *transfer)
{
    if (!transfer->easy)
        return;
    if (transfer->busy)
        curl_multi_remove_handle(transfers->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    transfer->easy = NULL;
    transfer->headers = NULL;
    transfer->busy = false;
}
