#include "config/daemon_keys.h"

#include "director/rules/rules.h"

#include <string.h>

#define OWNER struct journal_rules
static const struct key journal_keys[] = {
    INTEGER("checkpoint_frames", checkpoint_frames, 1, 1000000, 1200,
            "The most frames between checkpoints, which is the most that a crash has to replay."),
    NUMBER("max_world_bytes", max_world_bytes, 65536, 1e15, 134217728,
           "Past this size, the oldest part of a world's journal is deleted."),
    NUMBER(
        "max_total_bytes", max_total_bytes, 65536, 1e15, 4294967296,
        "The same limit, for all worlds together and with their checkpoints. What a world needs to "
        "recover always stays."),
    {0},
};
static const struct schema journal_schema = {.size = sizeof(OWNER), .keys = journal_keys};
#undef OWNER

#define OWNER struct server
static const struct key server_keys[] = {
    INTEGER("max_body_bytes", max_body_bytes, 1024, 268435456, 4194304,
            "The largest request body."),
    INTEGER("max_map_bytes", max_map_bytes, 1024, 268435456, 33554432,
            "The largest body of a posted map, if this is more than max_body_bytes."),
    INTEGER("max_worlds", max_worlds, 1, 1000000, 4096, "The most worlds in memory."),
    INTEGER("max_players", max_players, 1, 100000, 1024, "The most players in a world."),
    INTEGER("max_npcs", max_npcs, 1, 1000000, 16384,
            "The most NPCs that a game may report in a world."),
    INTEGER("max_items", max_items, 1, 1000000, 8192, "The most items in a frame."),
    INTEGER("max_events", max_events, 1, 1000000, 8192, "The most events in a frame."),
    INTEGER("max_spawn_points", max_spawn_points, 1, 1000000, 4096,
            "The most spawn points in a frame."),
    INTEGER("max_connections", max_connections, 1, 1000000, 8192,
            "The most connections. Half of the limit on open files applies if that is lower."),
    NUMBER("idle_s", idle_s, 1, DAY_S, 600, "A connection that is silent for this long is closed."),
    NUMBER("request_s", request_s, 0.1, DAY_S, 30,
           "A request that takes longer to arrive is refused."),
    NUMBER("world_idle_s", world_idle_s, 0.1, NO_BOUND, 900,
           "A world that gets no POST for this long leaves memory until its next request, unless "
           "its telemetry is being streamed."),
    NUMBER(
        "world_retention_s", world_retention_s, 0, NO_BOUND, 0,
        "A world that stays closed or idle for this long is deleted, with its telemetry. With 0, "
        "none ever is."),
    NAMES("hosts", hosts,
          "The names allowed in a Host header, besides loopback and the daemon's address."),
    NAMES("origins", origins,
          "The origins, such as https://game.example, whose pages may call the daemon."),
    SECTION("journal", journal, journal_schema, "What is kept of each world's inputs."),
    {0},
};
const struct schema server_schema = {.size = sizeof(OWNER), .keys = server_keys};
#undef OWNER

#define OWNER struct push
static const struct key push_keys[] = {
    NAMES("hosts", hosts, "The hosts, besides loopback, that a callback may name."),
    KEY("ca_file", ca_file, KEY_NAME,
        "The full path of a PEM file of the certificate authorities that an https callback is "
        "checked against, in place of the system's.",
        .max = 2000),
    NUMBER("timeout_s", timeout_s, 0.01, 600, 2, "A push that takes longer has failed."),
    NUMBER("retry_first_s", retry_first_s, 0.001, 600, 0.05,
           "The wait after a failed push. It doubles each time."),
    NUMBER("retry_max_s", retry_max_s, 0.001, 600, 1, "The longest such wait."),
    INTEGER("max_batch", max_batch, 1, 100000, 512, "The most commands in one push."),
    {0},
};
const struct schema push_schema = {.size = sizeof(OWNER), .keys = push_keys};
#undef OWNER

const char *const record_type_words[] = {"setup", "sample", "encounter", "verdict",
                                         "mark",  "window", "fight",     NULL};

static void check_webhook(const void *section, const struct rules *rules, struct findings *findings)
{
    (void)rules;
    const struct webhook_rules *webhook = section;
    if (strncmp(webhook->url, "http://", strlen("http://")) != 0 &&
        strncmp(webhook->url, "https://", strlen("https://")) != 0)
        findings_error(findings, &webhook->entry, "url", "must begin with http:// or https://");
}

#define OWNER struct webhook_rules
static const struct key webhook_keys[] = {
    KEY("url", url, KEY_NAME, "Where to POST the batches.", .max = 2000, .required = true),
    KEY("ca_file", ca_file, KEY_NAME, "As push.ca_file, for an https URL here.", .max = 2000),
    KEY("types", types, KEY_WORD, "The types of record to send. An empty list means all of them.",
        .shape = SHAPE_LIST, .words = record_type_words),
    NUMBER("every_s", every_s, 0.01, 3600, 1, "How long records gather before they are sent."),
    NUMBER("timeout_s", timeout_s, 0.01, 600, 10, "A POST that takes longer has failed."),
    NUMBER("retry_max_s", retry_max_s, 0.01, 3600, 30,
           "The wait after failures doubles up to this."),
    INTEGER("max_batch_bytes", max_batch_bytes, 1024, 67108864, 524288,
            "A batch of this size goes at once."),
    INTEGER("max_queue_bytes", max_queue_bytes, 1024, 1073741824, 8388608,
            "When more than this is waiting, the oldest batch is dropped and counted as lost."),
    {0},
};
static const struct schema webhook_schema = {
    .size = sizeof(OWNER), .keys = webhook_keys, .text_means = "url", .check = check_webhook};
#undef OWNER

static void advise_telemetry(const void *section, const struct rules *rules,
                             struct findings *findings)
{
    (void)rules;
    const struct telemetry_rules *telemetry = section;
    if (!telemetry->on_disk)
        findings_ignored(findings, &telemetry->entry, KEYS("max_world_bytes", "history_bytes"),
                         "on_disk is false");
}

#define OWNER struct telemetry_rules
static const struct key telemetry_keys[] = {
    NUMBER("sample_every_s", sample_every_s, 0.05, 60, 1,
           "The game time between samples of a player."),
    FLAG("on_disk", on_disk, true,
         "If false, no telemetry is stored, and event streams begin with no history."),
    NUMBER("max_world_bytes", max_world_bytes, 65536, 1e15, 134217728,
           "Past this size, the oldest part of a world's telemetry is deleted."),
    NUMBER("max_total_bytes", max_total_bytes, 65536, 1e15, 2147483648,
           "The same limit, for all worlds together."),
    INTEGER("history_bytes", history_bytes, 1024, 67108864, 2097152,
            "The most history that an event stream, and so the dashboard, begins with."),
    INTEGER("max_streams", max_streams, 0, 100000, 64, "The most event streams at once."),
    OPTIONAL("webhook", webhook, webhook_schema, "A server that is sent the records too."),
    {0},
};
const struct schema telemetry_schema = {
    .size = sizeof(OWNER), .keys = telemetry_keys, .advise = advise_telemetry};
#undef OWNER
