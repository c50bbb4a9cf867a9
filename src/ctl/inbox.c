#include "ctl/inbox.h"

#include "director/model/frame.h"

#include <event2/buffer.h>
#include <netinet/in.h>
#include <signal.h>

enum { PUSH_BYTES_MAX = 16 << 20 };

static void receive(struct evhttp_request *request, void *context)
{
    struct inbox *inbox = context;
    struct evbuffer *body = evhttp_request_get_input_buffer(request);
    json_t *push =
        json_loadb((const char *)evbuffer_pullup(body, -1), evbuffer_get_length(body), 0, NULL);
    if (text_equal(json_get_text(push, "epoch"), inbox->epoch))
        json_array_extend(inbox->commands, json_object_get(push, "commands"));
    evhttp_send_reply(request, push ? HTTP_NOCONTENT : HTTP_BADREQUEST, NULL, NULL);
    json_decref(push);
}

bool inbox_open(struct inbox *inbox)
{
    signal(SIGPIPE, SIG_IGN);
    *inbox = (struct inbox){.base = event_base_new(), .commands = json_array()};
    inbox->http = inbox->base ? evhttp_new(inbox->base) : NULL;
    struct evhttp_bound_socket *bound =
        inbox->http ? evhttp_bind_socket_with_handle(inbox->http, "127.0.0.1", 0) : NULL;
    struct sockaddr_in address = {0};
    socklen_t size = sizeof address;
    if (!bound ||
        getsockname(evhttp_bound_socket_get_fd(bound), (struct sockaddr *)&address, &size))
        return !ctl_fail("cannot listen for pushes on 127.0.0.1");
    evhttp_set_max_body_size(inbox->http, PUSH_BYTES_MAX);
    evhttp_set_gencb(inbox->http, receive, inbox);
    TEXT_FORMAT(inbox->url, "http://127.0.0.1:%d/commands", ntohs(address.sin_port));
    return true;
}

void inbox_close(struct inbox *inbox)
{
    if (inbox->http)
        evhttp_free(inbox->http);
    if (inbox->base)
        event_base_free(inbox->base);
    json_decref(inbox->commands);
}

static void wake(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what, (void)context;
}

void inbox_serve(struct inbox *inbox, double most_s)
{
    long microseconds = (long)(clamp(most_s, 0, 0.1) * 1e6);
    struct event *timer = evtimer_new(inbox->base, wake, NULL);
    evtimer_add(timer, &(struct timeval){.tv_usec = microseconds});
    event_base_loop(inbox->base, EVLOOP_ONCE);
    event_free(timer);
}
