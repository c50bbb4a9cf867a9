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
    struct transfer_handle *handle;
    bool busy;
};

struct destination {
    const char *url;
    const char *secret;  /* holds until release */
    const char *ca_file; /* NULL to trust what the system trusts */
    double timeout_s;
};

struct transfers *transfers_new(struct event_base *base);
/* Every transfer must have been released. */
void transfers_free(struct transfers *transfers);

/* POSTs a copy of the JSON, with no proxy and no redirects. */
void transfer_start(struct transfers *transfers, struct transfer *transfer,
                    const struct destination *destination, const char *json);
/* Abandons what is in flight, without calling `done`, and frees the handle. */
void transfer_release(struct transfer *transfer);

#endif
