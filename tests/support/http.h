/* A client for the daemon under test. What it returns lives until the program ends. */
#ifndef TESTS_SUPPORT_HTTP_H
#define TESTS_SUPPORT_HTTP_H

#include "tests/support/process.h"

struct response {
    long status;
    const char *text;
    json_t *json; /* NULL if the body is not JSON */
};

/* `header` and `body` may be NULL. */
struct response http_request(const struct running_daemon *daemon, const char *method,
                             const char *path, const char *header, const char *body);
struct response http_get(const struct running_daemon *daemon, const char *path);
struct response http_post(const struct running_daemon *daemon, const char *path, const char *body);
/* Fails the test unless the status is 200. */
json_t *ok(struct response response);

#define assert_refused(response, expected_status, code) \
    check_refused(response, expected_status, code, __FILE__, __LINE__)
/* Returns the error's message. */
const char *check_refused(struct response response, long status, const char *code, const char *file,
                          int line);

/* A TCP connection to the daemon. */
int http_connect(const struct running_daemon *daemon);
/* Sends these bytes on a new connection, and returns all that comes back until it is closed. */
const char *http_raw(const struct running_daemon *daemon, const char *bytes, size_t length);

#endif
