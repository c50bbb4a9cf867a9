/*
 * The names of stored fields and of config keys. A set of names is a JSON object whose keys are
 * "PATH TYPE"; an enum's word is one more name, "PATH =WORD". Sets live until the program ends.
 */
#ifndef TESTS_STORED_NAMES_H
#define TESTS_STORED_NAMES_H

#include "tests/support/check.h"

#define FIELDS_LIST "tests/stored/fields.txt"
#define KEYS_LIST "tests/stored/keys.txt"
#define UNRELEASED "unreleased"

/* What this build's tables declare. A key with an alias is there under both names. */
json_t *names_of_fields(void);
json_t *names_of_keys(void);

/* Adds the keys that a config, or a file of the simulated game's figures, states. */
void names_add_config(json_t *names, json_t *config);
void names_add_game_params(json_t *names, json_t *params);

/* A checked-in list. The value of each name is the first release that had it. */
json_t *names_read(const char *list);
void names_write(const char *list, json_t *names);

const char *name_path(const char *name);
bool name_is_word(const char *name);

#endif
