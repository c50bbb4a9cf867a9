/* Handing each world's records to the disk, the event streams and the webhook. */
#ifndef DAEMON_HOST_TELEMETRY_H
#define DAEMON_HOST_TELEMETRY_H

#include "daemon/output/webhook.h"
#include "storage/retelling.h"
#include "storage/telemetry_writer.h"
#include "telemetry/collector.h"

struct daemon;
struct hosted_world;

struct telemetry {
    struct telemetry_writer *writer;
    struct webhook webhook;
    struct list streams;
    struct evbuffer *line;
    struct evbuffer *batch; /* lines that go to the disk together, or not at all */
    bool is_batching;
    uint64_t records, streams_cut;
};

/* One for each world in memory. Zero it. */
struct feed {
    struct collector collector;
    struct daemon *daemon;
    struct hosted_world *hosted;
    struct telemetry_file file;
    double file_bytes;
    struct list streams;
    uint64_t changes;   /* rises whenever the world may look different */
    double scene_due_s; /* by clock_now_s */
};

void telemetry_start(struct daemon *daemon);
/* Once every feed has ended. */
void telemetry_stop(struct daemon *daemon);
/* After a reload, and before the config from before is freed. NULL changes mean that it failed. */
void telemetry_reload(struct daemon *daemon, const json_t *changes);

/* After an `open`, which begins the next level of the play, or a new play. */
void feed_open(struct daemon *daemon, struct hosted_world *hosted, bool is_reset);
/* When a world comes back into memory. */
void feed_resume(struct daemon *daemon, struct hosted_world *hosted,
                 const struct telemetry_left *left);
void feed_frame(struct feed *feed);
void feed_map(struct feed *feed);
/* The sink, set to the present moment. */
struct sink *feed_sink(struct feed *feed);
void feed_end(struct feed *feed);

#endif
