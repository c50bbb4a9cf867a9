#include "daemon/output/transfers.h"

#include <stdlib.h>

#include "director/base/alloc.h"
#include "director/base/list.h"
#include "director/base/text.h"
#include "director/model/frame.h"
#include "platform/clock.h"

/* libcurl's default cache is so small that with many callbacks, each POST would reconnect. */
static const long CACHED_CONNECTIONS = 8192;
/* Far past any timeout of ours, in place of libcurl's five minutes. */
static const long CONNECT_TIMEOUT_S = 86400;

struct transfers {
    struct event_base *base;
    CURLM *multi;
    struct event *timer;
    struct list orphans; /* of struct transfer_handle */
};

/*
 * If libcurl ends a transfer during its name lookup, it waits for the lookup, and the event loop
 * with it. So the timeout is our own, and such a handle is left to run with no owner. It is refused
 * a connection, and freed once it fails.
 */
struct transfer_handle {
    struct transfers *all;
    struct transfer *owner; /* NULL for an orphan */
    CURL *easy;
    struct curl_slist *headers;
    char *ca_file;
    struct event *deadline;
    bool is_looking_up, has_answer;
};

static void free_handle(struct transfer_handle *handle)
{
    curl_multi_remove_handle(handle->all->multi, handle->easy);
    curl_easy_cleanup(handle->easy);
    curl_slist_free_all(handle->headers);
    event_free(handle->deadline);
    free(handle->ca_file);
    free(handle);
}

static void finish(struct transfer_handle *handle, CURLcode result)
{
    long status = 0;
    char failure[MESSAGE_SIZE];
    if (handle->has_answer) /* until it begins, a handle holds the status of its last transfer */
        curl_easy_getinfo(handle->easy, CURLINFO_RESPONSE_CODE, &status);
    if (status)
        TEXT_FORMAT(failure, "it answered with status %ld", status);
    else
        TEXT_SET(failure, curl_easy_strerror(result));

    struct transfer *transfer = handle->owner;
    evtimer_del(handle->deadline);
    if (result == CURLE_OPERATION_TIMEDOUT)
        transfer_release(transfer);
    else
        curl_multi_remove_handle(handle->all->multi, handle->easy);
    transfer->busy = false;
    /* A 2xx status means that the game has the body, even if the rest of its answer failed. */
    transfer->done(transfer, status / 100 == 2 ? NULL : failure);
}

static void on_done(struct transfers *transfers, CURL *easy, CURLcode result)
{
    char *kept = NULL;
    curl_easy_getinfo(easy, CURLINFO_PRIVATE, &kept);
    struct transfer_handle *handle = (struct transfer_handle *)(void *)kept;
    handle->is_looking_up = false;
    if (handle->owner)
        finish(handle, result);
    else
        free_handle(list_remove(&transfers->orphans, handle));
}

static void act(struct transfers *transfers, curl_socket_t socket, int events)
{
    int left;
    curl_multi_socket_action(transfers->multi, socket, events, &left);
    const CURLMsg *message;
    while ((message = curl_multi_info_read(transfers->multi, &left)))
        if (message->msg == CURLMSG_DONE)
            on_done(transfers, message->easy_handle, message->data.result);
}

static void on_deadline(evutil_socket_t socket, short what, void *handle)
{
    (void)socket, (void)what;
    finish(handle, CURLE_OPERATION_TIMEDOUT);
}

static void on_ready(evutil_socket_t socket, short what, void *transfers)
{
    act(transfers, (curl_socket_t)socket,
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
        watcher = event_new(transfers->base, (evutil_socket_t)socket, (short)(events | EV_PERSIST),
                            on_ready, transfers);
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
    FOR_EACH (struct transfer_handle, orphan, &transfers->orphans) {
#if CURL_AT_LEAST_VERSION(7, 87, 0)
        curl_easy_setopt(orphan->easy, CURLOPT_QUICK_EXIT, 1L); /* the daemon is about to exit */
#endif
        free_handle(orphan);
    }
    list_release(&transfers->orphans);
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

static size_t on_header(const char *data, size_t size, size_t count, void *handle)
{
    (void)data;
    ((struct transfer_handle *)handle)->has_answer = true;
    return size * count;
}

static int on_lookup(void *resolver, void *reserved, void *handle)
{
    (void)resolver, (void)reserved;
    ((struct transfer_handle *)handle)->is_looking_up = true;
    return 0;
}

static int before_connecting(void *context, curl_socket_t socket, curlsocktype purpose)
{
    (void)socket, (void)purpose;
    struct transfer_handle *handle = context;
    handle->is_looking_up = false;
    return handle->owner ? CURL_SOCKOPT_OK : CURL_SOCKOPT_ERROR;
}

static void trust_only(CURL *easy, const char *ca_file)
{
    curl_easy_setopt(easy, CURLOPT_CAINFO, ca_file);
    curl_easy_setopt(easy, CURLOPT_CAPATH, NULL);
    /* Windows would refuse a certificate that names no list of revocations. */
    curl_easy_setopt(easy, CURLOPT_SSL_OPTIONS, (long)CURLSSLOPT_NO_REVOKE);
#if CURL_AT_LEAST_VERSION(7, 87, 0)
    curl_easy_setopt(easy, CURLOPT_CA_CACHE_TIMEOUT, 0L); /* a renewed file counts at once */
#endif
}

static void set_options(struct transfer_handle *handle)
{
    CURL *easy = handle->easy;
    curl_easy_setopt(easy, CURLOPT_PRIVATE, handle);
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, handle->headers);
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "directord/" PACKAGE_VERSION);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(easy, CURLOPT_HEADERFUNCTION, on_header);
    curl_easy_setopt(easy, CURLOPT_HEADERDATA, handle);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_PROXY, ""); /* http_proxy would apply even to loopback */
#if CURL_AT_LEAST_VERSION(7, 85, 0)
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
    curl_easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, CONNECT_TIMEOUT_S);
    curl_easy_setopt(easy, CURLOPT_RESOLVER_START_FUNCTION, on_lookup);
    curl_easy_setopt(easy, CURLOPT_RESOLVER_START_DATA, handle);
    curl_easy_setopt(easy, CURLOPT_SOCKOPTFUNCTION, before_connecting);
    curl_easy_setopt(easy, CURLOPT_SOCKOPTDATA, handle);
    if (handle->ca_file[0])
        trust_only(easy, handle->ca_file);
}

static struct transfer_handle *new_handle(struct transfers *transfers, struct transfer *owner,
                                          const char *secret, const char *ca_file)
{
    struct transfer_handle *handle = alloc_zeroed(sizeof *handle);
    *handle =
        (struct transfer_handle){.all = transfers,
                                 .owner = owner,
                                 .easy = curl_easy_init(),
                                 .headers = new_headers(secret),
                                 .ca_file = alloc_text(ca_file),
                                 .deadline = evtimer_new(transfers->base, on_deadline, handle)};
    if (!handle->easy || !handle->deadline)
        abort();
    set_options(handle);
    return handle;
}

void transfer_start(struct transfers *transfers, struct transfer *transfer,
                    const struct destination *destination, const char *json)
{
    const char *ca_file = destination->ca_file ? destination->ca_file : "";
    if (transfer->handle && !text_equal(transfer->handle->ca_file, ca_file))
        transfer_release(transfer);
    if (!transfer->handle)
        transfer->handle = new_handle(transfers, transfer, destination->secret, ca_file);
    transfer->handle->has_answer = false;
    CURL *easy = transfer->handle->easy;
    curl_easy_setopt(easy, CURLOPT_URL, destination->url);
    curl_easy_setopt(easy, CURLOPT_POSTFIELDSIZE, (long)strlen(json));
    curl_easy_setopt(easy, CURLOPT_COPYPOSTFIELDS, json);
    transfer->busy = curl_multi_add_handle(transfers->multi, easy) == CURLM_OK;
    struct timeval wait = timeval_of(destination->timeout_s);
    event_base_update_cache_time(transfers->base);
    if (transfer->busy)
        evtimer_add(transfer->handle->deadline, &wait);
}

void transfer_release(struct transfer *transfer)
{
    struct transfer_handle *handle = transfer->handle;
    transfer->handle = NULL;
    transfer->busy = false;
    if (handle && handle->is_looking_up) {
        handle->owner = NULL;
        evtimer_del(handle->deadline);
        list_push(&handle->all->orphans, handle);
    } else if (handle) {
        free_handle(handle);
    }
}
