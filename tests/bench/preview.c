#include "tests/bench/preview.h"

#include "tests/bench/stall.h"

enum { ROUNDS = 5 };

static const double PREVIEW_MAX_MS = 2000;
static const char ROUTE[] = "/v1/story/preview";
/* No story takes more play than one of 40 minutes. */
static const char LONGEST_STORY[] = "{\"story\": {\"peaks\": [[0, 0.3], [2400, 0.7]]}}";

static void measure_cpu(const char *preset)
{
    struct subject subject = {0};
    struct measurements cpu_ms = {0};
    subject_start(&subject, NULL);
    write_text(subject.server.config_path, FORMAT("{\"extends\": \"%s\"}", preset));
    ok(http_post(&subject.server, "/v1/reload", ""));
    for (int round = 0; round < ROUNDS; round++) {
        double before_s = subject_cpu_s(&subject);
        ok(http_post(&subject.server, ROUTE, LONGEST_STORY));
        *measurements_extend(&cpu_ms, 1) = (subject_cpu_s(&subject) - before_s) * 1000;
    }
    double median_ms = measurements_quantile(&cpu_ms, 0.5);
    printf("CPU for a preview with %s: %.0f ms (under %.0f: %s)\n", preset, median_ms,
           PREVIEW_MAX_MS, verdict(median_ms < PREVIEW_MAX_MS));
    measurements_free(&cpu_ms);
    subject_stop(&subject);
}

static void measure_stall(void)
{
    struct subject subject;
    struct slow_requests previews = {0};
    start_with_one_world(&subject);
    printf("the longest reply to a world with no preview: %.1f ms\n",
           longest_quiet_reply_ms(&subject));
    for (int round = 0; round < ROUNDS; round++)
        time_request(&subject, ROUTE, LONGEST_STORY, &previews);
    report_requests("a preview beside that world", PREVIEW_MAX_MS, &previews);
    subject_stop(&subject);
}

void bench_preview(void)
{
    static const char *const presets[] = {"city",       "frontier", "gangland", "horde",
                                          "metropolis", "outbreak", "outposts", "siege"};
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        measure_cpu(presets[i]);
    measure_stall();
}
