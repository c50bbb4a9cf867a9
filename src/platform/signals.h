/* Being asked from outside to stop or to reload: signals, or the events of a Windows console. */
#ifndef PLATFORM_SIGNALS_H
#define PLATFORM_SIGNALS_H

#include <stdbool.h>

struct event_base;

enum signal_request { ASKED_TO_STOP, ASKED_TO_RELOAD };

typedef void signal_listener(enum signal_request request, void *context);

/* Until signals_listen, a request to reload is kept waiting, where it would end the process. */
void signals_hold_reloads(void);
/* A write to a closed socket, or past a limit on file size, then fails like any other. */
void signals_survive_failed_writes(void);

/* Calls the listener on the event loop. There is one at a time. */
void signals_listen(struct event_base *base, signal_listener *listener, void *context);
/* Later requests are ignored, so that they cannot spoil a clean exit. */
void signals_stop_listening(void);

/* For a program with no event loop: from now on a request to stop only sets a flag. */
void signals_catch_interrupts(void);
bool signals_interrupted(void);

#endif
