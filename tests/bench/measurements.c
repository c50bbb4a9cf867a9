#include "tests/bench/measurements.h"

#include <stdlib.h>

#include "director/base/alloc.h"

double *measurements_extend(struct measurements *measurements, size_t count)
{
    measurements->count += count;
    measurements->values =
        alloc_resize(measurements->values, measurements->count * sizeof *measurements->values);
    return measurements->values + measurements->count - count;
}

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double measurements_quantile(const struct measurements *measurements, double share)
{
    qsort(measurements->values, measurements->count, sizeof *measurements->values, by_value);
    size_t rank = (size_t)((double)measurements->count * share);
    return measurements->values[rank < measurements->count ? rank : measurements->count - 1];
}

void measurements_free(struct measurements *measurements)
{
    free(measurements->values);
    *measurements = (struct measurements){0};
}

const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}
