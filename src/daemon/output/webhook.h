/* Telemetry to a studio's own server: in batches, one in flight, from a queue of bounded size. */
#ifndef DAEMON_OUTPUT_WEBHOOK_H
#define DAEMON_OUTPUT_WEBHOOK_H

#include "config/daemon_keys.h"
#include "daemon/output/transfers.h"
#include "director/base/text.h"
#include "director/model/frame.h"

struct webhook {
    struct transfer transfer;
    struct transfers *transfers;
    struct event *timer;
    const struct webhook_rules *rules; /* NULL while the config has none */
    struct list batches;               /* the oldest first; the last may still grow */
    size_t queued_bytes;
    int failures; /* in a row */
    char failure[MESSAGE_SIZE];
    uint64_t delivered, dropped; /* records */
};

void webhook_start(struct webhook *webhook, struct event_base *base, struct transfers *transfers);
/* The rules must outlive their use. */
void webhook_use_rules(struct webhook *webhook, const struct webhook_rules *rules);
void webhook_add(struct webhook *webhook, enum record_type type, const char *json, size_t size);
/* Gives what is left two seconds to go out. */
void webhook_stop(struct webhook *webhook);

#endif
