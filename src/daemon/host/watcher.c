/*
 * Paths are polled, not files subscribed to. That follows saves by rename and swapped links alike,
 * and works on the shared folders of containers, which send no events.
 */
#include "daemon/host/watcher.h"

#include <stdlib.h>

#include "platform/file_version.h"
#include "platform/log.h"

static const struct timeval BETWEEN_POLLS = {.tv_usec = 200000};

/*
 * A save is over once the files stop changing. An editor may leave one missing or empty for longer.
 */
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

static struct survey survey_files(const struct list *watched)
{
    struct survey survey = {0};
    FOR_EACH (const struct watched_file, file, watched) {
        struct file_version version = file_version(file->path);
        bool changed = version.digest != file->version.digest;
        survey.digest = survey.digest * 31 + version.digest;
        survey.changed |= changed;
        survey.missing |= changed && version.state == FILE_MISSING_OR_EMPTY;
        survey.piped |= version.state == FILE_PIPE; /* reading one might never end */
    }
    return survey;
}

static void on_poll(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    struct watcher *watcher = context;
    struct survey survey = survey_files(&watcher->daemon->watched);
    bool waiting = survey.changed && !survey.piped && survey.digest == watcher->digest &&
                   !watcher->daemon->reloads.count;
    watcher->polls_still = waiting ? watcher->polls_still + 1 : 0;
    watcher->digest = survey.digest;
    if (watcher->polls_still >= (survey.missing ? POLLS_STILL_IF_MISSING : POLLS_STILL))
        daemon_reload(watcher->daemon, NULL, NULL);
    evtimer_add(watcher->poll, &BETWEEN_POLLS);
}

struct watcher *watcher_start(struct daemon *daemon)
{
    if (!daemon->watched.count || survey_files(&daemon->watched).piped)
        log_line("-w has no file to watch; make one with `directorctl init`, and give it to -c");
    else
        FOR_EACH (const struct watched_file, file, &daemon->watched)
            log_line("watching %s", file->path);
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
