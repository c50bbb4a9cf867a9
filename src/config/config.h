/* A whole config. It is built apart from the one in force, which stays if there are errors. */
#ifndef CONFIG_CONFIG_H
#define CONFIG_CONFIG_H

#include "config/daemon_keys.h"
#include "config/map_mesh.h"
#include "director/rules/rules.h"

#define CONFIG_DEFAULT_PRESET "city"

struct config {
    struct entry entry;
    int version;
    struct rules rules;
    struct server server;
    struct push push;
    struct telemetry_rules telemetry;

    const char *name;    /* the file or the preset */
    json_t *effective;   /* with every default written out */
    struct list sources; /* of struct source: this file, then each that it extends */
    struct map_mesh mesh;
    struct arena arena;
};

extern const struct schema config_schema;

/*
 * Each returns NULL if there is any error, and adds errors and warnings to `problems`.
 * `name` is a file, or where there is no such file, a preset; NULL means the default preset.
 */
struct config *config_load(const char *name, struct problems *problems);
/* Also notes the version of each file that it reads or looks for, even if the config is refused. */
struct config *config_load_watched(const char *name, struct problems *problems,
                                   struct list *watched);
/* `name` is for messages, and files that the text extends are found beside it. */
struct config *config_parse(const char *name, const char *data, size_t size,
                            struct problems *problems);
void config_free(struct config *config);

/* Lays each source over those after it, with every key under its present name. */
json_t *config_merge(const struct schema *schema, const struct list *sources,
                     struct problems *problems);

bool config_is_preset(const char *name);
/* Their names. */
struct list config_presets(struct arena *arena);

#endif
