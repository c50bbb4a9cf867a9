/* Warnings of choices and bids that can never come to anything, for the spawners' `advise`. */
#ifndef DIRECTOR_LINT_ROSTERS_H
#define DIRECTOR_LINT_ROSTERS_H

#include "director/rules/rules.h"

/* The config entries that the picks of a choice name. */
struct pick_set {
    const struct rules *rules;
    const struct list *entries; /* NULL if a pick has no option of its own */
    size_t option_offset;
    bool never_twice_running;
    /* Whether the first, while open, makes the second needless. If NULL, any option does.
     */
    bool (*stands_in_for)(const struct rules *rules, const void *first, const void *second,
                          enum reasoner reasoner);
};

/* Warns of each option that is never picked, because another is always open and comes first. */
void advise_shadows(const struct pick_set *picks, const struct choice *choice,
                    struct findings *findings);

/* How a roster is sent. A zeroed one is a count of NPCs that are sent at nobody. */
struct sending {
    const char *spawner;
    bool attacks;
    double share, max_threat; /* of one that is sized by the budget */
    const struct choice *delivery;
};

void advise_delivery(struct sending sending, const struct rules *rules, struct findings *findings);
void advise_roster(const struct choice *roster, struct sending sending, const struct rules *rules,
                   struct findings *findings);
/* For an archetype that `key` of the entry names outright. */
void advise_member(const struct entry *entry, const char *key, const char *archetype,
                   struct sending sending, const struct rules *rules, struct findings *findings);

/* Warns at `key` of the entry if no phase lets the spawner attack, or start a fight of its own. */
void advise_attacks(const struct entry *entry, const char *key, const char *spawner,
                    bool starts_fight, const struct rules *rules, struct findings *findings);

#endif
