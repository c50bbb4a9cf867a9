#include "platform/signals.h"

#include <event2/event.h>
#include <signal.h>

#include "director/base/array.h"

static const int NUMBERS[] = {SIGHUP, SIGINT, SIGTERM};

static struct {
    signal_listener *listener;
    struct event *events[COUNT_OF(NUMBERS)];
} listening;

static volatile sig_atomic_t is_interrupted;

static void mask_reloads(int how)
{
    sigset_t reloads;
    sigemptyset(&reloads);
    sigaddset(&reloads, SIGHUP);
    pthread_sigmask(how, &reloads, NULL);
}

void signals_hold_reloads(void)
{
    mask_reloads(SIG_BLOCK);
}

void signals_survive_failed_writes(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

static void on_signal(evutil_socket_t number, short what, void *context)
{
    (void)what;
    listening.listener(number == SIGHUP ? ASKED_TO_RELOAD : ASKED_TO_STOP, context);
}

static void note_interrupt(int number)
{
    (void)number;
    is_interrupted = 1;
}

static void catch_signal(int number)
{
    sigaction(number, &(struct sigaction){.sa_handler = note_interrupt}, NULL);
}

void signals_listen(struct event_base *base, signal_listener *listener, void *context)
{
    listening.listener = listener;
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++) {
        /* libevent puts this back at the end. SIG_IGN would drop a signal that is being held. */
        catch_signal(NUMBERS[i]);
        listening.events[i] = evsignal_new(base, NUMBERS[i], on_signal, context);
        evsignal_add(listening.events[i], NULL);
    }
    mask_reloads(SIG_UNBLOCK);
}

void signals_stop_listening(void)
{
    for (size_t i = 0; i < COUNT_OF(NUMBERS); i++)
        event_free(listening.events[i]);
}

void signals_catch_interrupts(void)
{
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
}

bool signals_interrupted(void)
{
    return is_interrupted;
}
