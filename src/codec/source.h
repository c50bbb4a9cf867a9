/* One config file, as people save it: comments, trailing commas, byte-order marks, UTF-16. */
#ifndef CODEC_SOURCE_H
#define CODEC_SOURCE_H

#include "codec/pack.h"
#include "codec/problems.h"

enum { SOURCE_BYTES_MAX = 4 << 20 };

struct source {
    char *name;
    char *text; /* plain JSON, with each value on the line where the file has it */
    json_t *json;
};

/* Both add a problem and return NULL if the text is no JSON object. */
struct source *source_parse(const char *name, const char *data, size_t size,
                            struct problems *problems);
struct source *source_read(const char *file, struct problems *problems);
void source_free(struct source *source);

/* Reads a whole file of at most `most` bytes, and ends it with a NUL. NULL data sets errno. */
struct bytes file_read(const char *path, size_t most);

/* Finds the line of a key such as "a.b[2].c", or of the longest start of it that the file has. */
struct location {
    int line;
    size_t matched; /* how much of the path was found */
};
struct location source_locate(const struct source *source, const char *path);
/* Gives each problem a file and a line: those of the first source that has the most of its key. */
void sources_locate(const struct list *sources, struct problems *problems);

#endif
