/* Keys under the names that an earlier release gave them. */
#ifndef CONFIG_ALIASES_H
#define CONFIG_ALIASES_H

#include "config/source.h"

/*
 * Gives each key of a file its present name, in the JSON and in the line index, so that merging and
 * all that follows know one spelling only. Both names in one object are an error.
 */
void aliases_resolve(const struct schema *schema, struct source *source, struct problems *problems);
/* The same for JSON that is not from a file, and stands at `path`. */
void aliases_resolve_json(const struct schema *schema, json_t *json, const char *path,
                          struct problems *problems);

#endif
