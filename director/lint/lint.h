/* Checks on a config that need to see all of it. Each is given one section at a time. */
#ifndef DIRECTOR_LINT_LINT_H
#define DIRECTOR_LINT_LINT_H

#include "director/rules/rules.h"

/* Finds errors. A key that could not be read is zeroed, or "". */
void lint_check(const struct schema *schema, const void *section, const struct rules *rules,
                struct findings *findings);
/* Warns of what can never happen. The config must be free of errors, and have its catalog. */
void lint_advise(const struct schema *schema, const void *section, const struct rules *rules,
                 struct findings *findings);

#endif
