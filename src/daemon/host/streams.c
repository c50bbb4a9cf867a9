#include "daemon/host/streams.h"

#include <event2/buffer.h>
#include <event2/bufferevent.h>
#include <stdlib.h>

#include "daemon/host/worlds.h"
#include "daemon/http/reply.h"
#include "platform/clock.h"
#include "protocol/world_write.h"
#include "telemetry/setup_record.h"

enum { SCENE_VERDICTS = 40, UNREAD_BYTES_MAX = 2 << 20 };

static const struct timeval HISTORY_POLL = {.tv_usec = 10000};
static const struct timeval SCENE_EVERY = {.tv_usec = 250000};
static const double KEEP_ALIVE_S = 15;
/* A little under SCENE_EVERY, so that a stream's next turn is never too early. */
static const double SCENE_GAP_S = 0.2;
/* Of the event loop's time, for one world's scenes. */
static const double SCENE_SHARE_MAX = 0.1;

struct stream {
    struct hosted_world *hosted;
    struct evhttp_request *request;
    struct evhttp_connection *connection;
    struct event *timer;
    struct reading *history; /* NULL once it has been sent; until then, live events wait */
    struct evbuffer *events; /* not yet handed to the connection */
    size_t unread_bytes_max, scene_bytes; /* a large world's scene may be unread besides */
    uint64_t scene_changes;
    double sent_s;
};

static struct telemetry *telemetry_of(const struct stream *stream)
{
    return &stream->hosted->feed.daemon->telemetry;
}

static void unlist(struct list *list, const struct stream *stream)
{
    list_remove(list, stream);
    if (!list->count)
        list_release(list);
}

static void stream_free(struct stream *stream)
{
    struct telemetry *telemetry = telemetry_of(stream);
    unlist(&telemetry->streams, stream);
    unlist(&stream->hosted->feed.streams, stream);
    if (stream->history)
        telemetry_writer_abandon(telemetry->writer, stream->history);
    event_free(stream->timer);
    evbuffer_free(stream->events);
    free(stream);
}

void streams_lose(void *daemon, struct evhttp_connection *connection)
{
    FOR_EACH (struct stream, stream, &((struct daemon *)daemon)->telemetry.streams) {
        if (stream->connection != connection)
            continue;
        /* When the client went away, evhttp has let go of the request, and would leak it. */
        if (!evhttp_request_get_connection(stream->request))
            evhttp_request_free(stream->request);
        stream_free(stream);
        return;
    }
}

static size_t unread_bytes(const struct stream *stream)
{
    return evbuffer_get_length(
        bufferevent_get_output(evhttp_connection_get_bufferevent(stream->connection)));
}

static void flush(struct stream *stream)
{
    if (stream->history || !evbuffer_get_length(stream->events))
        return;
    evhttp_send_reply_chunk(stream->request, stream->events);
    stream->sent_s = clock_now_s();
}

static void add_event(struct evbuffer *out, const char *name, const char *json, size_t size)
{
    evbuffer_add_printf(out, "event: %s\ndata: ", name);
    evbuffer_add(out, json, size);
    evbuffer_add(out, "\n\n", 2);
}

/* Takes the JSON. */
static void add_json(struct evbuffer *out, const char *name, json_t *json)
{
    evbuffer_add_printf(out, "event: %s\ndata: ", name);
    buffer_add_json(out, json);
    evbuffer_add(out, "\n\n", 2);
    json_decref(json);
}

/* Lines that are damaged are left out. */
static void add_stored(struct evbuffer *out, const char *line, size_t size)
{
    if (!size || line[size - 1] != '}' || memchr(line, '\0', size) || memchr(line, '\r', size))
        return;
    for (int type = RECORD_SETUP; record_type_words[type]; type++) {
        char start[NAME_SIZE];
        size_t length =
            (size_t)(stpcpy(stpcpy(start, "{\"type\":\""), record_type_words[type]) - start);
        if (size > length && memcmp(line, start, length) == 0)
            add_event(out, record_type_words[type], line, size);
    }
}

static bool send_history(struct stream *stream)
{
    struct bytes lines;
    if (!telemetry_writer_collect(telemetry_of(stream)->writer, stream->history, &lines))
        return false;
    stream->history = NULL;
    struct evbuffer *out = evbuffer_new();
    for (const char *line = lines.data, *end;
         (end = memchr(line, '\n', (size_t)(lines.data + lines.size - line))); line = end + 1)
        add_stored(out, line, (size_t)(end - line));
    free(lines.data);
    stream->unread_bytes_max += evbuffer_get_length(out);
    evbuffer_prepend_buffer(stream->events, out);
    evbuffer_free(out);
    return true;
}

static bool wants_scene(const struct stream *stream)
{
    return !stream->history && stream->scene_changes != stream->hosted->feed.changes &&
           !unread_bytes(stream);
}

/* A large world's scene is dear, so one is made for this stream and all others that want it. */
static void send_scene(const struct stream *first)
{
    struct hosted_world *hosted = first->hosted;
    struct feed *feed = &hosted->feed;
    double began_s = clock_now_s();
    const struct sink *sink = feed_sink(feed);
    json_t *scene = worlds_describe(hosted, true);
    json_put(scene, "verdicts", write_verdicts(hosted->session->world, SCENE_VERDICTS));
    sink_put_play(sink, scene);
    json_put(scene, "samples", sampler_peek(&feed->collector.sampler, sink));
    struct evbuffer *event = evbuffer_new();
    add_json(event, "scene", scene);
    size_t size = evbuffer_get_length(event);
    FOR_EACH (struct stream, stream, &feed->streams) {
        if (stream != first && !wants_scene(stream))
            continue;
        evbuffer_add(stream->events, evbuffer_pullup(event, -1), size);
        stream->scene_bytes = size;
        stream->scene_changes = feed->changes;
        flush(stream);
    }
    evbuffer_free(event);
    feed->scene_due_s = began_s + greater(SCENE_GAP_S, (clock_now_s() - began_s) / SCENE_SHARE_MAX);
}

static void on_timer(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    struct stream *stream = context;
    /* A reader should send nothing more, and evhttp would buffer it without limit. */
    if (evbuffer_get_length(
            bufferevent_get_input(evhttp_connection_get_bufferevent(stream->connection)))) {
        evhttp_connection_free(stream->connection); /* which calls streams_lose */
        return;
    }
    bool has_begun = stream->history && send_history(stream);
    evtimer_add(stream->timer, stream->history ? &HISTORY_POLL : &SCENE_EVERY);
    stream->hosted->called_s = clock_now_s(); /* a world that is watched is not idle */
    if (has_begun || (wants_scene(stream) && clock_now_s() >= stream->hosted->feed.scene_due_s))
        send_scene(stream);
    else if (!stream->history && clock_now_s() - stream->sent_s > KEEP_ALIVE_S)
        evbuffer_add_printf(stream->events, ":\n\n");
    flush(stream);
}

void streams_send(const struct hosted_world *hosted, enum record_type type, const char *json,
                  size_t size)
{
    const struct list *streams = &hosted->feed.streams;
    for (size_t i = streams->count; i-- > 0;) {
        struct stream *stream = streams->items[i];
        if (unread_bytes(stream) + evbuffer_get_length(stream->events) >
            stream->unread_bytes_max + stream->scene_bytes) {
            telemetry_of(stream)->streams_cut++;
            evhttp_connection_free(stream->connection); /* which calls streams_lose */
            continue;
        }
        add_event(stream->events, record_type_words[type], json, size);
        flush(stream);
    }
}

static void finish(struct stream *stream)
{
    struct evhttp_request *request = stream->request;
    stream_free(stream);
    evhttp_send_reply_end(request);
}

void streams_end(struct hosted_world *hosted)
{
    for (size_t i = hosted->feed.streams.count; i-- > 0;)
        finish(hosted->feed.streams.items[i]);
}

void streams_check_tokens(struct hosted_world *hosted)
{
    const struct tokens *tokens = hosted->feed.daemon->tokens;
    for (size_t i = hosted->feed.streams.count; tokens && i-- > 0;) {
        struct stream *stream = hosted->feed.streams.items[i];
        const char *token = tokens_bearer(
            evhttp_find_header(evhttp_request_get_input_headers(stream->request), "Authorization"));
        const struct grant *grant = tokens_find(tokens, token ? token : "");
        if (!grant || !grant_covers_world(grant, hosted->id))
            finish(stream);
    }
}

static void start_reply(const struct stream *stream)
{
    struct evkeyvalq *headers = evhttp_request_get_output_headers(stream->request);
    evhttp_add_header(headers, "Content-Type", STREAM_CONTENT_TYPE);
    evhttp_add_header(headers, "Cache-Control", "no-store");
    evhttp_add_header(headers, "X-Accel-Buffering", "no");
    evhttp_add_header(headers, "Connection", "close");
    /* To keep an HTTP/1.0 connection alive, evhttp would give the stream a length of 0. */
    while (evhttp_remove_header(evhttp_request_get_input_headers(stream->request), "Connection") ==
           0)
        continue;
    evhttp_send_reply_start(stream->request, STATUS_OK, NULL);
    /* A reader sends nothing, so the timeout applies only to writing. */
    struct timeval idle = timeval_of(stream->hosted->feed.daemon->config->server.idle_s);
    bufferevent_set_timeouts(evhttp_connection_get_bufferevent(stream->connection), NULL, &idle);
}

void streams_begin(struct hosted_world *hosted, struct evhttp_request *request)
{
    struct daemon *daemon = hosted->feed.daemon;
    struct feed *feed = &hosted->feed;
    struct stream *stream = alloc_zeroed(sizeof *stream);
    *stream = (struct stream){.hosted = hosted,
                              .request = request,
                              .connection = evhttp_request_get_connection(request),
                              .timer = evtimer_new(daemon->base, on_timer, stream),
                              .events = evbuffer_new(),
                              .unread_bytes_max = UNREAD_BYTES_MAX};
    list_push(&daemon->telemetry.streams, stream);
    list_push(&feed->streams, stream);
    start_reply(stream);
    const struct sink *sink = feed_sink(feed);
    add_json(stream->events, record_type_words[RECORD_SETUP], setup_record_write(sink));
    stream->unread_bytes_max += evbuffer_get_length(stream->events);
    flush(stream);

    stream->history = telemetry_writer_read(daemon->telemetry.writer, sink,
                                            (size_t)daemon->config->telemetry.history_bytes);
    json_t *live = sink_begin(sink, RECORD_SETUP);
    json_put_text(live, "type", "live");
    add_json(stream->events, "live", live);
    evtimer_add(stream->timer, &HISTORY_POLL);
}
