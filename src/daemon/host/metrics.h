/* What the daemon counts, and its page for Prometheus. No label names a world or a player. */
#ifndef DAEMON_HOST_METRICS_H
#define DAEMON_HOST_METRICS_H

#include <event2/buffer.h>

#include "storage/recover.h"

enum { METRICS_BUCKETS = 10, METRICS_STATUS_MAX = 600 };

struct daemon;

struct metrics {
    uint64_t replies[METRICS_STATUS_MAX];
    uint64_t recoveries[RECOVERY_DAMAGED + 1];
    uint64_t frames, commands;
    uint64_t frames_within[METRICS_BUCKETS];
    double frames_s;
};

void metrics_count_frame(struct metrics *metrics, double took_s, int64_t new_commands);
void metrics_write(const struct daemon *daemon, struct evbuffer *out);

#endif
