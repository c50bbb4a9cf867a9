/* A server that is measured, on a core of its own, with the load that drives it. */
#ifndef TESTS_BENCH_SUBJECT_H
#define TESTS_BENCH_SUBJECT_H

#include "tests/bench/load.h"

/* What each world plays before anything is measured. */
enum { WARM_FRAMES = 600 };

struct subject {
    struct running_daemon server;
    struct load *load;
};

/* `argv` is NULL for directord. */
void subject_start(struct subject *subject, const char *const *argv);
void subject_start_with(struct subject *subject, const char *config);
void subject_kill_and_restart(struct subject *subject);
void subject_stop(struct subject *subject);

/* User and system time, of all threads. */
double subject_cpu_s(const struct subject *subject);
/* Has each of its worlds send this many frames, and returns that time for one frame. */
double subject_frame_cpu_us(const struct subject *subject, size_t worlds, int frames);
/* `field` is a line of /proc/PID/status. */
double subject_memory_kb(const struct subject *subject, const char *field);

#endif
