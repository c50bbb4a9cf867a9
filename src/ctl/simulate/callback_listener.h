/* A game's push callback: a listener on loopback that keeps the commands that it is sent. */
#ifndef CTL_SIMULATE_CALLBACK_LISTENER_H
#define CTL_SIMULATE_CALLBACK_LISTENER_H

#include <event2/event.h>
#include <event2/http.h>

#include "ctl/common/ctl.h"

struct callback_listener {
    struct event_base *base;
    struct evhttp *http;
    char url[PATH_SIZE];
    char epoch[WORD_SIZE]; /* pushes from any other are discarded */
    json_t *commands;      /* in the order of their arrival */
};

bool callback_listener_open(struct callback_listener *listener);
void callback_listener_close(struct callback_listener *listener);
/* Serves pushes until anything happens, or for at most this long. */
void callback_listener_serve(struct callback_listener *listener, double most_s);

#endif
