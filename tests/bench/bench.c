/* The benchmarks, as docs/benchmarks.md describes them. Arguments name those to run. */
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <time.h>

#include "daemon/clock.h"
#include "tests/bench/load.h"
#include "tests/daemon/crowd.h"

enum { ROUNDS = 7, CPU_WORLDS = 16, TENFOLD_WORLDS = 2, CPU_FRAMES = 600 };
enum { WORLDS = 500, WORLDS_STEP = 100, WORLDS_MAX = 2000, WARM_FRAMES = 600, PACE_S = 15 };
enum { HOUR_FRAMES = 3600 * CROWD_FRAMES_PER_S };

static const double P99_MAX_MS = 10;

static cpu_set_t allowed_cores;

/* A server gets the last core, with all its threads, and the load the first. */
static void move_to_core(bool last)
{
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

struct subject {
    struct running_daemon server;
    struct load *load;
    double cpu_us[ROUNDS];
};

/* `argv` is NULL for directord. */
static void start(struct subject *subject, const char *const *argv)
{
    move_to_core(true);
    if (argv)
        server_start(&subject->server, argv);
    else
        subject->server = daemon_start(config_with(""));
    move_to_core(false);
    subject->load = load_new(&subject->server);
}

static void stop(struct subject *subject)
{
    daemon_signal_and_wait(&subject->server, SIGTERM);
    load_free(subject->load);
    if (subject->server.state_dir)
        shell("rm -r %s", subject->server.state_dir);
}

static double cpu_s(const struct subject *subject)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(subject->server.process.pid, &clock) != 0 ||
        clock_gettime(clock, &used) != 0)
        FAIL("the server's CPU time cannot be read");
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

/* `field` is a line of /proc/PID/status. */
static double memory_kb(const struct subject *subject, const char *field)
{
    const char *line =
        strstr(read_text(FORMAT("/proc/%d/status", subject->server.process.pid)), field);
    return line ? strtod(line + strlen(field), NULL) : NAN;
}

static double median_us(const struct subject *subject)
{
    for (size_t i = 0; i < ROUNDS; i++) {
        size_t below = 0;
        for (size_t j = 0; j < ROUNDS; j++)
            below += subject->cpu_us[j] < subject->cpu_us[i];
        if (below == ROUNDS / 2)
            return subject->cpu_us[i];
    }
    return subject->cpu_us[0];
}

static const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}

static void bench_cpu(void)
{
    enum { BARE, NODE, DIRECTOR, TENFOLD, SUBJECTS };
    const size_t worlds[SUBJECTS] = {CPU_WORLDS, CPU_WORLDS, CPU_WORLDS, TENFOLD_WORLDS};
    struct subject subjects[SUBJECTS] = {0};
    start(&subjects[BARE], (const char *[]){build_path("tests/bench/bare_evhttp"), NULL});
    start(&subjects[NODE],
          (const char *[]){"node", source_path("tests/bench/parse_only.js"), NULL});
    start(&subjects[DIRECTOR], NULL);
    start(&subjects[TENFOLD], NULL);
    for (int i = 0; i < SUBJECTS; i++) {
        load_grow(subjects[i].load, worlds[i], i == TENFOLD ? 10 : 1, false);
        load_rush(subjects[i].load, 0, WARM_FRAMES);
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < SUBJECTS; i++) {
            double before_s = cpu_s(&subjects[i]);
            load_rush(subjects[i].load, 0, CPU_FRAMES);
            subjects[i].cpu_us[round] =
                (cpu_s(&subjects[i]) - before_s) * 1e6 / CPU_FRAMES / (double)worlds[i];
        }
    }
    const struct running_daemon *daemon = &subjects[DIRECTOR].server;
    double input = metric(daemon, "director_journal_input_bytes_total");
    double share = metric(daemon, "director_journal_written_bytes_total") / input;
    double own = median_us(&subjects[DIRECTOR]);
    double node = median_us(&subjects[NODE]);
    double bare = median_us(&subjects[BARE]);
    double tenfold = median_us(&subjects[TENFOLD]);
    printf("frame: %.0f bytes\n", input / metric(daemon, "director_frames_total"));
    printf("CPU per frame: directord %.1f us, Node.js %.1f us, bare evhttp %.1f us\n", own, node,
           bare);
    printf("  %.2f of Node.js (at most 1: %s); %.2f times bare evhttp (aim 3: %s)\n", own / node,
           verdict(own <= node), own / bare, verdict(own <= 3 * bare));
    printf("ten times the players and NPCs: %.0f us, %.1f times the CPU (at most 12: %s)\n",
           tenfold, tenfold / own, verdict(tenfold <= 12 * own));
    printf("journal: %.1f%% of its frames (at most 25%%: %s)\n", share * 100,
           verdict(share <= 0.25));
    for (int i = 0; i < SUBJECTS; i++)
        stop(&subjects[i]);
}

static struct latency pace(const struct subject *subject, size_t worlds, const char *note)
{
    static const char pushes[] = "director_pushes_total{result=\"delivered\"}";
    load_pace(subject->load, 3); /* for the disk and the callbacks to settle */
    double pushes_before = metric(&subject->server, pushes);
    double before_s = cpu_s(subject);
    struct latency latency = load_pace(subject->load, PACE_S);
    printf("%zu worlds%s: median %.2f ms, p99 %.2f ms (under 10: %s); %.0f us a frame, %.0f "
           "pushes a second, %.0f callbacks failing\n",
           worlds, note, latency.median_ms, latency.p99_ms, verdict(latency.p99_ms < P99_MAX_MS),
           (cpu_s(subject) - before_s) * 1e6 / PACE_S / CROWD_FRAMES_PER_S / (double)worlds,
           (metric(&subject->server, pushes) - pushes_before) / PACE_S,
           metric(&subject->server, "director_callbacks_failing"));
    return latency;
}

static void grow_and_warm(const struct subject *subject, size_t from, size_t to)
{
    load_grow(subject->load, to, 1, true);
    load_rush(subject->load, from, WARM_FRAMES);
}

static void compare_with_hanging(const struct subject *subject, size_t worlds, struct latency plain)
{
    load_hang_callbacks(subject->load, true);
    struct latency hanging = pace(subject, worlds, ", a tenth of the callbacks hanging");
    load_hang_callbacks(subject->load, false);
    double median = hanging.median_ms / plain.median_ms;
    double p99 = hanging.p99_ms / plain.p99_ms;
    printf("  the others' median %+.0f%%, p99 %+.0f%% (within 20%%: %s)\n", median * 100 - 100,
           p99 * 100 - 100, verdict(median <= 1.2 && p99 <= 1.2));
}

static void bench_worlds(void)
{
    struct subject subject = {0};
    start(&subject, NULL);
    grow_and_warm(&subject, 0, 1);
    double first_kb = memory_kb(&subject, "VmRSS:");
    size_t held = 0;
    for (size_t before = 1, worlds = WORLDS - WORLDS_STEP; worlds <= WORLDS_MAX;
         before = worlds, worlds += WORLDS_STEP) {
        grow_and_warm(&subject, before, worlds);
        struct latency latency = pace(&subject, worlds, "");
        if (worlds == WORLDS) {
            double each_kb = (memory_kb(&subject, "VmRSS:") - first_kb) / (WORLDS - 1);
            printf("memory for each further world: %.0f KB (under 256: %s)\n", each_kb,
                   verdict(each_kb < 256));
        }
        if (worlds <= WORLDS)
            compare_with_hanging(&subject, worlds, latency);
        if (latency.p99_ms < P99_MAX_MS)
            held = worlds;
        else if (worlds >= WORLDS)
            break;
    }
    printf("most worlds that held: %zu (aim 1000: %s)\n", held, verdict(held >= 1000));
    double killed_s = clock_now_s();
    move_to_core(true);
    daemon_kill_and_restart(&subject.server);
    double took_s = clock_now_s() - killed_s;
    printf("after kill -9, serving again in %.1f s, with %.0f of %.0f worlds in their epochs\n",
           took_s, metric(&subject.server, "director_recoveries_total{outcome=\"exact\"}"),
           metric(&subject.server, "director_worlds"));
    stop(&subject);
}

static void start_one_world(struct subject *subject, bool pushing)
{
    start(subject, NULL);
    load_grow(subject->load, 1, 1, pushing);
    load_rush(subject->load, 0, HOUR_FRAMES / 6);
    load_pace(subject->load, 2); /* so that a checkpoint has been written */
    double resident_kb = memory_kb(subject, "VmRSS:");
    printf("memory with one world, %s: %.1f MB resident (under 10: %s), %.1f MB of it not mapped "
           "from files\n",
           pushing ? "pushing" : "not pushing", resident_kb / 1024, verdict(resident_kb < 10240),
           memory_kb(subject, "RssAnon:") / 1024);
}

static void bench_memory(void)
{
    struct subject subject = {0};
    start_one_world(&subject, false);
    stop(&subject);
    start_one_world(&subject, true);
    printf("one world's resident KB after hour");
    for (int hour = 1; hour <= 24; hour++) {
        load_rush(subject.load, 0, HOUR_FRAMES);
        if (hour == 1 || hour % 6 == 0)
            printf(" %d: %.0f%s", hour, memory_kb(&subject, "VmRSS:"), hour < 24 ? "," : "\n");
    }
    stop(&subject);
}

int main(int argc, char **argv)
{
    static const char *const names[] = {"cpu", "worlds", "memory", NULL};
    static void (*const benches[])(void) = {bench_cpu, bench_worlds, bench_memory};
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    signal(SIGPIPE, SIG_IGN);
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* outside a test, only so is a failure's message shown */
    setvbuf(stdout, NULL, _IOLBF, 0);
    sched_getaffinity(0, sizeof allowed_cores, &allowed_cores);
    for (int i = 1; i < argc; i++) {
        int index = text_index(names, argv[i]);
        if (index < 0) {
            fputs("usage: bench [cpu] [worlds] [memory]\n", stderr);
            return 2;
        }
        benches[index]();
    }
    return 0;
}
