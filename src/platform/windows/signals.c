/* Windows tells of Ctrl-C, Ctrl-Break and a closing console on a thread of its own. */
#include "platform/signals.h"

#include <event2/event.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "platform/net.h"

static struct {
    signal_listener *listener;
    evutil_socket_t ends[2]; /* never closed, since the console's thread may write at any time */
    struct event *asked;
} listening;

static atomic_bool is_interrupted;

/* Nothing asks for a reload here, and a failed write raises no signal. */
void signals_hold_reloads(void)
{
}

void signals_survive_failed_writes(void)
{
}

static BOOL WINAPI tell_loop(DWORD event)
{
    net_send(listening.ends[1], "", 1);
    /* After any other event, the process is ended as soon as this returns. */
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(INFINITE);
    return TRUE;
}

static void on_asked(evutil_socket_t socket, short what, void *context)
{
    (void)what;
    if (net_receive(socket, &(char){0}, 1) == 1)
        listening.listener(ASKED_TO_STOP, context);
}

void signals_listen(struct event_base *base, signal_listener *listener, void *context)
{
    if (!net_pair(listening.ends))
        abort();
    listening.listener = listener;
    listening.asked = event_new(base, listening.ends[0], EV_READ | EV_PERSIST, on_asked, context);
    event_add(listening.asked, NULL);
    SetConsoleCtrlHandler(tell_loop, TRUE);
}

void signals_stop_listening(void)
{
    event_free(listening.asked);
}

static BOOL WINAPI note_interrupt(DWORD event)
{
    (void)event;
    is_interrupted = true;
    return TRUE;
}

void signals_catch_interrupts(void)
{
    SetConsoleCtrlHandler(note_interrupt, TRUE);
}

bool signals_interrupted(void)
{
    return is_interrupted;
}
