/* Summing measurements up. */
#ifndef TESTS_BENCH_MEASUREMENTS_H
#define TESTS_BENCH_MEASUREMENTS_H

#include <stdbool.h>
#include <stddef.h>

/* Zero it. */
struct measurements {
    double *values;
    size_t count;
};

/* Adds room for this many values, and returns where it begins. */
double *measurements_extend(struct measurements *measurements, size_t count);
/* The value that this share of them lie below: 0.5 for the median. Sorts them. */
double measurements_quantile(const struct measurements *measurements, double share);
void measurements_free(struct measurements *measurements);

const char *verdict(bool met);

#endif
