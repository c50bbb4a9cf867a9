/* The key tables as a JSON Schema (draft 7), for editors. */
#ifndef CONFIG_JSON_SCHEMA_H
#define CONFIG_JSON_SCHEMA_H

#include <jansson.h>
#include <stdio.h>

#include "director/base/schema.h"

/* `schema` describes a whole file: the config, or another kind of file that can use `extends`. */
json_t *json_schema_of(const struct schema *schema);
json_t *config_json_schema(void);
/* Prints it in the layout of config/directord.schema.json. */
void config_json_schema_print(FILE *out);

#endif
