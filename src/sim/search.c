#include "sim/search.h"

#include <string.h>

#include "director/base/rng.h"
#include "director/base/vec.h"

static double tidy(double value)
{
    double scale = pow(10, 2 - floor(log10(value)));
    return round(value * scale) / scale;
}

/* `reach` is the share of its range, in logarithms, by which a value may move. */
static double nudge(struct rng *rng, const struct setting *setting, double value, double reach)
{
    double range = log(setting->high / setting->low);
    double step = (rng_unit(rng) - rng_unit(rng)) * reach * range;
    double next = reach >= 1 ? setting->low * exp(rng_unit(rng) * range) : value * exp(step);
    return tidy(clamp(next, setting->low, setting->high));
}

void search_best(const struct setting *settings, int rounds,
                 double (*merit)(const double *values, void *context), void *context, double *best)
{
    struct rng rng = {1};
    size_t count = 0;
    for (; settings[count].name; count++)
        best[count] = tidy(clamp(settings[count].start, settings[count].low, settings[count].high));
    double best_merit = merit(best, context);
    for (int round = 1; round < rounds; round++) {
        double reach = 3 * round <= rounds ? 1 : 0.45 - 0.35 * round / rounds;
        double values[SETTINGS_MAX] = {0};
        for (size_t i = 0; i < count; i++)
            values[i] = nudge(&rng, &settings[i], best[i], reach);
        double tried = merit(values, context);
        if (tried > best_merit) {
            best_merit = tried;
            memcpy(best, values, count * sizeof *best);
        }
    }
}
