#include "daemon/host/timers.h"

#include "daemon/host/alerts.h"
#include "daemon/host/worlds.h"
#include "platform/clock.h"

/* A chore takes a snapshot, so frames are served between one chore and the next. */
static const struct timeval BETWEEN_CHORES = {.tv_usec = 5000};
static const struct timeval SECOND = {.tv_sec = 1};

/* Many worlds are synced in slices, through the second, so that the disk sees no burst. */
enum { SLICES = 10 };
static const struct timeval BETWEEN_SLICES = {.tv_usec = 1000000 / SLICES};

/* False if there is none to do, or it failed. Worlds take turns, so that one cannot block the rest.
 */
static bool do_one_chore(struct timers *timers)
{
    struct daemon *daemon = timers->daemon;
    double idle_since_s = clock_now_s() - daemon->config->server.world_idle_s;
    for (size_t left = daemon->worlds.count; left > 0; left--) {
        struct hosted_world *hosted = daemon->worlds.items[timers->turn++ % daemon->worlds.count];
        if (hosted->recorder.failing)
            return recorder_begin(&hosted->recorder);
        if (hosted->called_s < idle_since_s && !lines_have(&daemon->lines, hosted->id))
            return worlds_retire(daemon, hosted, STANDING_IDLE);
    }
    return false;
}

static void on_chore(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    struct timers *timers = context;
    expiry_tick(timers->daemon);
    if (do_one_chore(timers))
        evtimer_add(timers->chore, &BETWEEN_CHORES);
}

static void tend_journal(struct daemon *daemon, struct hosted_world *hosted)
{
    if (recorder_notices_loss(&hosted->recorder))
        alerts_note(daemon,
                    "world %s: its files were deleted or moved while it was open, so it is stored "
                    "again from memory",
                    hosted->id);
    recorder_hand_over(&hosted->recorder);
}

static void on_slice(evutil_socket_t socket, short what, void *context)
{
    (void)socket, (void)what;
    struct timers *timers = context;
    struct daemon *daemon = timers->daemon;
    bool in_slices = daemon->worlds.count > STORE_FEW_SYNCS;
    size_t slice_index = timers->slice_index++ % SLICES;
    /* The slice comes from the world's id, so it stays the same as other worlds come and go. */
    FOR_EACH (struct hosted_world, hosted, &daemon->worlds)
        if (!in_slices || text_hash(hosted->id) % SLICES == slice_index)
            tend_journal(daemon, hosted);
    storage_sync(&daemon->storage, in_slices);
    evtimer_add(timers->slice, in_slices ? &BETWEEN_SLICES : &SECOND);
}

void timers_start(struct timers *timers, struct daemon *daemon)
{
    *timers = (struct timers){.daemon = daemon,
                              .second = event_new(daemon->base, -1, EV_PERSIST, on_chore, timers),
                              .chore = evtimer_new(daemon->base, on_chore, timers),
                              .slice = evtimer_new(daemon->base, on_slice, timers)};
    evtimer_add(timers->slice, &SECOND);
    evtimer_add(timers->second, &SECOND);
}

void timers_stop(struct timers *timers)
{
    event_free(timers->second);
    event_free(timers->chore);
    event_free(timers->slice);
}
