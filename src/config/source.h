/* One config file, as people save it: comments, trailing commas, byte-order marks, UTF-16. */
#ifndef CONFIG_SOURCE_H
#define CONFIG_SOURCE_H

#include "config/line_index.h"
#include "config/problems.h"
#include "meshes/polygons.h"

/* The second is for a file that holds a mesh. */
enum { SOURCE_BYTES_MAX = 4 << 20, SOURCE_WITH_MESH_BYTES_MAX = 64 << 20 };
enum { SOURCE_PATH_SIZE = 4096 };

struct source {
    char *name;
    bool is_preset;
    bool is_mended; /* it has syntax errors, and `json` is what it seems to mean */
    json_t *json;
    const struct line_index *line_index;
    struct polygons polygons; /* of its mesh, whose two lists stand in the JSON as 0 */
    struct arena arena;
};

/*
 * These add a problem for each syntax error, and return NULL if no JSON object can be made of the
 * text.
 */
struct source *source_parse(const char *name, const char *data, size_t size,
                            struct problems *problems);
/* `most` limits the bytes of text, apart from a mesh's. */
struct source *source_parse_up_to(const char *name, const char *data, size_t size, size_t most,
                                  struct problems *problems);
struct source *source_read(const char *file, struct problems *problems);
void source_free(struct source *source);

/* NULL data adds a problem. */
struct bytes source_read_bytes(const char *file, struct problems *problems);
enum source_encoding { SOURCE_UTF8, SOURCE_UTF16_LE, SOURCE_UTF16_BE };
enum source_encoding source_encoding(const char *data, size_t size);
/* UTF-8 with no byte-order mark, and with \n for each line end. The caller frees it. */
char *source_text(const char *data, size_t size);
int source_line_of(const char *text, const char *at);
/* Moves the vertices and polygons of a mesh from a JSON text into `polygons`. */
void source_lift_polygons(char *text, struct polygons *polygons);
/* The path of a file that the source names. */
void source_path_beside(const struct source *source, const char *name, char path[SOURCE_PATH_SIZE]);

bool source_file_exists(const char *path);
/* Adds the file's present version to a list of struct watched_file, unless that is NULL. */
void source_file_watch(struct list *watched, const char *path);

/*
 * Gives each problem a file and a line, from the first source that states the longest part of its
 * key.
 */
void sources_locate(const struct list *sources, struct problems *problems);

#endif
