/* Changes one top-level key in the text of a config, and leaves every other byte and comment. */
#ifndef CONFIG_TEXT_EDIT_H
#define CONFIG_TEXT_EDIT_H

#include <jansson.h>
#include <stdbool.h>

#include "util/bytes.h"

/*
 * `file` must be a sound config, in any encoding that source.h takes, and `before` what it parses
 * to. Keys that `value` lacks stay in an object that the file has. The caller frees the result.
 */
struct bytes text_edit_set(struct bytes file, const json_t *before, const char *key,
                           const json_t *value);

/* Equal, where 1 and 1.0 are the same number, alone or in a list. */
bool text_edit_alike(const json_t *left, const json_t *right);

#endif
