/* The dramatic arc as the designer wrote it: a list of phases, which each group goes round. */
#ifndef DIRECTOR_RULES_ARC_H
#define DIRECTOR_RULES_ARC_H

#include "director/choice/reasoner.h"

struct phase {
    struct entry entry;
    double target_intensity; /* 0 if it has none */
    struct span min_s, max_s;
    double budget;
    bool wants_fight, rest, withdraws;
    struct list spawners;
    const struct choice *exit;
};

struct arc {
    struct entry entry;
    struct list order, phases;
};

extern const struct schema arc_schema;
extern const struct schema phase_schema;

/* By its place in the order; past the end, the first. */
const struct phase *phase_at(const struct arc *arc, size_t index);
const struct phase *phase_after(const struct arc *arc, const struct phase *phase);
/* The share of the budget that a spawner may use in a phase; 0 if it may do nothing. */
double phase_share(const struct phase *phase, const char *spawner);

#endif
