/* The floor: evhttp as it comes, taking in a body and answering, with nothing between. */
#include <event2/buffer.h>
#include <event2/event.h>
#include <event2/http.h>
#include <netinet/in.h>
#include <stdio.h>

static void answer(struct evhttp_request *request, void *context)
{
    static const char reply[] = "{\"commands\":[]}";
    (void)context;
    evbuffer_add(evhttp_request_get_output_buffer(request), reply, sizeof reply - 1);
    evhttp_send_reply(request, HTTP_OK, "OK", NULL);
}

int main(void)
{
    struct event_base *base = event_base_new();
    struct evhttp *http = evhttp_new(base);
    struct evhttp_bound_socket *socket = evhttp_bind_socket_with_handle(http, "127.0.0.1", 0);
    struct sockaddr_in bound = {0};
    socklen_t size = sizeof bound;
    if (!socket ||
        getsockname(evhttp_bound_socket_get_fd(socket), (struct sockaddr *)&bound, &size) != 0)
        return 1;
    evhttp_set_gencb(http, answer, NULL);
    fprintf(stderr, "listening on http://127.0.0.1:%d\n", ntohs(bound.sin_port));
    return event_base_dispatch(base);
}
