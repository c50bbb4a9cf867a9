#include "tests/bench/stall.h"

#include <stdatomic.h>
#include <unistd.h>

#include "platform/clock.h"
#include "platform/worker.h"

enum { QUIET_FRAMES = 300 };

void start_with_one_world(struct subject *subject)
{
    *subject = (struct subject){0};
    subject_start(subject, NULL);
    load_grow(subject->load, 1, 1, false);
    load_rush(subject->load, 0, WARM_FRAMES);
}

/* A request that is sent on a thread of its own, so that frames can be timed meanwhile. */
struct errand {
    int connection;
    const char *text;
    double took_ms;
    atomic_bool is_done;
};

static void *run_errand(void *context)
{
    struct errand *errand = context;
    char reply[MESSAGE_SIZE] = "";
    double began_s = clock_now_s();
    send_text(errand->connection, errand->text);
    if (read(errand->connection, reply, sizeof reply - 1) <= 0 || !strstr(reply, "200 OK"))
        FAIL("the request failed: %s", reply);
    errand->took_ms = (clock_now_s() - began_s) * 1000;
    errand->is_done = true;
    return NULL;
}

static double time_frame_ms(const struct subject *subject)
{
    usleep(1000);
    double began_s = clock_now_s();
    load_rush(subject->load, 0, 1);
    return (clock_now_s() - began_s) * 1000;
}

void time_request(const struct subject *subject, const char *path, const char *body,
                  struct slow_requests *requests)
{
    struct errand errand = {.connection = http_connect(&subject->server),
                            .text = FORMAT("POST %s HTTP/1.1\r\nContent-Length: %zu\r\n\r\n%s",
                                           path, strlen(body), body)};
    struct worker worker = worker_start(run_errand, &errand);
    double longest_ms = 0;
    while (!errand.is_done)
        longest_ms = greater(longest_ms, time_frame_ms(subject));
    worker_join(worker);
    close(errand.connection);
    *measurements_extend(&requests->took_ms, 1) = errand.took_ms;
    *measurements_extend(&requests->longest_reply_ms, 1) = longest_ms;
}

void report_requests(const char *what, double most_ms, struct slow_requests *requests)
{
    double took_ms = measurements_quantile(&requests->took_ms, 0.5);
    printf("%s: %.0f ms (under %.0f: %s); the longest reply to another world %.1f ms, and at worst "
           "%.1f ms\n",
           what, took_ms, most_ms, verdict(took_ms < most_ms),
           measurements_quantile(&requests->longest_reply_ms, 0.5),
           measurements_quantile(&requests->longest_reply_ms, 1));
    measurements_free(&requests->took_ms);
    measurements_free(&requests->longest_reply_ms);
}

double longest_quiet_reply_ms(const struct subject *subject)
{
    double longest_ms = 0;
    for (int i = 0; i < QUIET_FRAMES; i++)
        longest_ms = greater(longest_ms, time_frame_ms(subject));
    return longest_ms;
}
