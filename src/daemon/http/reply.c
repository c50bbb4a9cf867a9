#include "daemon/http/reply.h"

#include <event2/buffer.h>

#include "json/json_dump.h"

int buffer_append(const char *data, size_t size, void *buffer)
{
    return evbuffer_add(buffer, data, size);
}

void buffer_add_json(struct evbuffer *buffer, const json_t *json)
{
    json_dump_reply(json, buffer_append, buffer);
}

void http_send(struct evhttp_request *request, int status, const char *content_type)
{
    struct evbuffer *out = evhttp_request_get_output_buffer(request);
    if (evhttp_request_get_command(request) == EVHTTP_REQ_HEAD)
        evbuffer_drain(out, evbuffer_get_length(out));
    evhttp_add_header(evhttp_request_get_output_headers(request), "Content-Type", content_type);
    evhttp_send_reply(request, status, NULL, NULL);
}

void http_send_json(struct evhttp_request *request, int status, json_t *body)
{
    struct evbuffer *out = evhttp_request_get_output_buffer(request);
    buffer_add_json(out, body);
    evbuffer_add(out, "\n", 1);
    json_decref(body);
    http_send(request, status, "application/json");
}
