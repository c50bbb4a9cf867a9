#include "config/origins.h"

#include "config/source.h"
#include "json/json_out.h"

/* What one file says at the key being walked. */
struct layer {
    const struct source *source;
    const json_t *json;
    const struct line_index *line_index;
    const char *inherited_from; /* the entry whose key this is, if it came by `extends` */
};

struct walk {
    struct arena arena;
    json_t *values;
};

static void add_layer(struct walk *walk, struct list *layers, struct layer layer)
{
    struct layer *copy = arena_take(&walk->arena, sizeof *copy);
    *copy = layer;
    list_push_in(&walk->arena, layers, copy);
}

/*
 * Follows the rules of json_merged, topmost file first: objects merge, and any other value hides
 * those below it. Files are merged before entries inherit, so only the top file can hide an entry's
 * parent.
 */
static struct list layers_at(struct walk *walk, const struct list *holders, const char *name)
{
    struct list layers = {0};
    const struct layer *last = NULL;
    bool hidden = false;
    FOR_EACH (const struct layer, holder, holders) {
        const json_t *json = json_object_get(holder->json, name);
        bool same_entry = last && last->inherited_from == holder->inherited_from;
        hidden = hidden && same_entry;
        if (!json || hidden)
            continue;
        if (json_is_object(json) || (!last && !json_is_null(json)))
            add_layer(walk, &layers,
                      (struct layer){holder->source, json,
                                     line_index_member(holder->line_index, name),
                                     holder->inherited_from});
        hidden = !json_is_object(json);
        if (hidden && !same_entry)
            break;
        last = holder;
    }
    return layers;
}

static const char *parent_of(struct walk *walk, const struct list *entry)
{
    struct list said = layers_at(walk, entry, "extends");
    return said.count ? json_string_value(((const struct layer *)said.items[0])->json) : NULL;
}

/* The config is valid, so the chain of parents ends. */
static void add_parents(struct walk *walk, const struct list *map, const char *map_path,
                        struct list *layers)
{
    struct list entry = *layers;
    for (const char *name; (name = parent_of(walk, &entry));) {
        const char *path = arena_format(&walk->arena, "%s.%s", map_path, name);
        entry = layers_at(walk, map, name);
        FOR_EACH (const struct layer, layer, &entry)
            add_layer(walk, layers,
                      (struct layer){layer->source, layer->json, layer->line_index, path});
    }
}

/* A position, or a list of plain values, reads best on one line. */
static bool is_one_value(const json_t *json)
{
    if (json_is_object(json))
        return json_object_size(json) == 0 ||
               (json_object_size(json) == 3 && json_is_number(json_object_get(json, "x")) &&
                json_object_get(json, "y") && json_object_get(json, "z"));
    for (size_t i = 0; i < json_array_size(json); i++)
        if (json_is_object(json_array_get(json, i)))
            return false;
    return true;
}

static void add_value(struct walk *walk, const char *path, json_t *value, const struct layer *top)
{
    json_t *row = json_pack("{sosO}", "key", json_text(path), "value", value);
    json_array_append_new(walk->values, row);
    if (!top) {
        json_put_text(row, "origin", "default");
        return;
    }
    json_put_text(row, "origin", top->source->is_preset ? "preset" : "file");
    json_put_text(row, "file", top->source->name);
    json_put_number(row, "line", top->line_index->line);
    json_put_given(row, "inherited_from", top->inherited_from);
}

static void walk_value(struct walk *walk, const char *path, json_t *value,
                       const struct list *layers);

static void walk_list(struct walk *walk, const char *path, json_t *list, const struct layer *top)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        struct list layers = {0};
        if (top)
            add_layer(walk, &layers,
                      (struct layer){top->source, json_array_get(top->json, i),
                                     top->line_index->members.items[i], top->inherited_from});
        walk_value(walk, arena_format(&walk->arena, "%s[%zu]", path, i), json_array_get(list, i),
                   &layers);
    }
}

static void walk_value(struct walk *walk, const char *path, json_t *value,
                       const struct list *layers)
{
    const struct layer *top = layers->count ? layers->items[0] : NULL;
    if (is_one_value(value)) {
        add_value(walk, path, value, top);
        return;
    }
    walk_list(walk, path, value, top);
    const char *name;
    json_t *member;
    json_object_foreach (value, name, member) {
        struct list inner = layers_at(walk, layers, name);
        if (!json_object_get(member, "extends")) /* else it is just an entry of that name */
            add_parents(walk, layers, path, &inner);
        walk_value(walk, arena_format(&walk->arena, "%s%s%s", path, path[0] ? "." : "", name),
                   member, &inner);
    }
}

json_t *config_origins(const struct config *config)
{
    struct walk walk = {.values = json_array()};
    struct list layers = {0};
    FOR_EACH (const struct source, source, &config->sources)
        add_layer(&walk, &layers, (struct layer){source, source->json, source->line_index, NULL});
    walk_value(&walk, "", config->effective, &layers);
    arena_free(&walk.arena);
    return json_pack("{soso}", "config", json_text(config->name), "values", walk.values);
}
