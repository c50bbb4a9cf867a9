/* Reading a world's server-sent events, without ever waiting for longer than asked. */
#ifndef CTL_WATCH_EVENT_STREAM_H
#define CTL_WATCH_EVENT_STREAM_H

#include "ctl/common/client.h"

/* `data` is lent. */
typedef void event_handler(void *context, const char *event, json_t *data);

struct event_stream *event_stream_open(struct ctl *ctl, const char *path, event_handler *handle,
                                       void *context);
/* Hands over what has come, waiting up to `wait_s` for anything. False once the stream has ended.
 */
bool event_stream_read(struct event_stream *stream, double wait_s);
/* For a stream that has ended: its status, and the JSON of any refusal, which the caller frees. */
struct answer event_stream_refusal(const struct event_stream *stream);
/* Takes NULL too. */
void event_stream_close(struct event_stream *stream);

#endif
