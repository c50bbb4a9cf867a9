/* Last words when the process aborts, which is what it does when memory runs out. */
#ifndef PLATFORM_ABORTS_H
#define PLATFORM_ABORTS_H

/*
 * From now on, jansson and libevent abort too when an allocation fails, and an abort for lack of
 * memory is logged. Call it before either library is used. `on_abort` runs on the thread that
 * aborts, and may do only what a signal handler may.
 */
void aborts_watch(void (*on_abort)(void));

#endif
