#include "platform/clock.h"

double clock_now_s(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct timespec clock_utc(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now;
}

void clock_sleep(double seconds)
{
    struct timeval wait = timeval_of(seconds);
    nanosleep(&(struct timespec){wait.tv_sec, wait.tv_usec * 1000}, NULL);
}

struct timeval timeval_of(double seconds)
{
    long long microseconds = (long long)(seconds * 1e6);
    return (struct timeval){(long)(microseconds / 1000000), (int)(microseconds % 1000000)};
}
