/* Editing a config as a designer does. JSON is written with ' for ". */
#ifndef TESTS_SUPPORT_EDIT_H
#define TESTS_SUPPORT_EDIT_H

#include "tests/support/check.h"

/* What these return lives until the program ends. */
json_t *edit_parse(const char *text);
const char *edit_text(const json_t *config);
/* A preset with every default written out, to edit. */
json_t *edit_preset(const char *name);
/* Each problem of a config that is called my.json, on a line. Fails unless it is as `valid` says.
 */
const char *problems_in(const char *data, size_t size, bool valid);

/* Sets a key such as "a.b.c", and makes the objects on the way to it. */
void edit_set(json_t *config, const char *key, const char *value);

#endif
