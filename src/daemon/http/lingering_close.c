#include "daemon/http/lingering_close.h"

#include <stdlib.h>

#include "director/model/frame.h"
#include "platform/clock.h"
#include "platform/net.h"

enum { LINGERING_MAX = 16, DRAIN_BYTES = 65536 };

static const double LINGER_S = 5;

struct lingerer {
    struct list *all;
    struct bufferevent *stream; /* held only to keep its socket open */
    struct event *event;
    double until_s;
};

static void stop(struct lingerer *lingerer)
{
    event_free(lingerer->event);
    bufferevent_decref(lingerer->stream);
    free(list_remove(lingerer->all, lingerer));
}

static void drain(evutil_socket_t socket, short what, void *context)
{
    struct lingerer *lingerer = context;
    char waste[DRAIN_BYTES];
    int got = what & EV_READ ? net_receive(socket, waste, sizeof waste) : 0;
    if (got == 0 || (got < 0 && !net_error_is_nothing_to_read()) ||
        clock_now_s() > lingerer->until_s)
        stop(lingerer);
}

void linger_on(struct list *lingering, struct bufferevent *stream)
{
    if (lingering->count >= LINGERING_MAX)
        stop(lingering->items[0]);
    bufferevent_incref(stream);
    bufferevent_disable(stream, EV_READ | EV_WRITE);
    struct lingerer *lingerer = list_add(lingering, sizeof *lingerer);
    struct event *readable = event_new(bufferevent_get_base(stream), bufferevent_getfd(stream),
                                       EV_READ | EV_PERSIST, drain, lingerer);
    *lingerer = (struct lingerer){lingering, stream, readable, clock_now_s() + LINGER_S};
    struct timeval wait = timeval_of(LINGER_S);
    event_add(lingerer->event, &wait);
}

void linger_stop_all(struct list *lingering)
{
    while (lingering->count)
        stop(lingering->items[0]);
    list_release(lingering);
}
