/* One config file, as people save it: comments, trailing commas, byte-order marks, UTF-16. */
#ifndef CODEC_SOURCE_H
#define CODEC_SOURCE_H

#include "codec/outline.h"
#include "codec/pack.h"
#include "codec/problems.h"

enum { SOURCE_BYTES_MAX = 4 << 20 };

struct source {
    char *name;
    bool is_preset;
    json_t *json;
    const struct outline *outline;
    struct arena arena;
};

/* Both add a problem for each slip, and return NULL if no JSON object can be made of the text. */
struct source *source_parse(const char *name, const char *data, size_t size,
                            struct problems *problems);
struct source *source_read(const char *file, struct problems *problems);
void source_free(struct source *source);

/* Reads a whole file of at most `most` bytes, and ends it with a NUL. NULL data sets errno. */
struct bytes file_read(const char *path, size_t most);

/* Gives each problem a file and a line: those of the first source that has the most of its key. */
void sources_locate(const struct list *sources, struct problems *problems);

#endif
