/* The key tables as a JSON Schema (draft 7), for editors. */
#ifndef CONFIG_JSON_SCHEMA_H
#define CONFIG_JSON_SCHEMA_H

#include <jansson.h>
#include <stdio.h>

#include "director/base/schema.h"

/* For the schema of a whole file, which is the config's or else is extendable. */
json_t *json_schema_of(const struct schema *schema);
json_t *config_json_schema(void);
/* As config/directord.schema.json has it. */
void config_json_schema_print(FILE *out);

#endif
