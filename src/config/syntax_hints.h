/* The slips that people make in JSON: naming each, and reading on past it to find the next. */
#ifndef CONFIG_SYNTAX_HINTS_H
#define CONFIG_SYNTAX_HINTS_H

#include "config/problems.h"

/*
 * Adds an error for each slip. Returns what the text seems to mean, so that its keys can be checked
 * too, or NULL where that is anyone's guess. `*text` is on the heap, and is mended to match.
 */
json_t *syntax_parse_with_hints(char **text, const char *file, struct problems *problems);

#endif
