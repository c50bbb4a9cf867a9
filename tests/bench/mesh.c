#include "tests/bench/mesh.h"

#include "tests/bench/stall.h"
#include "tests/daemon/town.h"

enum { ROUNDS = 7, CPU_WORLDS = 16, CPU_FRAMES = 600, FURTHER_WORLDS = 20 };

static const double LOAD_MAX_MS = 500, CPU_RATIO_MAX = 2;

static void post_map(const struct subject *subject, int world, const char *map,
                     struct slow_requests *loads)
{
    ok(post_to(&subject->server, FORMAT("level%d", world), "open", "{}"));
    time_request(subject, FORMAT("/v1/worlds/level%d/map", world), map, loads);
}

static const char *config_with_mesh(const char *mesh)
{
    return FORMAT("{\"map\": {\"mesh\": %s}, %s", mesh, config_with("") + 1);
}

/* Each round has a new daemon, which has neither built nor stored the mesh. */
static void measure_loads(const char *map, const char *config_of_obj)
{
    struct slow_requests posted = {0};
    struct slow_requests again = {0};
    struct slow_requests reloaded = {0};
    struct subject subject;
    for (int round = 0; round < ROUNDS; round++) {
        start_with_one_world(&subject);
        post_map(&subject, 0, map, &posted);
        post_map(&subject, 1, map, &again);
        subject_stop(&subject);
        start_with_one_world(&subject);
        write_text(subject.server.config_path, config_of_obj);
        time_request(&subject, "/v1/reload", "", &reloaded);
        subject_stop(&subject);
    }
    report_requests("posting it", LOAD_MAX_MS, &posted);
    report_requests("posting it for a second world", LOAD_MAX_MS, &again);
    report_requests("reloading a config that names it as an OBJ file", LOAD_MAX_MS, &reloaded);
}

/* No other world plays, so that all of the daemon's time goes on the mesh. */
static void measure_load_cpu(const char *map, const char *config_of_obj)
{
    struct measurements posted_ms = {0};
    struct measurements reloaded_ms = {0};
    for (int round = 0; round < 2 * ROUNDS; round++) {
        struct subject subject = {0};
        bool reloads = round % 2;
        subject_start(&subject, NULL);
        ok(post_to(&subject.server, "level", "open", "{}"));
        write_text(subject.server.config_path, config_of_obj);
        double before_s = subject_cpu_s(&subject);
        ok(reloads ? http_post(&subject.server, "/v1/reload", "")
                   : post_to(&subject.server, "level", "map", map));
        *measurements_extend(reloads ? &reloaded_ms : &posted_ms, 1) =
            (subject_cpu_s(&subject) - before_s) * 1000;
        subject_stop(&subject);
    }
    printf("CPU to load it: %.0f ms when posted, %.0f ms from an OBJ file\n",
           measurements_quantile(&posted_ms, 0.5), measurements_quantile(&reloaded_ms, 0.5));
    measurements_free(&posted_ms);
    measurements_free(&reloaded_ms);
}

static void measure_memory(const char *map)
{
    struct subject subject;
    double resident_kb[FURTHER_WORLDS + 3];
    start_with_one_world(&subject);
    double quiet_ms = longest_quiet_reply_ms(&subject);
    for (size_t i = 0; i < COUNT_OF(resident_kb); i++) {
        resident_kb[i] = subject_memory_kb(&subject, "VmRSS:");
        ok(post_to(&subject.server, FORMAT("level%zu", i), "open", "{}"));
        ok(post_to(&subject.server, FORMAT("level%zu", i), "map", map));
    }
    printf("mesh: %.0f polygons, in %.1f MB of JSON\n",
           number_at(world_of(&subject.server, "level0"), "mesh.polygons"),
           (double)strlen(map) / 1e6);
    printf("the longest reply to a world while nothing loads: %.1f ms\n", quiet_ms);
    printf("memory: %.1f MB for the first world on it, %.1f MB for the second, and %.0f KB for "
           "each of %d more\n",
           (resident_kb[1] - resident_kb[0]) / 1024, (resident_kb[2] - resident_kb[1]) / 1024,
           (resident_kb[FURTHER_WORLDS + 2] - resident_kb[2]) / FURTHER_WORLDS, FURTHER_WORLDS);
    subject_stop(&subject);
}

static void measure_cpu(const char *config_of_obj)
{
    enum { NONE, MESH, SUBJECTS };
    struct subject subjects[SUBJECTS] = {0};
    struct measurements cpu_us[SUBJECTS] = {0};
    for (int i = 0; i < SUBJECTS; i++) {
        subject_start(&subjects[i], NULL);
        if (i == MESH)
            write_text(subjects[i].server.config_path, config_of_obj);
        ok(http_post(&subjects[i].server, "/v1/reload", ""));
        load_grow(subjects[i].load, CPU_WORLDS, 1, false);
        load_rush(subjects[i].load, 0, WARM_FRAMES);
    }
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < SUBJECTS; i++)
            *measurements_extend(&cpu_us[i], 1) =
                subject_frame_cpu_us(&subjects[i], CPU_WORLDS, CPU_FRAMES);
    double none = measurements_quantile(&cpu_us[NONE], 0.5);
    double mesh = measurements_quantile(&cpu_us[MESH], 0.5);
    printf("CPU per frame: %.1f us on the mesh, %.1f us with none: %.2f times (at most %.0f: %s)\n",
           mesh, none, mesh / none, CPU_RATIO_MAX, verdict(mesh <= CPU_RATIO_MAX * none));
    printf("  NPCs spawned: %.0f on the mesh, %.0f with none\n",
           load_count_spawns(subjects[MESH].load), load_count_spawns(subjects[NONE].load));
    for (int i = 0; i < SUBJECTS; i++) {
        subject_stop(&subjects[i]);
        measurements_free(&cpu_us[i]);
    }
}

void bench_mesh(void)
{
    const char *map = FORMAT("{\"mesh\": %s}", town_json(TOWN_LARGE));
    const char *config =
        config_with_mesh(FORMAT("{\"file\": \"%s\"}", temp_file("town.obj", town_obj(TOWN_LARGE))));
    measure_memory(map);
    measure_load_cpu(map, config);
    measure_loads(map, config);
    measure_cpu(config);
}
