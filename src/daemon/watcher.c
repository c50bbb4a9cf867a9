/*
 * Paths are polled, not files subscribed to. That follows saves by rename and swapped links alike,
 * and works on the shared folders of containers, which send no events.
 */
#include "daemon/watcher.h"

#include <stdlib.h>

#include "codec/stamp.h"
#include "daemon/log.h"

static const struct timeval BETWEEN_POLLS = {.tv_usec = 200000};

/* A save is over once the files keep still. An editor may leave one missing or empty for longer. */
enum { POLLS_STILL = 1, POLLS_STILL_IF_MISSING = 10 };

struct watcher {
    struct daemon *daemon;
    struct event *poll;
    uint64_t digest; /* of all the files, at the last poll */
    int polls_still;
};

struct survey {
    uint64_t digest;
    bool changed, missing, piped;
};

static struct survey survey_files(const struct list *stamps)
{
    struct survey survey = {0};
    FOR_EACH (const struct file_stamp, stamp, stamps) {
        struct look look = file_look(stamp->path);
        bool changed = look.digest != stamp->look.digest;
        survey.digest = survey.digest * 31 + look.digest;
        survey.changed |= changed;
        survey.missing |= changed && look.state == FILE_MISSING_OR_EMPTY;
        survey.piped |= look.state == FILE_PIPE; /* reading one might never end */
    }
    return survey;
}

static void on_poll(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    struct watcher *watcher = context;
    struct survey survey = survey_files(&watcher->daemon->stamps);
    bool waiting = survey.changed && !survey.piped && survey.digest == watcher->digest;
    watcher->polls_still = waiting ? watcher->polls_still + 1 : 0;
    watcher->digest = survey.digest;
    if (watcher->polls_still >= (survey.missing ? POLLS_STILL_IF_MISSING : POLLS_STILL))
        json_decref(daemon_reload(watcher->daemon));
    evtimer_add(watcher->poll, &BETWEEN_POLLS);
}

struct watcher *watcher_start(struct daemon *daemon)
{
    if (!daemon->stamps.count || survey_files(&daemon->stamps).piped)
        log_line("-w has no file to watch; make one with `directorctl init`, and give it to -c");
    else
        FOR_EACH (const struct file_stamp, stamp, &daemon->stamps)
            log_line("watching %s", stamp->path);
    struct watcher *watcher = alloc_zeroed(sizeof *watcher);
    watcher->daemon = daemon;
    watcher->poll = evtimer_new(daemon->base, on_poll, watcher);
    evtimer_add(watcher->poll, &BETWEEN_POLLS);
    return watcher;
}

void watcher_stop(struct watcher *watcher)
{
    if (watcher)
        event_free(watcher->poll);
    free(watcher);
}
