#include "tests/bench/subject.h"

#include <sched.h>
#include <signal.h>
#include <time.h>

/* A server gets the last core, with all its threads, and the load the first. */
static void move_to_core(bool last)
{
    static cpu_set_t allowed_cores;
    if (!CPU_COUNT(&allowed_cores))
        sched_getaffinity(0, sizeof allowed_cores, &allowed_cores);
    cpu_set_t one;
    CPU_ZERO(&one);
    for (size_t core = 0; core < CPU_SETSIZE; core++) {
        if (CPU_ISSET(core, &allowed_cores) && (last || !CPU_COUNT(&one))) {
            CPU_ZERO(&one);
            CPU_SET(core, &one);
        }
    }
    sched_setaffinity(0, sizeof one, &one);
}

void subject_start(struct subject *subject, const char *const *argv)
{
    move_to_core(true);
    if (argv)
        server_start(&subject->server, argv);
    else
        subject->server = daemon_start(config_with(""));
    move_to_core(false);
    subject->load = load_new(&subject->server);
}

void subject_start_with(struct subject *subject, const char *config)
{
    move_to_core(true);
    subject->server = daemon_start(config);
    move_to_core(false);
    subject->load = load_new(&subject->server);
}

void subject_kill_and_restart(struct subject *subject)
{
    move_to_core(true);
    daemon_kill_and_restart(&subject->server);
    move_to_core(false);
}

void subject_stop(struct subject *subject)
{
    daemon_signal_and_wait(&subject->server, SIGTERM);
    load_free(subject->load);
    if (subject->server.state_dir)
        shell("rm -r %s", subject->server.state_dir);
}

double subject_cpu_s(const struct subject *subject)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(subject->server.process.pid, &clock) != 0 ||
        clock_gettime(clock, &used) != 0)
        FAIL("the server's CPU time cannot be read");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

double subject_frame_cpu_us(const struct subject *subject, size_t worlds, int frames)
{
    double before_s = subject_cpu_s(subject);
    load_rush(subject->load, 0, frames);
    return (subject_cpu_s(subject) - before_s) * 1e6 / frames / (double)worlds;
}

double subject_memory_kb(const struct subject *subject, const char *field)
{
    const char *line =
        strstr(read_text(FORMAT("/proc/%d/status", subject->server.process.pid)), field);
    return line ? strtod(line + strlen(field), NULL) : NAN;
}
