/* What `tune` may change in a config. Each knob is a factor, and at 1 it changes nothing. */
#ifndef CTL_SIMULATE_KNOBS_H
#define CTL_SIMULATE_KNOBS_H

#include "config/config.h"
#include "sim/search.h"

enum knob_kind {
    KNOB_QUIET,  /* the lengths of the time between fights */
    KNOB_GUESS,  /* what the director expects of a new player */
    KNOB_MARGIN, /* how it steers a fight */
    KNOB_HEIGHT, /* how high fights are wanted */
    KNOB_KINDS
};

struct knobs {
    const struct config *config;
    const struct knob *chosen[SETTINGS_MAX];
    struct setting settings[SETTINGS_MAX + 1]; /* ends with a zeroed one */
    size_t count;
};

/* Those of the allowed kinds that act on this config. */
struct knobs knobs_choose(const struct config *config, const bool allowed[KNOB_KINDS]);
/* The keys that these factors change, each as {"key", "from", "to"}; "from" is null if unset. */
json_t *knobs_changes(const struct knobs *knobs, const double *factors);
/* The same keys, as the part of a config that states them. */
json_t *knobs_keys(const struct knobs *knobs, const double *factors);

#endif
