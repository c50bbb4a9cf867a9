/* What can be told of considerations and options from the config alone. It must be free of errors.
 */
#ifndef DIRECTOR_LINT_CONDITIONS_H
#define DIRECTOR_LINT_CONDITIONS_H

#include "director/rules/rules.h"

/* Both return false when they cannot tell. `name` is what styles know the option by, and may be
 * NULL. */
bool option_is_never_open(const struct rules *rules, const struct option *option, const char *name);
bool option_is_always_open(const struct rules *rules, const struct option *option,
                           const char *name);
/* No rank that the option comes to is higher. */
double option_top_rank(const struct rules *rules, const struct option *option);

/* The plain tests that must all hold for the option to be open. */
struct list option_demands(const struct rules *rules, const struct option *option,
                           struct arena *arena);

/* The `advise` of their schemas. */
void advise_consideration(const void *section, const struct rules *rules,
                          struct findings *findings);
void advise_option(const void *section, const struct rules *rules, struct findings *findings);
void advise_style(const void *section, const struct rules *rules, struct findings *findings);

#endif
