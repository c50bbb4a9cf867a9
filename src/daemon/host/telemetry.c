#include "daemon/host/telemetry.h"

#include "daemon/host/streams.h"
#include "daemon/http/reply.h"
#include "telemetry/marks.h"

/* A file is the unit of pruning, so it must be small beside the bounds. */
static const double FILE_SHARE_MAX = 0.25;
static const double FILE_BYTES_MAX = 16 << 20;

enum { SAMPLED_TOGETHER_MAX = 32, SAMPLE_TURNS = 10 };

static void write_batch(struct feed *feed)
{
    struct telemetry *telemetry = &feed->daemon->telemetry;
    size_t size = evbuffer_get_length(telemetry->batch);
    telemetry->is_batching = false;
    if (!size)
        return;
    telemetry_writer_write(telemetry->writer, &feed->file,
                           (const char *)evbuffer_pullup(telemetry->batch, -1), size);
    evbuffer_drain(telemetry->batch, size);
}

static void take_record(struct sink *sink, enum record_type type, json_t *record)
{
    struct feed *feed = (struct feed *)sink;
    struct telemetry *telemetry = &feed->daemon->telemetry;
    buffer_add_json(telemetry->line, record);
    size_t size = evbuffer_get_length(telemetry->line);
    evbuffer_add(telemetry->line, "\n", 1);
    const char *line = (const char *)evbuffer_pullup(telemetry->line, -1);
    telemetry->records++;
    feed->changes++;
    if (feed->daemon->config->telemetry.on_disk) {
        evbuffer_add(telemetry->batch, line, size + 1);
        feed->file_bytes += type == RECORD_SETUP ? 0 : (double)size + 1;
    }
    if (!telemetry->is_batching)
        write_batch(feed);
    streams_send(feed->hosted, type, line, size);
    webhook_add(&telemetry->webhook, type, line, size);
    evbuffer_drain(telemetry->line, size + 1);
}

struct sink *feed_sink(struct feed *feed)
{
    sink_set_utc(&feed->collector.sink, time(NULL));
    return &feed->collector.sink;
}

static void begin_file(struct feed *feed, const char *play)
{
    telemetry_file_new_name(feed->file.name, play);
    feed->file_bytes = 0;
}

/* Worlds that open together, as after a restart, must not all be sampled in the same frames. */
static double lead_among(size_t worlds)
{
    return worlds > SAMPLED_TOGETHER_MAX ? (double)(worlds % SAMPLE_TURNS) / SAMPLE_TURNS : 0;
}

static struct feed *connect_feed(struct daemon *daemon, struct hosted_world *hosted)
{
    struct feed *feed = &hosted->feed;
    feed->daemon = daemon;
    feed->hosted = hosted;
    struct sink *sink = feed_sink(feed);
    sink->take = take_record;
    sink->session = hosted->session;
    TEXT_SET(feed->file.world, hosted->id);
    return feed;
}

void feed_open(struct daemon *daemon, struct hosted_world *hosted, bool is_reset)
{
    struct feed *feed = connect_feed(daemon, hosted);
    struct collector *collector = &feed->collector;
    if (!is_reset && collector_goes_on(collector)) {
        collector_end_level(collector);
        begin_file(feed, collector->sink.play);
        collector_begin_level(collector);
    } else {
        collector_end(collector);
        begin_file(feed, hosted->session->epoch);
        collector_begin(collector, "");
    }
    collector->sampler.lead = lead_among(daemon->worlds.count);
}

void feed_resume(struct daemon *daemon, struct hosted_world *hosted,
                 const struct telemetry_left *left)
{
    struct feed *feed = connect_feed(daemon, hosted);
    struct sink *sink = &feed->collector.sink;
    if (!collector_load(&feed->collector, left->collector)) {
        feed_open(daemon, hosted, true);
        return;
    }
    begin_file(feed, sink->play);
    size_t index;
    json_t *record;
    daemon->telemetry.is_batching = true;
    json_array_foreach (left->untold, index, record)
        take_record(sink,
                    (enum record_type)text_index(record_type_words, json_get_text(record, "type")),
                    record);
    write_batch(feed);
    if (text_equal(sink->epoch, hosted->session->epoch))
        collector_resume(&feed->collector);
    else
        feed_open(daemon, hosted, false);
}

void feed_frame(struct feed *feed)
{
    const struct telemetry_rules *rules = &feed->daemon->config->telemetry;
    double bound_bytes = lesser(rules->max_world_bytes, rules->max_total_bytes);
    feed_sink(feed);
    if (feed->file_bytes > lesser(FILE_BYTES_MAX, bound_bytes * FILE_SHARE_MAX)) {
        begin_file(feed, feed->collector.sink.play);
        collector_setup(&feed->collector);
    }
    feed->changes++;
    feed->daemon->telemetry.is_batching = true;
    collector_frame(&feed->collector);
    write_batch(feed);
}

void feed_map(struct feed *feed)
{
    feed_sink(feed);
    collector_setup(&feed->collector);
}

void feed_end(struct feed *feed)
{
    if (!feed->hosted)
        return;
    feed_sink(feed);
    collector_end(&feed->collector);
    streams_end(feed->hosted);
}

static void apply_rules(struct daemon *daemon)
{
    const struct telemetry_rules *rules = &daemon->config->telemetry;
    telemetry_writer_set_bounds(daemon->telemetry.writer, rules);
    webhook_use_rules(&daemon->telemetry.webhook, rules->webhook);
}

void telemetry_start(struct daemon *daemon)
{
    struct telemetry *telemetry = &daemon->telemetry;
    telemetry->writer = telemetry_writer_new(&daemon->storage.store);
    telemetry->line = evbuffer_new();
    telemetry->batch = evbuffer_new();
    webhook_start(&telemetry->webhook, daemon->base, daemon->pusher->transfers);
    daemon->connections.closed = streams_lose;
    daemon->connections.closed_context = daemon;
    apply_rules(daemon);
}

void telemetry_stop(struct daemon *daemon)
{
    struct telemetry *telemetry = &daemon->telemetry;
    telemetry_writer_free(telemetry->writer);
    webhook_stop(&telemetry->webhook);
    evbuffer_free(telemetry->line);
    evbuffer_free(telemetry->batch);
}

void telemetry_reload(struct daemon *daemon, const json_t *changes)
{
    if (changes)
        apply_rules(daemon);
    FOR_EACH (struct hosted_world, hosted, &daemon->worlds) {
        struct sink *sink = feed_sink(&hosted->feed);
        if (!changes) {
            marks_failed_reload(sink, &daemon->problems);
            continue;
        }
        streams_check_tokens(hosted);
        if (json_array_size(changes))
            collector_setup(&hosted->feed.collector);
        marks_reload(sink, changes);
    }
}
