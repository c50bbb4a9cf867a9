#include "ctl/simulate/callback_listener.h"

#include <event2/buffer.h>

#include "director/model/frame.h"
#include "platform/net.h"
#include "platform/signals.h"

enum { PUSH_BYTES_MAX = 16 << 20 };

static void receive(struct evhttp_request *request, void *context)
{
    struct callback_listener *listener = context;
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    json_t *push =
        json_loadb((const char *)evbuffer_pullup(body, -1), evbuffer_get_length(body), 0, NULL);
    if (text_equal(json_get_text(push, "epoch"), listener->epoch))
        json_array_extend(listener->commands, json_object_get(push, "commands"));
    evhttp_send_reply(request, push ? HTTP_NOCONTENT : HTTP_BADREQUEST, NULL, NULL);
    json_decref(push);
}

bool callback_listener_open(struct callback_listener *listener)
{
    signals_survive_failed_writes();
    *listener = (struct callback_listener){.base = event_base_new(), .commands = json_array()};
    listener->http = listener->base ? evhttp_new(listener->base) : NULL;
    struct evhttp_bound_socket *bound =
        listener->http ? evhttp_bind_socket_with_handle(listener->http, "127.0.0.1", 0) : NULL;
    struct net_address address;
    if (!bound || !net_local_address(evhttp_bound_socket_get_fd(bound), &address))
        return !ctl_fail("cannot listen for pushes on 127.0.0.1");
    evhttp_set_max_body_size(listener->http, PUSH_BYTES_MAX);
    evhttp_set_gencb(listener->http, receive, listener);
    TEXT_FORMAT(listener->url, "http://127.0.0.1:%s/commands", address.port);
    return true;
}

void callback_listener_close(struct callback_listener *listener)
{
    if (listener->http)
        evhttp_free(listener->http);
    if (listener->base)
        event_base_free(listener->base);
    json_decref(listener->commands);
}

static void wake(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what, (void)context;
}

void callback_listener_serve(struct callback_listener *listener, double most_s)
{
    long microseconds = (long)(clamp(most_s, 0, 0.1) * 1e6);
    struct event *timer = evtimer_new(listener->base, wake, NULL);
    evtimer_add(timer, &(struct timeval){.tv_usec = microseconds});
    event_base_loop(listener->base, EVLOOP_ONCE);
    event_free(timer);
}
