/* From JSON to the structs of a schema: types, ranges, defaults, names and checks. */
#ifndef CONFIG_BIND_H
#define CONFIG_BIND_H

#include "config/problems.h"
#include "director/rules/rules.h"

/* Set the first two members and zero the rest. */
struct binder {
    struct arena *arena; /* holds all that is filled */
    struct problems *problems;
    struct list positions, lengths, references, sections;
    struct list damaged; /* the paths of the keys that could not be read */
};

/* Fills a zeroed struct, and returns the same JSON with every default written out. */
json_t *bind_section(struct binder *binder, const struct schema *schema, json_t *json,
                     void *section, const char *path);

/* Checks that each name is in the map that it refers to, looked up in `effective`. */
void bind_check_names(struct binder *binder, const json_t *effective);
/* Converts positions and lengths to metres, and runs the schemas' checks. */
void bind_finish(struct binder *binder, const struct rules *rules);
/* Warns of what can never happen. The rules must be free of errors, and have their catalog. */
void bind_advise(const struct binder *binder, const struct rules *rules);
/* Appends each section that was filled by this schema. */
void bind_collect(const struct binder *binder, const struct schema *schema, struct list *sections);

/* By name, as entry_find needs them. */
void entries_sort(struct list *map);

/* Lays `over` on `base`: objects merge, null removes a key, all else replaces. Changes neither. */
json_t *json_merged(const json_t *base, const json_t *over);

#endif
