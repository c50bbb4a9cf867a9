/* The benchmarks, as docs/benchmarks.md describes them. Arguments name those to run. */
#include <signal.h>
#include <sys/resource.h>

#include "platform/clock.h"
#include "tests/bench/host.h"
#include "tests/bench/mesh.h"
#include "tests/bench/preview.h"
#include "tests/bench/scale.h"
#include "tests/bench/subject.h"
#include "tests/bench/worlds.h"
#include "tests/daemon/load_game.h"

enum { ROUNDS = 7, CPU_WORLDS = 16, TENFOLD_WORLDS = 2, CPU_FRAMES = 600 };
enum { HOUR_FRAMES = 3600 * LOAD_GAME_FRAMES_PER_S, IDLE_MB_MAX = 20 };

static void bench_cpu(void)
{
    enum { BARE, NODE, DIRECTOR, TENFOLD, SUBJECTS };
    const size_t worlds[SUBJECTS] = {CPU_WORLDS, CPU_WORLDS, CPU_WORLDS, TENFOLD_WORLDS};
    struct subject subjects[SUBJECTS] = {0};
    struct measurements cpu_us[SUBJECTS] = {0};
    subject_start(&subjects[BARE], (const char *[]){build_path("tests/bench/bare_evhttp"), NULL});
    subject_start(&subjects[NODE],
                  (const char *[]){"node", source_path("tests/bench/parse_only.js"), NULL});
    subject_start(&subjects[DIRECTOR], NULL);
    subject_start(&subjects[TENFOLD], NULL);
    for (int i = 0; i < SUBJECTS; i++) {
        load_grow(subjects[i].load, worlds[i], i == TENFOLD ? 10 : 1, false);
        load_rush(subjects[i].load, 0, WARM_FRAMES);
    }
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < SUBJECTS; i++)
            *measurements_extend(&cpu_us[i], 1) =
                subject_frame_cpu_us(&subjects[i], worlds[i], CPU_FRAMES);
    const struct running_daemon *daemon = &subjects[DIRECTOR].server;
    double input = metric(daemon, "director_journal_input_bytes_total");
    double share = metric(daemon, "director_journal_written_bytes_total") / input;
    double own = measurements_quantile(&cpu_us[DIRECTOR], 0.5);
    double node = measurements_quantile(&cpu_us[NODE], 0.5);
    double bare = measurements_quantile(&cpu_us[BARE], 0.5);
    double tenfold = measurements_quantile(&cpu_us[TENFOLD], 0.5);
    printf("frame: %.0f bytes\n", input / metric(daemon, "director_frames_total"));
    printf("CPU per frame: directord %.1f us, Node.js %.1f us, bare evhttp %.1f us\n", own, node,
           bare);
    printf("  %.2f of Node.js (at most 1: %s)\n", own / node, verdict(own <= node));
    printf("ten times the players and NPCs: %.0f us, %.1f times the CPU (at most 12: %s)\n",
           tenfold, tenfold / own, verdict(tenfold <= 12 * own));
    printf("journal: %.1f%% of its frames (at most 25%%: %s)\n", share * 100,
           verdict(share <= 0.25));
    for (int i = 0; i < SUBJECTS; i++) {
        subject_stop(&subjects[i]);
        measurements_free(&cpu_us[i]);
    }
}

static void start_one_world(struct subject *subject, bool pushing)
{
    subject_start(subject, NULL);
    load_grow(subject->load, 1, 1, pushing);
    load_rush(subject->load, 0, HOUR_FRAMES / 6);
    load_play(subject->load, 2); /* so that a checkpoint has been written */
    double resident_kb = subject_memory_kb(subject, "VmRSS:");
    printf("memory with one world, %s: %.1f MB resident (at most %d: %s), %.1f MB of it not mapped "
           "from files\n",
           pushing ? "pushing" : "not pushing", resident_kb / 1024, IDLE_MB_MAX,
           verdict(resident_kb <= IDLE_MB_MAX * 1024),
           subject_memory_kb(subject, "RssAnon:") / 1024);
}

static void bench_memory(void)
{
    struct subject subject = {0};
    start_one_world(&subject, false);
    subject_stop(&subject);
    start_one_world(&subject, true);
    printf("one world's resident KB after hour");
    for (int hour = 1; hour <= 24; hour++) {
        load_rush(subject.load, 0, HOUR_FRAMES);
        if (hour == 1 || hour % 6 == 0)
            printf(" %d: %.0f%s", hour, subject_memory_kb(&subject, "VmRSS:"),
                   hour < 24 ? "," : "\n");
    }
    subject_stop(&subject);
}

int main(int argc, char **argv)
{
    static const char *const names[] = {"cpu",   "worlds", "memory",  "mesh", "scale",
                                        "large", "week",   "preview", "host", NULL};
    static void (*const benches[])(void) = {bench_cpu,  bench_worlds,  bench_memory,
                                            bench_mesh, bench_scale,   bench_large,
                                            bench_week, bench_preview, bench_host};
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = files.rlim_max;
    setrlimit(RLIMIT_NOFILE, &files);
    signal(SIGPIPE, SIG_IGN);
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* outside a test, only so is a failure's message shown */
    setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 1; i < argc; i++) {
        int index = text_index(names, argv[i]);
        if (index < 0) {
            fputs("usage: bench [cpu] [worlds] [memory] [mesh] [scale] [large] [week] [preview] "
                  "[host]\n",
                  stderr);
            return 2;
        }
        double began_s = clock_now_s();
        benches[index]();
        printf("(%s took %.0f s)\n", names[index], clock_now_s() - began_s);
    }
    return 0;
}
