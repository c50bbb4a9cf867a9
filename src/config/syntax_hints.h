/* Explains the syntax errors that people make in JSON, and reads on past each to find the next. */
#ifndef CONFIG_SYNTAX_HINTS_H
#define CONFIG_SYNTAX_HINTS_H

#include "config/problems.h"

/*
 * Adds a problem for each syntax error. Returns what the text seems to mean, so that its keys can
 * be checked too, or NULL if that is unclear. `*text` is on the heap, and is corrected to match.
 */
json_t *syntax_parse_with_hints(char **text, const char *file, struct problems *problems);

#endif
