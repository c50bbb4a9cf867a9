/* Warnings of stories and targets that have no effect, or cannot be met. */
#ifndef DIRECTOR_LINT_HEIGHTS_H
#define DIRECTOR_LINT_HEIGHTS_H

#include "director/rules/rules.h"

void advise_target(const struct phase *phase, const struct rules *rules, struct findings *findings);
void advise_heights(const struct rules *rules, struct findings *findings);
void advise_story(const void *section, const struct rules *rules, struct findings *findings);

#endif
