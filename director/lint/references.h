/* Checks that what a consideration names exists elsewhere in the config. */
#ifndef DIRECTOR_LINT_REFERENCES_H
#define DIRECTOR_LINT_REFERENCES_H

#include "director/rules/rules.h"

void check_references(const void *section, const struct rules *rules, struct findings *findings);

#endif
