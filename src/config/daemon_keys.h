/* The config keys of the daemon itself. No decision depends on them. */
#ifndef CONFIG_DAEMON_KEYS_H
#define CONFIG_DAEMON_KEYS_H

#include "director/base/schema.h"

struct journal_rules {
    struct entry entry;
    int checkpoint_frames;
    double max_world_bytes, max_total_bytes;
};

struct server {
    struct entry entry;
    int max_body_bytes, max_map_bytes, max_worlds, max_players, max_npcs, max_items, max_events;
    int max_spawn_points, max_connections;
    double idle_s, request_s, world_idle_s, world_retention_s;
    struct list hosts, origins;
    struct journal_rules journal;
};

struct push {
    struct entry entry;
    struct list hosts;
    const char *ca_file;
    double timeout_s, retry_first_s, retry_max_s;
    int max_batch;
};

enum record_type {
    RECORD_SETUP,
    RECORD_SAMPLE,
    RECORD_ENCOUNTER,
    RECORD_VERDICT,
    RECORD_MARK,
    RECORD_WINDOW,
    RECORD_FIGHT
};

struct webhook_rules {
    struct entry entry;
    const char *url, *ca_file;
    struct list types;
    double every_s, timeout_s, retry_max_s;
    int max_batch_bytes, max_queue_bytes;
};

struct telemetry_rules {
    struct entry entry;
    double sample_every_s;
    bool on_disk;
    double max_world_bytes, max_total_bytes;
    int history_bytes, max_streams;
    const struct webhook_rules *webhook;
};

extern const char *const record_type_words[];
extern const struct schema telemetry_schema;
extern const struct schema server_schema;
extern const struct schema push_schema;

#endif
