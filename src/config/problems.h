/* What is wrong with a config: all of it at once, each with its place. */
#ifndef CONFIG_PROBLEMS_H
#define CONFIG_PROBLEMS_H

#include <jansson.h>
#include <stdio.h>

#include "director/base/schema.h"
#include "director/base/text.h"

/* No more errors than this are listed. */
enum { PROBLEMS_MAX = 200 };

struct problem {
    bool is_error;
    char file[PATH_SIZE];
    int line; /* 0 if unknown */
    char path[PATH_SIZE];
    char text[2 * MESSAGE_SIZE];
};

/* A zeroed one is empty. */
struct problems {
    struct list list;
    size_t errors;
};

struct problem *problems_add(struct problems *problems, bool is_error, const char *path,
                             const char *format, ...) PRINTF_LIKE(4, 5);
/* An error in a file as a whole, or at a line of it. */
void problems_add_at(struct problems *problems, const char *file, int line, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* Sorts by file and line, and drops repeated warnings. */
void problems_sort(struct problems *problems);
void problems_free(struct problems *problems);

/* "file:line: key: what is wrong", safe for a terminal. */
void problem_describe(const struct problem *problem, char *line, size_t size);
void problems_print(const struct problems *problems, FILE *out);
/* The errors, or the warnings. */
json_t *problems_write(const struct problems *problems, bool errors);

/* Collects the nearest of several names to a misspelt one. Start with only `given` set. */
struct suggestion {
    const char *given, *best;
    size_t distance;
};
void suggestion_offer(struct suggestion *suggestion, const char *name);
/* "; did you mean ...?", or "". */
const char *suggestion_text(const struct suggestion *suggestion, struct arena *arena);
/* Offers each of the names, and returns suggestion_text. */
const char *suggest_from(const struct list *names, const char *given, struct arena *arena);

#endif
