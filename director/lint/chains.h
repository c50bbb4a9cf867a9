/* Warnings about conditions that read what has come of other encounters. */
#ifndef DIRECTOR_LINT_CHAINS_H
#define DIRECTOR_LINT_CHAINS_H

#include "director/rules/rules.h"

/* Warns of a name that is no encounter's, and of an outcome that looks misspelt. */
void advise_link(const void *section, const struct rules *rules, struct findings *findings);
/* Warns of each encounter that waits for one which can never happen. */
void advise_chains(const void *section, const struct rules *rules, struct findings *findings);

#endif
