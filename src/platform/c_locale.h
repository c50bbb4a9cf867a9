/* Reading and writing numbers the same way, whatever locale the process or the thread has. */
#ifndef PLATFORM_C_LOCALE_H
#define PLATFORM_C_LOCALE_H

#include <stdbool.h>

/* No other thread is affected. False, with nothing run, if memory has run out. */
bool c_locale_run(void (*work)(void *context), void *context);

#endif
