/* A game's push callback: a listener on loopback that keeps the commands that it is sent. */
#ifndef CTL_INBOX_H
#define CTL_INBOX_H

#include <event2/event.h>
#include <event2/http.h>

#include "ctl/ctl.h"

struct inbox {
    struct event_base *base;
    struct evhttp *http;
    char url[PATH_SIZE];
    char epoch[WORD_SIZE]; /* pushes from any other are discarded */
    json_t *commands;      /* in the order of their arrival */
};

bool inbox_open(struct inbox *inbox);
void inbox_close(struct inbox *inbox);
/* Serves pushes until anything happens, or for at most this long. */
void inbox_serve(struct inbox *inbox, double most_s);

#endif
