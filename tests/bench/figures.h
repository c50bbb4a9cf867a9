/* Summing measurements up. */
#ifndef TESTS_BENCH_FIGURES_H
#define TESTS_BENCH_FIGURES_H

#include <stdbool.h>
#include <stddef.h>

/* Zero it. */
struct figures {
    double *values;
    size_t count;
};

/* Adds room for this many values, and returns where it begins. */
double *figures_extend(struct figures *figures, size_t count);
/* The value that this share of them lie below: 0.5 for the median. Sorts them. */
double figures_quantile(const struct figures *figures, double share);
void figures_free(struct figures *figures);

const char *verdict(bool met);

#endif
