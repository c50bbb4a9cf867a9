#include "tests/bench/worlds.h"

#include "platform/clock.h"
#include "tests/bench/subject.h"
#include "tests/daemon/load_game.h"

enum { WORLDS = 500, WORLDS_STEP = 100, WORLDS_MAX = 2000 };
enum { SETTLE_S = 3, PACE_S = 15, ROUNDS = 5 };

static const double P99_MAX_MS = 10;
static const double HANGING_RATIO_MAX = 1.2;

/* Rounds under one condition. */
struct series {
    struct measurements latencies_ms, p99s_ms;
};

static void series_free(struct series *series)
{
    measurements_free(&series->latencies_ms);
    measurements_free(&series->p99s_ms);
}

/* Prints a line, and leaves it open. */
static void measure(const struct subject *subject, size_t worlds, const char *note,
                    struct series *series)
{
    double before_s = subject_cpu_s(subject);
    struct measurements round_ms = load_pace(subject->load, PACE_S);
    double frame_us = (subject_cpu_s(subject) - before_s) * 1e6 / PACE_S / LOAD_GAME_FRAMES_PER_S /
                      (double)worlds;
    double median_ms = measurements_quantile(&round_ms, 0.5);
    double p99_ms = *measurements_extend(&series->p99s_ms, 1) =
        measurements_quantile(&round_ms, 0.99);
    memcpy(measurements_extend(&series->latencies_ms, round_ms.count), round_ms.values,
           round_ms.count * sizeof *round_ms.values);
    measurements_free(&round_ms);
    printf("  %zu worlds%s: median %.2f ms, p99 %.2f ms; %.0f us a frame", worlds, note, median_ms,
           p99_ms, frame_us);
}

static void play_round(const struct subject *subject, size_t worlds, bool hanging,
                       struct series *series)
{
    static const char pushes[] = "director_pushes_total{result=\"delivered\"}";
    load_hang_callbacks(subject->load, hanging);
    load_play(subject->load, SETTLE_S);
    double pushes_before = metric(&subject->server, pushes);
    measure(subject, worlds, hanging ? ", a tenth of the callbacks hanging" : "", series);
    printf(", %.0f pushes a second, %.0f callbacks failing\n",
           (metric(&subject->server, pushes) - pushes_before) / PACE_S,
           metric(&subject->server, "director_callbacks_failing"));
    load_hang_callbacks(subject->load, false);
}

static bool holds_for_a_round(const struct subject *subject, size_t worlds)
{
    struct series series = {0};
    play_round(subject, worlds, false, &series);
    bool held = series.p99s_ms.values[0] < P99_MAX_MS;
    series_free(&series);
    return held;
}

static double ratio_at(const struct measurements *hanging, const struct measurements *plain,
                       double share)
{
    return measurements_quantile(hanging, share) / measurements_quantile(plain, share);
}

/* The machine's own noise changes by the minute, so the two conditions take turns. */
static bool holds_in_turns_with_hanging(const struct subject *subject)
{
    struct series plain = {0};
    struct series hanging = {0};
    for (int round = 0; round < ROUNDS; round++) {
        play_round(subject, WORLDS, false, &plain);
        play_round(subject, WORLDS, true, &hanging);
    }
    double p99_ms = measurements_quantile(&plain.latencies_ms, 0.99);
    printf("%d worlds, all frames: median %.2f ms, p99 %.2f ms (under 10: %s), p99.9 %.1f ms\n",
           WORLDS, measurements_quantile(&plain.latencies_ms, 0.5), p99_ms,
           verdict(p99_ms < P99_MAX_MS), measurements_quantile(&plain.latencies_ms, 0.999));
    double median = ratio_at(&hanging.latencies_ms, &plain.latencies_ms, 0.5);
    double p99 = ratio_at(&hanging.latencies_ms, &plain.latencies_ms, 0.99);
    printf("with callbacks hanging, the others' median %+.0f%%, p99 %+.0f%% (within 20%%: %s); the "
           "middle round's p99 %+.0f%%\n",
           median * 100 - 100, p99 * 100 - 100,
           verdict(median <= HANGING_RATIO_MAX && p99 <= HANGING_RATIO_MAX),
           ratio_at(&hanging.p99s_ms, &plain.p99s_ms, 0.5) * 100 - 100);
    series_free(&plain);
    series_free(&hanging);
    return p99_ms < P99_MAX_MS;
}

static void grow_and_warm(const struct subject *subject, size_t from, size_t to)
{
    load_grow(subject->load, to, 1, true);
    load_rush(subject->load, from, WARM_FRAMES);
}

/* Adds worlds a step at a time while they hold, and returns the most that did. */
static size_t grow_while_held(const struct subject *subject, size_t held, size_t most)
{
    for (; held < most; held += WORLDS_STEP) {
        grow_and_warm(subject, held, held + WORLDS_STEP);
        if (!holds_for_a_round(subject, held + WORLDS_STEP))
            break;
    }
    return held;
}

static void find_most_worlds(const struct subject *subject)
{
    grow_and_warm(subject, 0, 1);
    double first_kb = subject_memory_kb(subject, "VmRSS:");
    size_t held = grow_while_held(subject, 0, WORLDS - WORLDS_STEP);
    grow_and_warm(subject, held, WORLDS);
    held = holds_in_turns_with_hanging(subject) ? WORLDS : held;
    double each_kb = (subject_memory_kb(subject, "VmRSS:") - first_kb) / (WORLDS - 1);
    printf("memory for each further world: %.0f KB (under 256: %s)\n", each_kb,
           verdict(each_kb < 256));
    printf("most worlds that held: %zu\n",
           held == WORLDS ? grow_while_held(subject, held, WORLDS_MAX) : held);
}

static void time_recovery(struct subject *subject)
{
    double killed_s = clock_now_s();
    subject_kill_and_restart(subject);
    double took_s = clock_now_s() - killed_s;
    printf("after kill -9, serving again in %.1f s, with %.0f of %.0f worlds in their epochs\n",
           took_s, metric(&subject->server, "director_recoveries_total{outcome=\"exact\"}"),
           metric(&subject->server, "director_worlds"));
}

/* What the machine and evhttp take of the same load, with no director. */
static void measure_floor(void)
{
    struct subject bare = {0};
    struct series series = {0};
    subject_start(&bare, (const char *[]){build_path("tests/bench/bare_evhttp"), NULL});
    load_grow(bare.load, WORLDS, 1, false);
    load_play(bare.load, SETTLE_S);
    measure(&bare, WORLDS, " on bare evhttp", &series);
    putchar('\n');
    series_free(&series);
    subject_stop(&bare);
}

void bench_worlds(void)
{
    struct subject subject = {0};
    subject_start(&subject, NULL);
    find_most_worlds(&subject);
    time_recovery(&subject);
    subject_stop(&subject);
    measure_floor();
}
