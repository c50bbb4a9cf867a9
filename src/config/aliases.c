#include "config/aliases.h"

#include "config/bind.h"
#include "config/key_path.h"
#include "spawners/registry.h"

/* The value that the walk is visiting. */
struct node {
    json_t *json;
    struct line_index *line_index; /* NULL without a file */
    const char *path, *file;
    struct arena *arena;
    struct problems *problems;
};

static struct node member_of(const struct node *object, const char *name)
{
    struct node member = *object;
    member.json = json_object_get(object->json, name);
    if (object->line_index)
        member.line_index = (struct line_index *)line_index_member(object->line_index, name);
    member.path =
        arena_format(object->arena, "%s%s%s", object->path, object->path[0] ? "." : "", name);
    return member;
}

static struct node item_of(const struct node *list, size_t index)
{
    struct node item = *list;
    item.json = json_array_get(list->json, index);
    if (list->line_index)
        item.line_index = list->line_index->members.items[index];
    item.path = arena_format(list->arena, "%s[%zu]", list->path, index);
    return item;
}

static void rename_key(const struct node *object, const struct key *key)
{
    struct node old = member_of(object, key->alias);
    if (!old.json)
        return;
    if (json_object_get(object->json, key->name)) {
        struct problem *problem =
            problems_add(object->problems, true, old.path,
                         "is the earlier name of \"%s\", which is given too; keep only \"%s\"",
                         key->name, key->name);
        TEXT_SET(problem->file, object->file);
        problem->line = old.line_index ? old.line_index->line : 0;
        return;
    }
    if (old.line_index) {
        old.line_index->entry.name = key->name;
        entries_sort(&object->line_index->members);
    }
    json_object_set(object->json, key->name, old.json);
    json_object_del(object->json, key->alias);
}

static void resolve_section(const struct schema *schema, struct node node);

static void resolve_value(const struct key *key, struct node node)
{
    const char *name;
    json_t *entry;
    if (key->type == KEY_SPAWNERS) {
        for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++)
            resolve_section((*kind)->schema, member_of(&node, (*kind)->name));
    } else if (key->schema && key->shape == SHAPE_LIST) {
        for (size_t i = 0; i < json_array_size(node.json); i++)
            resolve_section(key->schema, item_of(&node, i));
    } else if (key->schema && key->shape == SHAPE_MAP) {
        json_object_foreach (node.json, name, entry)
            resolve_section(key->schema, member_of(&node, name));
    } else if (key->schema) {
        resolve_section(key->schema, node);
    }
}

static void resolve_section(const struct schema *schema, struct node node)
{
    if (json_is_array(node.json) && schema->list_means)
        resolve_value(schema_key(schema, schema->list_means, NULL), node);
    if (!json_is_object(node.json))
        return;
    for (const struct key *key = schema->keys; key->name; key++) {
        if (key->alias)
            rename_key(&node, key);
        if (key->type == KEY_MIXIN)
            resolve_section(key->schema, node);
        else if (json_object_get(node.json, key->name))
            resolve_value(key, member_of(&node, key->name));
    }
}

void aliases_resolve(const struct schema *schema, struct source *source, struct problems *problems)
{
    struct arena arena = {0};
    struct line_index *line_index = (struct line_index *)source->line_index;
    resolve_section(schema,
                    (struct node){source->json, line_index, "", source->name, &arena, problems});
    arena_free(&arena);
}

void aliases_resolve_json(const struct schema *schema, json_t *json, const char *path,
                          struct problems *problems)
{
    struct arena arena = {0};
    resolve_section(schema, (struct node){json, NULL, path, "", &arena, problems});
    arena_free(&arena);
}
