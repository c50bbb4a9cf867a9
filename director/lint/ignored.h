/* Warnings of keys that are set, and have no effect beside the others. */
#ifndef DIRECTOR_LINT_IGNORED_H
#define DIRECTOR_LINT_IGNORED_H

#include "director/rules/rules.h"

/* For any section of the core. */
void advise_ignored(const struct schema *schema, const void *section, const struct rules *rules,
                    struct findings *findings);

/* For the option of something that is never weighed against others, but only open or shut. */
void advise_gate(const struct option *option, const struct rules *rules, struct findings *findings);
/* For considerations that weigh places. */
void advise_prefer(const struct list *prefer, const struct rules *rules, struct findings *findings);
/* For considerations whose weights only multiply something. */
void advise_factors(const struct list *factors, const struct rules *rules,
                    struct findings *findings);
/* For a consideration that picks one player of a group. May be NULL. */
void advise_measure(const struct consideration *measure, const struct rules *rules,
                    struct findings *findings);
/* For a delivery that `entry` names for a place of its own, and not about a player. May be NULL. */
void advise_fixed_delivery(const struct entry *entry, const char *delivery,
                           const struct rules *rules, struct findings *findings);
/* For an archetype that `entry` names outright, so that no choice weighs it there. */
void advise_fixed_member(const struct entry *entry, const char *key, const char *archetype,
                         const struct rules *rules, struct findings *findings);

/* The first of the considerations that can weigh other than 0 or 1, or NULL. */
const struct consideration *find_graded(const struct rules *rules, const struct list *when);

#endif
