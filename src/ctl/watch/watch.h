/* What `watch` knows of a world, from its event stream, and the two ways to show it. */
#ifndef CTL_WATCH_WATCH_H
#define CTL_WATCH_WATCH_H

#include "ctl/common/ctl.h"
#include "ctl/watch/screen.h"

enum { WATCH_SAMPLES = 200 };

/* One meter of one player, oldest first; NaN where there was no sample. */
struct track {
    char name[2 * NAME_SIZE]; /* a sample's key, such as "tension" or "threat_by.ambient" */
    double values[WATCH_SAMPLES];
};

struct trail {
    char player[ID_SIZE];
    struct list tracks; /* a table */
    json_t *latest;     /* sample */
};

struct watch {
    json_t *setup, *scene; /* NULL until they have come */
    json_t *status;        /* NULL if the token may not read it */
    json_t *reload;        /* the mark of the last one, good or bad, or NULL */
    bool status_is_stale;
    struct list trails;             /* a table */
    const char *player;             /* the only one to show, or NULL */
    char waiting[2 * MESSAGE_SIZE]; /* why there is nothing new to show, or "" */
};

/* watch_state.c */
/* An event_handler, whose context is the watch. */
void watch_hear(void *context, const char *event, json_t *data);
void watch_forget(struct watch *watch);
bool watch_shows(const struct watch *watch, const json_t *player);
/* The first error of a reload that failed, or "". */
void watch_reload_error(const struct watch *watch, char text[2 * MESSAGE_SIZE]);

/* watch_draw.c */
void watch_draw(const struct watch *watch, struct screen *screen);
void watch_print(const struct watch *watch);

#endif
