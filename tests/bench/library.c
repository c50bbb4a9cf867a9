/* The CPU that a frame takes inside a game's process, beside what it takes in the daemon. */
#include <time.h>

#include "tests/bench/subject.h"
#include "tests/daemon/load_game.h"
#include "tests/embed/host.h"

enum { ROUNDS = 7, WORLDS = 16, FRAMES = 600 };
enum way { AS_STRUCTS, AS_JSON, AS_RECORDED_STRUCTS, WAYS };

struct hosted_game {
    struct load_game *game;
    director_world *worlds[WAYS];
    const char *text, *reply;
    director_frame structs;
};

static double thread_cpu_us(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e6 + (double)used.tv_nsec / 1e3;
}

static void send_frame(struct hosted_game *host, enum way way)
{
    director_world *world = host->worlds[way];
    const director_reply *reply;
    size_t size;
    if (way == AS_JSON)
        assert_works(director_world_frame_json(world, host->text, &host->reply, &last_error));
    else
        assert_works(director_world_frame(world, &host->structs, &reply, &last_error));
    if (way == AS_RECORDED_STRUCTS) {
        director_world_take(world, DIRECTOR_JOURNAL, &size);
        director_world_take(world, DIRECTOR_TELEMETRY, &size);
    }
}

/* Adds the time of one frame. The worlds take turns, as they do in the daemon. */
static void play_round(struct hosted_game hosts[WORLDS], int frames, double frame_us[WAYS])
{
    for (int frame = 0; frame < frames; frame++) {
        struct arena arena = {0};
        size_t length;
        for (int i = 0; i < WORLDS; i++) {
            hosts[i].text = load_game_next_frame(hosts[i].game, &length);
            hosts[i].structs = structs_of(hosts[i].text, &arena);
        }
        for (enum way way = AS_STRUCTS; way < WAYS; way++) {
            double began_us = thread_cpu_us();
            for (int i = 0; i < WORLDS; i++)
                send_frame(&hosts[i], way);
            frame_us[way] += (thread_cpu_us() - began_us) / WORLDS / frames;
        }
        for (int i = 0; i < WORLDS; i++)
            load_game_obey(hosts[i].game, hosts[i].reply);
        arena_free(&arena);
    }
}

static void host_games(struct hosted_game hosts[WORLDS])
{
    director_config *config;
    director_config_options text = {.size = sizeof text, .text = config_with("")};
    assert_works(director_config_new(&text, &config, &last_error));
    for (unsigned i = 0; i < WORLDS; i++) {
        hosts[i].game = load_game_new(i, 1);
        for (enum way way = AS_STRUCTS; way < WAYS; way++) {
            director_world_options options = {.size = sizeof options};
            if (way == AS_RECORDED_STRUCTS)
                options.recordings = DIRECTOR_JOURNAL | DIRECTOR_TELEMETRY;
            assert_works(director_world_new(config, &options, &hosts[i].worlds[way], &last_error));
        }
    }
    director_config_free(config);
}

int main(void)
{
    struct hosted_game hosts[WORLDS];
    struct subject daemon = {0};
    struct measurements http_us = {0};
    struct measurements library_us[WAYS] = {0};
    setenv("CMOCKA_TEST_ABORT", "1", 1); /* outside a test, only so is a failure's message shown */
    subject_start(&daemon, NULL);
    load_grow(daemon.load, WORLDS, 1, false);
    load_rush(daemon.load, 0, WARM_FRAMES);
    host_games(hosts);
    play_round(hosts, WARM_FRAMES, (double[WAYS]){0});
    for (int round = 0; round < ROUNDS; round++) {
        double frame_us[WAYS] = {0};
        *measurements_extend(&http_us, 1) = subject_frame_cpu_us(&daemon, WORLDS, FRAMES);
        play_round(hosts, FRAMES, frame_us);
        for (int way = 0; way < WAYS; way++)
            *measurements_extend(&library_us[way], 1) = frame_us[way];
    }
    subject_stop(&daemon);
    double http = measurements_quantile(&http_us, 0.5);
    double structs = measurements_quantile(&library_us[AS_STRUCTS], 0.5);
    printf("CPU per frame: over HTTP %.1f us, as structs %.1f us\n", http, structs);
    printf("  %.2f of HTTP (at most a third: %s)\n", structs / http, verdict(3 * structs <= http));
    printf("as JSON %.1f us; as structs with a journal and telemetry %.1f us\n",
           measurements_quantile(&library_us[AS_JSON], 0.5),
           measurements_quantile(&library_us[AS_RECORDED_STRUCTS], 0.5));
    return 0;
}
