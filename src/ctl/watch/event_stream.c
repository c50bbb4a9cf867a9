#include "ctl/watch/event_stream.h"

#include "ctl/common/print.h"
#include "json/fault.h"
#include "json/pack.h"
#include "platform/clock.h"

/* The daemon says something every 15 s, so a longer silence means that it is gone. */
static const double SILENCE_MAX_S = 45;

struct event_stream {
    CURLM *multi;
    CURL *curl;
    event_handler *handle;
    void *context;
    struct bytes unread;
    char event[WORD_SIZE];
    double heard_s;
};

static bool starts(const char *line, size_t length, const char *field)
{
    return length >= strlen(field) && memcmp(line, field, strlen(field)) == 0;
}

/* The daemon puts each event's data on one line. */
static void take_line(struct event_stream *stream, const char *line, size_t length)
{
    static const char event[] = "event: ";
    static const char data[] = "data: ";
    if (starts(line, length, event))
        TEXT_FORMAT(stream->event, "%.*s", (int)(length - strlen(event)), line + strlen(event));
    if (!starts(line, length, data))
        return;
    json_t *json = json_loadb(line + strlen(data), length - strlen(data), 0, NULL);
    if (json)
        stream->handle(stream->context, stream->event, json);
    json_decref(json);
}

static long status_of(const struct event_stream *stream)
{
    long status = 0;
    curl_easy_getinfo(stream->curl, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static size_t take_bytes(const char *data, size_t size, size_t count, void *context)
{
    struct event_stream *stream = context;
    struct bytes *unread = &stream->unread;
    stream->heard_s = clock_now_s();
    client_collect(data, size, count, unread);
    if (status_of(stream) != STATUS_OK || !memchr(data, '\n', size * count))
        return size * count;
    char *line = unread->data;
    char *last = unread->data + unread->size;
    for (char *end; (end = memchr(line, '\n', (size_t)(last - line))); line = end + 1)
        take_line(stream, line, (size_t)(end - line));
    unread->size = (size_t)(last - line);
    memmove(unread->data, line, unread->size);
    return size * count;
}

struct event_stream *event_stream_open(struct ctl *ctl, const char *path, event_handler *handle,
                                       void *context)
{
    struct event_stream *stream = alloc_zeroed(sizeof *stream);
    *stream = (struct event_stream){curl_multi_init(), client_handle(ctl, path), handle, context,
                                    .heard_s = clock_now_s()};
    if (!stream->multi)
        abort();
    curl_easy_setopt(stream->curl, CURLOPT_TIMEOUT_MS, 0L);
    curl_easy_setopt(stream->curl, CURLOPT_WRITEFUNCTION, take_bytes);
    curl_easy_setopt(stream->curl, CURLOPT_WRITEDATA, stream);
    curl_multi_add_handle(stream->multi, stream->curl);
    return stream;
}

bool event_stream_read(struct event_stream *stream, double wait_s)
{
    int running = 0;
    curl_multi_poll(stream->multi, NULL, 0, (int)ceil(1000 * clamp(wait_s, 0, 1)), NULL);
    curl_multi_perform(stream->multi, &running);
    return running && clock_now_s() - stream->heard_s < SILENCE_MAX_S;
}

struct answer event_stream_refusal(const struct event_stream *stream)
{
    struct answer answer = {.status = status_of(stream)};
    if (answer.status != STATUS_OK && stream->unread.data)
        answer.json = json_loadb(stream->unread.data, stream->unread.size, 0, NULL);
    return answer;
}

void event_stream_close(struct event_stream *stream)
{
    if (!stream)
        return;
    curl_multi_remove_handle(stream->multi, stream->curl);
    curl_easy_cleanup(stream->curl);
    curl_multi_cleanup(stream->multi);
    free(stream->unread.data);
    free(stream);
}
