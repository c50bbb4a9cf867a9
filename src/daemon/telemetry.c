#include "daemon/telemetry.h"

#include "daemon/server.h"
#include "daemon/streams.h"
#include "engine/telemetry/marks.h"

/* A file is the unit of pruning, so it must be small beside the bounds. */
static const double FILE_SHARE_MAX = 0.25;
static const double FILE_BYTES_MAX = 16 << 20;

enum { SAMPLED_TOGETHER_MAX = 32, SAMPLE_TURNS = 10 };

static void take_record(struct sink *sink, enum record_type type, json_t *record)
{
    struct feed *feed = (struct feed *)sink;
    struct telemetry *telemetry = &feed->daemon->telemetry;
    server_add_json(telemetry->line, record);
    size_t size = evbuffer_get_length(telemetry->line);
    evbuffer_add(telemetry->line, "\n", 1);
    const char *line = (const char *)evbuffer_pullup(telemetry->line, -1);
    telemetry->records++;
    feed->changes++;
    if (feed->daemon->config->telemetry.on_disk) {
        scribe_write(telemetry->scribe, &feed->file, line, size + 1);
        feed->file_bytes += type == RECORD_SETUP ? 0 : (double)size + 1;
    }
    streams_send(feed->hosted, type, line, size);
    webhook_add(&telemetry->webhook, type, line, size);
    evbuffer_drain(telemetry->line, size + 1);
}

struct sink *feed_sink(struct feed *feed)
{
    sink_set_utc(&feed->chronicle.sink, time(NULL));
    return &feed->chronicle.sink;
}

static void begin_file(struct feed *feed)
{
    shelf_new_name(feed->file.name, feed->hosted->game->epoch);
    feed->file_bytes = 0;
}

/* Worlds that open together, as after a restart, must not all be sampled in the same frames. */
static double lead_among(size_t worlds)
{
    return worlds > SAMPLED_TOGETHER_MAX ? (double)(worlds % SAMPLE_TURNS) / SAMPLE_TURNS : 0;
}

void feed_begin(struct daemon *daemon, struct hosted *hosted)
{
    struct feed *feed = &hosted->feed;
    feed->daemon = daemon;
    feed->hosted = hosted;
    struct sink *sink = feed_sink(feed);
    sink->take = take_record;
    sink->game = hosted->game;
    chronicle_end(&feed->chronicle);
    TEXT_SET(feed->file.world, hosted->id);
    begin_file(feed);
    chronicle_begin(&feed->chronicle, "");
    feed->chronicle.sampler.lead = lead_among(daemon->worlds.count);
}

void feed_frame(struct feed *feed)
{
    const struct telemetry_rules *rules = &feed->daemon->config->telemetry;
    double bound_bytes = lesser(rules->max_world_bytes, rules->max_total_bytes);
    feed_sink(feed);
    if (feed->file_bytes > lesser(FILE_BYTES_MAX, bound_bytes * FILE_SHARE_MAX)) {
        begin_file(feed);
        chronicle_setup(&feed->chronicle);
    }
    feed->changes++;
    chronicle_frame(&feed->chronicle);
}

void feed_map(struct feed *feed)
{
    feed_sink(feed);
    chronicle_setup(&feed->chronicle);
}

void feed_end(struct feed *feed)
{
    if (!feed->hosted)
        return;
    feed_sink(feed);
    chronicle_end(&feed->chronicle);
    streams_end(feed->hosted);
}

static void apply_rules(struct daemon *daemon)
{
    const struct telemetry_rules *rules = &daemon->config->telemetry;
    scribe_set_bounds(daemon->telemetry.scribe, rules);
    webhook_use_rules(&daemon->telemetry.webhook, rules->webhook);
}

void telemetry_start(struct daemon *daemon)
{
    struct telemetry *telemetry = &daemon->telemetry;
    telemetry->scribe = scribe_new(&daemon->archive.store);
    telemetry->line = evbuffer_new();
    webhook_start(&telemetry->webhook, daemon->base, daemon->pusher->transfers);
    daemon->connections.closed = streams_lose;
    daemon->connections.closed_context = daemon;
    apply_rules(daemon);
}

void telemetry_stop(struct daemon *daemon)
{
    struct telemetry *telemetry = &daemon->telemetry;
    scribe_free(telemetry->scribe);
    webhook_stop(&telemetry->webhook);
    evbuffer_free(telemetry->line);
}

void telemetry_reload(struct daemon *daemon, const json_t *changes)
{
    if (changes)
        apply_rules(daemon);
    FOR_EACH (struct hosted, hosted, &daemon->worlds) {
        struct sink *sink = feed_sink(&hosted->feed);
        if (!changes) {
            marks_failed_reload(sink, &daemon->problems);
            continue;
        }
        streams_check_tokens(hosted);
        chronicle_setup(&hosted->feed.chronicle);
        marks_reload(sink, changes);
    }
}
