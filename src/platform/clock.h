/* Real time. The core knows only game time. */
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

#include <sys/time.h>
#include <time.h>

/* From some fixed moment; it never steps back. */
double clock_now_s(void);
/* Since 1970. */
struct timespec clock_utc(void);
void clock_sleep(double seconds);
struct timeval timeval_of(double seconds);

#endif
