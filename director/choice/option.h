/* Anything that can be chosen: its rank, weight and conditions, and the styles laid over them. */
#ifndef DIRECTOR_CHOICE_OPTION_H
#define DIRECTOR_CHOICE_OPTION_H

#include <stdint.h>

#include "director/choice/consideration.h"

struct enabler {
    struct entry entry;
    const char *event;
    double for_s;
};

/* Mixed into archetypes, encounters and the like, whose name and path it shares. */
struct option {
    struct entry entry;
    double rank, weight;
    struct list when;
    struct span cooldown_s;
    const struct enabler *enabled_by;
    struct list tags;
};

struct style {
    struct entry entry;
    struct list when, mask, bias;
    double budget;
};

/* When one option or reasoner was last used for a player. */
struct option_history {
    char path[PATH_SIZE];
    double ran_s, ready_s;
    int runs;
    int cursor;     /* a reasoner's last option, counted from 1 */
    uint64_t dealt; /* a deck's options that have been drawn */
};

extern const struct schema option_schema;
extern const struct schema style_schema;
extern const struct record option_history_record;

/* `name` is what masks and biases know the option by, besides its tags. */
struct score option_score(const struct situation *situation, const struct option *option,
                          const char *name);

/* Notes for the whole group that the option ran, and draws its cooldown. */
void option_ran(const struct situation *situation, const struct option *option);

/* Makes each run in the table this much longer ago, which shortens its cooldown. */
void option_histories_skip(const struct list *histories, double skipped_s);

/* The weight of its conditions: 0 while it is not in force, and usually 1 while it is. */
double style_force(const struct situation *situation, const struct style *style);
/* What a style, while in force, multiplies the weight of an option by. */
double style_weight(const struct style *style, const struct option *option, const char *name);
/* The product of the budgets of the styles in force. */
double styles_budget(const struct situation *situation);

#endif
