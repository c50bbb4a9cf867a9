/* Real time. The core knows only game time. */
#ifndef PLATFORM_CLOCK_H
#define PLATFORM_CLOCK_H

#include <sys/time.h>
#include <time.h>

/* From some fixed moment; it never steps back. */
static inline double clock_now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static inline struct timeval timeval_of(double seconds)
{
    long long microseconds = (long long)(seconds * 1e6);
    return (struct timeval){(time_t)(microseconds / 1000000),
                            (suseconds_t)(microseconds % 1000000)};
}

#endif
