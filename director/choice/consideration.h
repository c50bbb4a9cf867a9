/* Considerations: each reads one input and turns it into a rank and a weight; weight 0 vetoes. */
#ifndef DIRECTOR_CHOICE_CONSIDERATION_H
#define DIRECTOR_CHOICE_CONSIDERATION_H

#include "director/choice/input.h"

struct band {
    struct entry entry;
    double min, max, rank, weight;
};

struct consideration {
    struct entry entry;
    const char *use;
    struct list any, all;
    enum input input;
    const char *name, *equals;
    bool is;
    double min, max, rank, weight, otherwise;
    struct list ranges, curve;
};

struct score {
    double rank, weight;
    const char *veto_key; /* what made the weight 0 */
};

/* One consideration's part in a choice, for `why`. It points into the config. */
struct factor {
    const char *option, *key, *input;
    double value, rank, weight;
    const char *name, *equals; /* what the input was asked about; may be NULL */
};

extern const struct schema consideration_schema;
/* The same, but a bare string may also be the name of an input. */
extern const struct schema measure_schema;

/* Ranks add and weights multiply. `option` names what is being weighed, for the factors. */
struct score consider_all(const struct situation *situation, const struct list *considerations,
                          const char *option);

/* What its input reads, or if it tests or weighs that, its weight. */
double consideration_measure(const struct situation *situation,
                             const struct consideration *consideration);

bool consideration_has_bounds(const struct consideration *consideration);
/* Whether any of these is written for players who have the tag. `named` is the config's map. */
bool considerations_ask_for_tag(const struct list *considerations, const struct list *named,
                                const char *tag);
void curve_check(const struct list *curve, struct findings *findings);
double curve_weight(const struct list *curve, double input);

void factor_note(const struct situation *situation, struct factor factor);

#endif
