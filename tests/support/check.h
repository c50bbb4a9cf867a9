/* cmocka, and the assertions that it lacks. */
#ifndef TESTS_SUPPORT_CHECK_H
#define TESTS_SUPPORT_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "director/base/text.h"
#include "json/json_out.h"
#include "json/pack.h"

/* Fails the test. Unlike cmocka's own, it is known not to return. */
_Noreturn void check_fail(const char *file, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define FAIL(...) check_fail(__FILE__, __LINE__, __VA_ARGS__)

void check_between(double value, double low, double high, const char *what, const char *file,
                   int line);
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_at_least(value, low) assert_between(value, low, INFINITY)
#define assert_at_most(value, high) assert_between(value, -INFINITY, high)
#define assert_near(value, expected, slack) \
    assert_between(value, (expected) - (slack), (expected) + (slack))

void check_contains(const char *text, const char *part, const char *file, int line);
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

/* Follows a path such as "players.0.id"; NULL if it leads nowhere. */
json_t *json_at(const json_t *json, const char *path);
/* "" and NaN where there is none. */
const char *text_at(const json_t *json, const char *path);
double number_at(const json_t *json, const char *path);

/* Memory for texts that a test makes. It is freed when the program ends. */
struct arena *test_arena(void);
/* Turns ' into ", so that JSON can be read in C source. */
const char *quoted(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Takes the reference, and drops it when the program ends. */
json_t *kept(json_t *json);
/* As a checkpoint or a save is stored. The caller frees it. */
struct bytes pack_json(const json_t *json);

/* A path in the source tree, and one in the build tree. */
const char *source_path(const char *relative);
const char *build_path(const char *relative);
/* A file in the folder of shared material beside the checkout. Skips the test if it is absent. */
const char *shared_path(const char *relative);

#define TEST(name) static void name(void **state __attribute__((unused)))

#endif
