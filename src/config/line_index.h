/* The line on which each key and value of a JSON text stands. */
#ifndef CONFIG_LINE_INDEX_H
#define CONFIG_LINE_INDEX_H

#include <jansson.h>

#include "director/base/schema.h"

struct line_index {
    struct entry entry; /* named only in an object */
    int line;
    struct list members; /* of struct line_index: a list's in order, and an object's by name */
};

/* `json` is what `text` parses to, and lends the index its names. */
const struct line_index *line_index_of(const char *text, const json_t *json, struct arena *arena);
const struct line_index *line_index_member(const struct line_index *object, const char *name);

/* Finds the line of a key such as "a.b[2].c", or of the longest start of it that the text has. */
struct text_position {
    int line;
    size_t matched; /* how much of the path was found */
};
struct text_position line_index_locate(const struct line_index *line_index, const char *path);

/* These tolerate invalid JSON. The second stops at a comma or a closing bracket. */
const char *json_past_string(const char *quote);
const char *json_past_value(const char *at);

#endif
