#include "tests/bench/figures.h"

#include <stdlib.h>

#include "director/base/alloc.h"

double *figures_extend(struct figures *figures, size_t count)
{
    figures->count += count;
    figures->values = alloc_resize(figures->values, figures->count * sizeof *figures->values);
    return figures->values + figures->count - count;
}

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return (a > b) - (a < b);
}

double figures_quantile(const struct figures *figures, double share)
{
    qsort(figures->values, figures->count, sizeof *figures->values, by_value);
    return figures->values[(size_t)((double)figures->count * share)];
}

void figures_free(struct figures *figures)
{
    free(figures->values);
    *figures = (struct figures){0};
}

const char *verdict(bool met)
{
    return met ? "met" : "MISSED";
}
