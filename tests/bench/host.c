#include "tests/bench/host.h"

#include <signal.h>
#include <unistd.h>

#include "platform/clock.h"
#include "tests/bench/subject.h"

enum { ROUNDS = 7, CLOSED_WORLDS = 10000, SETTLE_S = 3 };
enum { LARGE_SCALE = 25, LARGE_FRAMES = 1100 };
enum { MAP_WORLDS = 50, MAP_AREAS = 1000, MAP_SIDE = 32, STALLED_READERS = 8 };

static const double START_RATIO_MAX = 2;

static double median(const struct measurements *measurements)
{
    return measurements_quantile(measurements, 0.5);
}

/* Of the first thread, which does all that comes before the daemon listens. */
static double loop_cpu_ms(const struct subject *subject)
{
    return strtod(read_text(FORMAT("/proc/%d/schedstat", subject->server.process.pid)), NULL) / 1e6;
}

static void measure_start(void)
{
    enum { EMPTY, FULL, SUBJECTS };
    struct subject subjects[SUBJECTS] = {0};
    struct measurements start_ms[SUBJECTS] = {0};
    struct measurements settled_ms[SUBJECTS] = {0};
    subject_start(&subjects[EMPTY], NULL);
    subject_start(&subjects[FULL], NULL);
    for (int i = 0; i < CLOSED_WORLDS; i++) {
        ok(post_to(&subjects[FULL].server, FORMAT("match%d", i), "frames",
                   lone_frame(0, "murder")));
        ok(post_to(&subjects[FULL].server, FORMAT("match%d", i), "close", "{}"));
    }
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < SUBJECTS; i++) {
            daemon_stop(&subjects[i].server);
            daemon_start_again(&subjects[i].server);
            *measurements_extend(&start_ms[i], 1) = loop_cpu_ms(&subjects[i]);
            sleep(SETTLE_S);
            *measurements_extend(&settled_ms[i], 1) = subject_cpu_s(&subjects[i]) * 1000;
        }
    }
    double ratio = median(&start_ms[FULL]) / median(&start_ms[EMPTY]);
    printf("CPU until it listens: %.1f ms with no worlds, %.1f ms with %d closed ones, %.2f times "
           "as much (at most %g: %s)\n",
           median(&start_ms[EMPTY]), median(&start_ms[FULL]), CLOSED_WORLDS, ratio, START_RATIO_MAX,
           verdict(ratio <= START_RATIO_MAX));
    printf("  with the pruning that other threads then do: %.0f and %.0f ms\n",
           median(&settled_ms[EMPTY]), median(&settled_ms[FULL]));
    for (int i = 0; i < SUBJECTS; i++) {
        subject_stop(&subjects[i]);
        measurements_free(&start_ms[i]);
        measurements_free(&settled_ms[i]);
    }
}

static void measure_recovery(void)
{
    struct subject subject = {0};
    struct running_daemon *daemon = &subject.server;
    subject_start(&subject, NULL);
    write_text(daemon->config_path,
               config_with("'journal': {'checkpoint_frames': 1000000, 'max_world_bytes': 1e9}"));
    ok(http_post(daemon, "/v1/reload", "{}"));
    load_grow(subject.load, 1, LARGE_SCALE, false);
    load_rush(subject.load, 0, LARGE_FRAMES);
    ok(post_to(daemon, "small", "frames", lone_frame(0, NULL)));
    daemon_signal_and_wait(daemon, SIGKILL);
    double began_s = clock_now_s();
    daemon_start_listening(daemon);
    ok(post_to(daemon, "small", "frames", lone_frame(1, NULL)));
    double small_s = clock_now_s() - began_s;
    daemon_await_resumption(daemon);
    printf("after kill -9, a small world is served in %.2f s, and a large one in %.2f s\n", small_s,
           clock_now_s() - began_s);
    subject_stop(&subject);
}

/* A chain of areas. The caller frees it. */
static char *write_map(void)
{
    json_t *areas = json_object();
    json_t *links = json_array();
    for (int i = 0; i < MAP_AREAS; i++) {
        json_object_set_new(areas, FORMAT("a%d", i),
                            json_pack("{s[iii]si}", "pos", i % MAP_SIDE * 50, 0, i / MAP_SIDE * 50,
                                      "radius_m", 20));
        if (i > 0)
            json_array_append_new(
                links, json_pack("{ssss}", "from", FORMAT("a%d", i - 1), "to", FORMAT("a%d", i)));
    }
    return json_dumps(kept(json_pack("{soso}", "areas", areas, "links", links)), 0);
}

static double reload_cpu_ms(const struct subject *subject, int max_worlds)
{
    write_text(subject->server.config_path, config_with(FORMAT("'max_worlds': %d", max_worlds)));
    double before_ms = loop_cpu_ms(subject);
    ok(http_post(&subject->server, "/v1/reload", "{}"));
    ok(http_get(&subject->server, "/healthz"));
    return loop_cpu_ms(subject) - before_ms;
}

static void measure_maps(void)
{
    struct subject subject = {0};
    struct measurements changed_ms = {0};
    struct measurements same_ms = {0};
    char *map = write_map();
    double resident_kb[MAP_WORLDS + 1];
    subject_start(&subject, NULL);
    resident_kb[0] = subject_memory_kb(&subject, "VmRSS:");
    for (int i = 1; i <= MAP_WORLDS; i++) {
        ok(post_to(&subject.server, FORMAT("w%d", i), "frames", lone_frame(0, NULL)));
        ok(post_to(&subject.server, FORMAT("w%d", i), "map", map));
        resident_kb[i] = subject_memory_kb(&subject, "VmRSS:");
    }
    printf("memory with a map of %zu KB: %.1f MB for the first world, and %.0f KB for each further "
           "one\n",
           strlen(map) / 1024, (resident_kb[1] - resident_kb[0]) / 1024,
           (resident_kb[MAP_WORLDS] - resident_kb[1]) / (MAP_WORLDS - 1));
    for (int round = 0; round < ROUNDS; round++) {
        *measurements_extend(&changed_ms, 1) = reload_cpu_ms(&subject, 100 + round);
        *measurements_extend(&same_ms, 1) = reload_cpu_ms(&subject, 100 + round);
    }
    printf("the loop's CPU for a reload with %d such worlds: %.1f ms if nothing changed, else %.1f "
           "ms\n",
           MAP_WORLDS, median(&same_ms), median(&changed_ms));
    free(map);
    measurements_free(&changed_ms);
    measurements_free(&same_ms);
    subject_stop(&subject);
}

/* The readers are measured until they are cut off, and the other daemon for as long. */
static void measure_stalled_readers(void)
{
    enum { ALONE, WATCHED, SUBJECTS, FRAMES = 100 };
    struct subject subjects[SUBJECTS] = {0};
    struct measurements cpu_us[SUBJECTS] = {0};
    const struct running_daemon *watched = &subjects[WATCHED].server;
    int readers[STALLED_READERS];
    for (int i = 0; i < SUBJECTS; i++) {
        subject_start(&subjects[i], NULL);
        load_grow(subjects[i].load, 1, LARGE_SCALE, false);
        load_rush(subjects[i].load, 0, FRAMES);
    }
    const char *world = text_at(ok(http_get(watched, "/v1/worlds")), "worlds.0.world");
    for (int i = 0; i < STALLED_READERS; i++) {
        readers[i] = http_connect(watched);
        send_text(readers[i], FORMAT("GET /v1/worlds/%s/telemetry HTTP/1.1\r\n\r\n", world));
    }
    while (metric(watched, "director_streams_cut_total") < STALLED_READERS)
        for (int i = 0; i < SUBJECTS; i++)
            *measurements_extend(&cpu_us[i], 1) = subject_frame_cpu_us(&subjects[i], 1, FRAMES);
    printf("CPU for a frame with %d stream readers that read nothing: %.2f times that with none\n",
           STALLED_READERS, median(&cpu_us[WATCHED]) / median(&cpu_us[ALONE]));
    for (int i = 0; i < STALLED_READERS; i++)
        close(readers[i]);
    for (int i = 0; i < SUBJECTS; i++) {
        subject_stop(&subjects[i]);
        measurements_free(&cpu_us[i]);
    }
}

void bench_host(void)
{
    measure_start();
    measure_recovery();
    measure_maps();
    measure_stalled_readers();
}
