/* Warnings of considerations about tracks and turf that can never hold. */
#ifndef DIRECTOR_LINT_FACTIONS_H
#define DIRECTOR_LINT_FACTIONS_H

#include "director/rules/rules.h"

/* For a consideration. */
void advise_faction_inputs(const void *section, const struct rules *rules,
                           struct findings *findings);

#endif
