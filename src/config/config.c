#include "config/config.h"

#include <stdlib.h>

#include "config/aliases.h"
#include "config/bind.h"
#include "config/key_path.h"
#include "config/source.h"
#include "director/arbiter/spawner.h"
#include "json/json_out.h"
#include "spawners/registry.h"
#include "util/embedded.h"

enum { EXTENDS_MAX = 8 };

static const char PRESET_PREFIX[] = "preset ";

#define OWNER struct config
static const struct key config_keys[] = {
    INTEGER("version", version, 1, 1, 1, "The version of this format."),
    MIXIN(rules, rules_schema),
    SECTION("server", server, server_schema, "Limits on what games may send."),
    SECTION("push", push, push_schema, "How commands are pushed to a callback."),
    SECTION("telemetry", telemetry, telemetry_schema,
            "What is recorded for designers, and where it goes."),
    {0},
};
const struct schema config_schema = {.size = sizeof(OWNER), .keys = config_keys};
#undef OWNER

static const struct embedded *find_preset(const char *name)
{
    size_t length = strlen(name);
    for (const struct embedded *preset = embedded_presets; preset->name; preset++)
        if (strncmp(preset->name, name, length) == 0 && text_equal(preset->name + length, ".json"))
            return preset;
    return NULL;
}

bool config_is_preset(const char *name)
{
    return find_preset(name) != NULL;
}

struct list config_presets(struct arena *arena)
{
    struct list names = {0};
    for (const struct embedded *preset = embedded_presets; preset->name; preset++)
        list_push_in(arena, &names,
                     arena_format(arena, "%.*s", (int)strcspn(preset->name, "."), preset->name));
    return names;
}

static struct source *read_preset(const char *name, struct problems *problems)
{
    const struct embedded *preset = find_preset(name);
    char label[NAME_SIZE];
    TEXT_FORMAT(label, "%s%s", PRESET_PREFIX, name);
    struct source *source = source_parse(label, preset->data, preset->size, problems);
    source->is_preset = true;
    return source;
}

static void add_at_extends(const struct source *source, struct problems *problems, const char *text,
                           const char *name)
{
    struct problem *problem = problems_add(problems, true, "extends", "%s%s", text, name);
    TEXT_SET(problem->file, source->name);
    problem->line = line_index_locate(source->line_index, "extends").line;
}

/* A preset's bare name wins over a file of that name, so that a config means one thing anywhere. */
static struct source *read_parent(const struct source *child, const json_t *extends,
                                  struct problems *problems, struct list *watched)
{
    const char *name = json_string_value(extends);
    if (!text_given(name)) {
        add_at_extends(child, problems, "must be the name of a preset or a file", "");
        return NULL;
    }
    if (find_preset(name))
        return read_preset(name, problems);
    char path[SOURCE_PATH_SIZE];
    source_path_beside(child, name, path);
    source_file_watch(watched, path);
    if (source_file_exists(path))
        return source_read(path, problems);
    struct arena arena = {0};
    struct list presets = config_presets(&arena);
    add_at_extends(child, problems, "there is no such preset, and no file ",
                   arena_format(&arena, "%s%s", path, suggest_from(&presets, name, &arena)));
    arena_free(&arena);
    return NULL;
}

static bool read_ancestors(struct list *sources, struct problems *problems, struct list *watched)
{
    for (;;) {
        const struct source *child = sources->items[sources->count - 1];
        const json_t *extends = json_object_get(child->json, "extends");
        if (!extends || json_is_null(extends))
            return true;
        if (sources->count > EXTENDS_MAX) {
            add_at_extends(child, problems, "goes round in a cycle, or more than 8 files deep", "");
            return false;
        }
        struct source *parent = read_parent(child, extends, problems, watched);
        if (!parent)
            return false;
        list_push(sources, parent);
    }
}

/* A file that fixes the height of its fights means that, whatever story it would have inherited. */
static bool fixes_heights(const json_t *file)
{
    const char *name;
    json_t *phase;
    bool fixes = json_is_number(json_object_get(json_object_get(file, "learning"), "target_load"));
    json_object_foreach (json_object_get(json_object_get(file, "arc"), "phases"), name, phase)
        fixes = fixes || json_number_value(json_object_get(phase, "target_intensity")) > 0;
    return fixes && !json_object_get(file, "story");
}

/* A file that divides a spawner into parts drops the content that it inherits for the whole. */
static void drop_undivided(const struct spawner_kind *kind, const json_t *file, json_t *merged)
{
    const json_t *own = json_object_get(json_object_get(file, "spawners"), kind->name);
    json_t *inherited = json_object_get(json_object_get(merged, "spawners"), kind->name);
    for (const struct key *map = kind->schema->keys; map->name; map++) {
        if (!map->divides_holder || !json_object_size(json_object_get(own, map->name)))
            continue;
        for (const struct key *key = map->schema->keys; key->name; key++)
            if (!key->fallback)
                json_object_del(inherited, key->name);
    }
}

json_t *config_merge(const struct schema *schema, const struct list *sources,
                     struct problems *problems)
{
    json_t *merged = json_object();
    for (size_t i = sources->count; i-- > 0;) {
        struct source *source = sources->items[i];
        aliases_resolve(schema, source, problems);
        if (fixes_heights(source->json))
            json_object_del(merged, "story");
        for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++)
            drop_undivided(*kind, source->json, merged);
        json_t *next = json_merged(merged, source->json);
        json_decref(merged);
        merged = next;
    }
    json_object_del(merged, "extends");
    json_object_del(merged, "$schema"); /* for editors */
    return merged;
}

static void bind_mesh(struct config *config, const struct binder *binder, struct list *watched)
{
    struct rules *rules = &config->rules;
    bool is_sound = rules->map.mesh_rules && rules->units.units_per_meter > 0;
    FOR_EACH (const char, damaged, &binder->damaged)
        is_sound = is_sound && !key_lies_in(damaged, "map.mesh");
    json_t *effective = json_object_get(json_object_get(config->effective, "map"), "mesh");
    if (is_sound)
        config->mesh = map_mesh_of_config(&rules->map, &rules->units, &config->sources, effective,
                                          binder->problems, watched);
}

static void bind_config(struct config *config, struct problems *problems, struct list *watched)
{
    json_t *merged = config_merge(&config_schema, &config->sources, problems);
    map_drop_polygons(json_object_get(merged, "map"));
    struct binder binder = {.arena = &config->arena, .problems = problems};
    config->effective = bind_section(&binder, &config_schema, merged, config, "");
    json_decref(merged);
    bind_check_names(&binder, config->effective);
    bind_collect(&binder, &choice_schema, &config->rules.choices);
    bind_collect(&binder, &option_schema, &config->rules.options);
    bind_collect(&binder, &consideration_schema, &config->rules.tests);
    rules_finish(&config->rules);
    bind_mesh(config, &binder, watched);
    bind_finish(&binder, &config->rules);
    if (!problems->errors) {
        spawners_describe(&config->rules, &config->arena);
        entries_sort(&config->rules.catalog.labels);
        bind_advise(&binder, &config->rules);
    }
    sources_locate(&config->sources, problems);
}

static struct config *build(struct source *source, struct problems *problems, struct list *watched)
{
    if (!source)
        return NULL;
    struct config *config = alloc_zeroed(sizeof *config);
    config->name = arena_text(&config->arena, source->name);
    list_push(&config->sources, source);
    if (read_ancestors(&config->sources, problems, watched))
        bind_config(config, problems, watched);
    if (!problems->errors)
        return config;
    config_free(config);
    return NULL;
}

struct config *config_load_watched(const char *name, struct problems *problems,
                                   struct list *watched)
{
    if (!name || (find_preset(name) && !source_file_exists(name)))
        return build(read_preset(name ? name : CONFIG_DEFAULT_PRESET, problems), problems, watched);
    source_file_watch(watched, name);
    return build(source_read(name, problems), problems, watched);
}

struct config *config_load(const char *name, struct problems *problems)
{
    return config_load_watched(name, problems, NULL);
}

struct config *config_parse(const char *name, const char *data, size_t size,
                            struct problems *problems)
{
    return build(source_parse(name, data, size, problems), problems, NULL);
}

void config_free(struct config *config)
{
    if (!config)
        return;
    FOR_EACH (struct source, source, &config->sources)
        source_free(source);
    list_release(&config->sources);
    json_decref(config->effective);
    map_mesh_release(&config->mesh);
    arena_free(&config->arena);
    free(config);
}
