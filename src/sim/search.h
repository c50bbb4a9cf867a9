/* A seeded search for the best of a few positive settings. */
#ifndef SIM_SEARCH_H
#define SIM_SEARCH_H

enum { SETTINGS_MAX = 8 };

struct setting {
    const char *name;
    double start, low, high;
};

/*
 * Tries the starting values, then draws across the whole ranges for a third of the rounds, and then
 * refines the best. `settings` ends with a zeroed one. Leaves the values of the highest merit in
 * `best`; all values have three significant digits.
 */
void search_best(const struct setting *settings, int rounds,
                 double (*merit)(const double *values, void *context), void *context, double *best);

#endif
