/* One config file, as people save it: comments, trailing commas, byte-order marks, UTF-16. */
#ifndef CONFIG_SOURCE_H
#define CONFIG_SOURCE_H

#include "config/line_index.h"
#include "config/problems.h"

enum { SOURCE_BYTES_MAX = 4 << 20 };

struct source {
    char *name;
    bool is_preset;
    json_t *json;
    const struct line_index *line_index;
    struct arena arena;
};

/*
 * Both add a problem for each syntax error, and return NULL if no JSON object can be made of the
 * text.
 */
struct source *source_parse(const char *name, const char *data, size_t size,
                            struct problems *problems);
struct source *source_read(const char *file, struct problems *problems);
void source_free(struct source *source);

bool source_file_exists(const char *path);
/* Adds the file's present version to a list of struct watched_file, unless that is NULL. */
void source_file_watch(struct list *watched, const char *path);

/*
 * Gives each problem a file and a line, from the first source that states the longest part of its
 * key.
 */
void sources_locate(const struct list *sources, struct problems *problems);

#endif
