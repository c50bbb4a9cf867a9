/* How long a slow request takes, and how long it keeps another world's frames waiting. */
#ifndef TESTS_BENCH_STALL_H
#define TESTS_BENCH_STALL_H

#include "tests/bench/subject.h"

/* Requests of one kind, and the longest reply to another world during each. Zero it. */
struct slow_requests {
    struct measurements took_ms, longest_reply_ms;
};

void start_with_one_world(struct subject *subject);
/* Posts the body, while the subject's world sends frames. */
void time_request(const struct subject *subject, const char *path, const char *body,
                  struct slow_requests *requests);
/* Prints and frees them. */
void report_requests(const char *what, double most_ms, struct slow_requests *requests);
double longest_quiet_reply_ms(const struct subject *subject);

#endif
