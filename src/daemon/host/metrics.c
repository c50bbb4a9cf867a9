#include "daemon/host/metrics.h"

#include <inttypes.h>
#include <stdlib.h>

#include "daemon/host/daemon.h"
#include "platform/system.h"

static const double bucket_bounds_s[METRICS_BUCKETS] = {0.00005, 0.0001, 0.00025, 0.0005, 0.001,
                                                        0.0025,  0.005,  0.01,    0.05,   0.25};

void metrics_count_frame(struct metrics *metrics, double took_s, int64_t new_commands)
{
    metrics->frames++;
    metrics->frames_s += took_s;
    metrics->commands += (uint64_t)new_commands;
    for (size_t i = 0; i < METRICS_BUCKETS; i++)
        metrics->frames_within[i] += took_s <= bucket_bounds_s[i];
}

static void describe(struct evbuffer *out, const char *name, const char *type, const char *help)
{
    evbuffer_add_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void gauge(struct evbuffer *out, const char *name, const char *help, double value)
{
    describe(out, name, "gauge", help);
    evbuffer_add_printf(out, "%s %.15g\n", name, value);
}

static void counter(struct evbuffer *out, const char *name, const char *help, uint64_t count)
{
    describe(out, name, "counter", help);
    evbuffer_add_printf(out, "%s %" PRIu64 "\n", name, count);
}

static void labelled(struct evbuffer *out, const char *name, const char *label, const char *value,
                     uint64_t count)
{
    evbuffer_add_printf(out, "%s{%s=\"%s\"} %" PRIu64 "\n", name, label, value, count);
}

static void write_frames(const struct metrics *metrics, struct evbuffer *out)
{
    static const char name[] = "director_frame_duration_seconds";
    static const char bucket[] = "director_frame_duration_seconds_bucket";
    counter(out, "director_frames_total", "Frames applied.", metrics->frames);
    counter(out, "director_commands_total", "Commands decided.", metrics->commands);
    describe(out, name, "histogram", "Time to read, decide on and journal a frame.");
    for (size_t i = 0; i < METRICS_BUCKETS; i++) {
        char bound[WORD_SIZE];
        TEXT_FORMAT(bound, "%g", bucket_bounds_s[i]);
        labelled(out, bucket, "le", bound, metrics->frames_within[i]);
    }
    labelled(out, bucket, "le", "+Inf", metrics->frames);
    evbuffer_add_printf(out, "%s_sum %.9f\n%s_count %" PRIu64 "\n", name, metrics->frames_s, name,
                        metrics->frames);
}

static void write_worlds(const struct daemon *daemon, struct evbuffer *out)
{
    size_t players = 0;
    size_t npcs = 0;
    size_t commands = 0;
    size_t failing = 0;
    FOR_EACH (const struct hosted_world, hosted, &daemon->worlds) {
        players += hosted->session->world->actors.present.count;
        npcs += hosted->session->world->actors.active.count;
        commands += hosted->session->world->actors.outbox.commands.count;
        failing += push_queue_is_failing(hosted->queue);
    }
    gauge(out, "director_worlds", "Worlds in memory.", (double)daemon->worlds.count);
    gauge(out, "director_worlds_resuming", "Stored worlds that the start has yet to read.",
          (double)resumption_left(&daemon->resumption));
    gauge(out, "director_players", "Players present.", (double)players);
    gauge(out, "director_npcs", "NPCs alive or pending.", (double)npcs);
    gauge(out, "director_commands_queued", "Commands neither acknowledged nor expired.",
          (double)commands);
    gauge(out, "director_callbacks_failing", "Worlds whose last push failed.", (double)failing);
    describe(out, "director_pushes_total", "counter", "Pushes, by how they ended.");
    labelled(out, "director_pushes_total", "result", "delivered", daemon->pusher->delivered);
    labelled(out, "director_pushes_total", "result", "failed", daemon->pusher->failed);
}

static void write_http(const struct daemon *daemon, struct evbuffer *out)
{
    static const char name[] = "director_http_replies_total";
    const struct connections *connections = &daemon->connections;
    describe(out, name, "counter", "Requests that reached a route, by the status of the reply.");
    for (int status = 0; status < METRICS_STATUS_MAX; status++) {
        char code[WORD_SIZE];
        TEXT_FORMAT(code, "%d", status);
        if (daemon->metrics.replies[status] || status == STATUS_OK)
            labelled(out, name, "code", code, daemon->metrics.replies[status]);
    }
    gauge(out, "director_connections", "Open connections.", (double)connections->open);
    counter(out, "director_connections_refused_total", "Connections past the limit.",
            connections->refused);
    counter(out, "director_requests_timed_out_total", "Requests that took too long to arrive.",
            connections->timed_out);
}

static void write_storage(const struct daemon *daemon, struct evbuffer *out)
{
    static const char name[] = "director_recoveries_total";
    static const char *const outcomes[] = {"exact", "new_epoch", "damaged"};
    const struct storage *storage = &daemon->storage;
    gauge(out, "director_journals_failing",
          "Worlds whose journal cannot be written, as on a full disk.", (double)storage->failing);
    gauge(out, "director_checkpoints_failing", "1 while checkpoints cannot be saved to disk.",
          storage->sync_error != 0);
    gauge(out, "director_checkpoint_bytes",
          "The size of all worlds' checkpoints, as of the last pruning.",
          syncer_checkpoint_bytes(storage->syncer));
    counter(out, "director_journal_input_bytes_total", "Inputs recorded, before compression.",
            storage->bytes_recorded);
    counter(out, "director_journal_written_bytes_total", "Bytes written to journals.",
            storage->bytes_written);
    describe(out, name, "counter", "Worlds read back from the state folder, by outcome.");
    for (size_t i = 0; i < COUNT_OF(outcomes); i++)
        labelled(out, name, "outcome", outcomes[i], daemon->metrics.recoveries[i]);
}

static void write_telemetry(const struct daemon *daemon, struct evbuffer *out)
{
    static const char dropped[] = "director_telemetry_dropped_total";
    const struct telemetry *telemetry = &daemon->telemetry;
    counter(out, "director_telemetry_records_total", "Telemetry records made.", telemetry->records);
    describe(out, dropped, "counter", "Records that never reached the disk, or the webhook.");
    labelled(out, dropped, "to", "disk", telemetry_writer_tally(telemetry->writer).dropped);
    labelled(out, dropped, "to", "webhook", telemetry->webhook.dropped);
    counter(out, "director_webhook_delivered_total", "Records that the webhook took.",
            telemetry->webhook.delivered);
    gauge(out, "director_webhook_queue_bytes", "What waits for the webhook.",
          (double)telemetry->webhook.queued_bytes);
    gauge(out, "director_streams", "Open event streams.", (double)telemetry->streams.count);
    counter(out, "director_streams_cut_total", "Event streams closed for not being read.",
            telemetry->streams_cut);
}

static void write_process(const struct daemon *daemon, struct evbuffer *out)
{
    describe(out, "process_cpu_seconds_total", "counter", "User and system CPU time.");
    evbuffer_add_printf(out, "process_cpu_seconds_total %.9f\n", system_cpu_s());
    gauge(out, "process_start_time_seconds", "When the daemon started.", (double)daemon->started);
    double resident_bytes = system_resident_bytes();
    if (resident_bytes > 0)
        gauge(out, "process_resident_memory_bytes", "Resident memory.", resident_bytes);
}

void metrics_write(const struct daemon *daemon, struct evbuffer *out)
{
    describe(out, "director_build_info", "gauge", "The release.");
    labelled(out, "director_build_info", "version", PACKAGE_VERSION, 1);
    gauge(out, "director_reload_failed", "1 if the last reload was refused.",
          daemon->problems.errors > 0);
    write_frames(&daemon->metrics, out);
    write_worlds(daemon, out);
    write_http(daemon, out);
    write_storage(daemon, out);
    write_telemetry(daemon, out);
    write_process(daemon, out);
}
