/* HTTP requests out, through libcurl's multi-socket API on the daemon's event loop. */
#ifndef DAEMON_OUTPUT_TRANSFERS_H
#define DAEMON_OUTPUT_TRANSFERS_H

#include <curl/curl.h>
#include <event2/event.h>
#include <stdbool.h>

struct transfers;

/* One POST at a time, on a handle that is kept for its connection. Zero it, and set `done`. */
struct transfer {
    /* `failure` is NULL after a 2xx. The transfer may be started again from here. */
    void (*done)(struct transfer *transfer, const char *failure);
    CURL *easy;
    struct curl_slist *headers;
    bool busy;
};

struct transfers *transfers_new(struct event_base *base);
/* Every transfer must have been released. */
void transfers_free(struct transfers *transfers);

/* POSTs a copy of the JSON, with no proxy and no redirects. The secret holds until release. */
void transfer_start(struct transfers *transfers, struct transfer *transfer, const char *url,
                    const char *secret, const char *json, double timeout_s);
/* Abandons what is in flight, without calling `done`, and frees the handle. */
void transfer_release(struct transfers *transfers, struct transfer *transfer);

#endif
