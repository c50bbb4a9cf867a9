#include "config/bind.h"

#include <stdlib.h>

#include "config/bind_value.h"
#include "config/config.h"
#include "config/key_path.h"
#include "director/lint/lint.h"
#include "json/json_out.h"
#include "spawners/registry.h"

enum { NESTING_MAX = 32, EXTENDS_MAX = 16, ENTRIES_MAX = 16384, DAMAGED_MAX = 1000 };

struct filled {
    const struct schema *schema;
    void *section;
    struct list changed; /* the names of its own keys that differ from their defaults */
};

json_t *json_merged(const json_t *base, const json_t *over)
{
    if (!json_is_object(over))
        return json_deep_copy(over);
    json_t *merged = json_is_object(base) ? json_deep_copy(base) : json_object();
    const char *key;
    json_t *value;
    json_object_foreach ((json_t *)over, key, value) {
        /* A null that overrides nothing here is kept, because it may still remove a default. */
        if (json_is_null(value))
            json_object_set(merged, key, value);
        else
            json_object_set_new(merged, key, json_merged(json_object_get(base, key), value));
    }
    return merged;
}

static struct cursor within(const struct cursor *cursor, const char *name)
{
    struct cursor inner = *cursor;
    inner.entry.name = arena_text(cursor->binder->arena, name);
    inner.entry.path = arena_format(cursor->binder->arena, "%s%s%s", cursor->entry.path,
                                    cursor->entry.path[0] ? "." : "", name);
    inner.depth++;
    inner.inherited = cursor->inherited || (cursor->own && !json_object_get(cursor->own, name));
    inner.own = NULL;
    return inner;
}

static void refuse_unknown_keys(const struct cursor *cursor, const struct schema *schema,
                                json_t *json)
{
    const char *name;
    json_t *value;
    json_object_foreach (json, name, value) {
        if (schema_key(schema, name, NULL) || (schema->extendable && text_equal(name, "extends")))
            continue;
        struct suggestion suggestion = {.given = name};
        schema_key(schema, name, &suggestion);
        if (schema->extendable || schema == &config_schema)
            suggestion_offer(&suggestion, "extends");
        struct cursor unknown = within(cursor, name);
        cursor_error(&unknown, "unknown key%s",
                     suggestion_text(&suggestion, cursor->binder->arena));
    }
}

static json_t *fill_key(const struct cursor *holder, const struct key *key, json_t *given,
                        void *member);

/* A copy of the map, whose entries have those keys of its holder that they leave out. */
static json_t *share_out(const struct key *map_key, const json_t *holder)
{
    json_t *map = json_deep_copy(json_object_get(holder, map_key->name));
    const char *name;
    json_t *entry;
    json_object_foreach (map, name, entry) {
        if (!json_is_object(entry) || json_is_string(json_object_get(entry, "extends")))
            continue;
        for (const struct key *key = map_key->schema->keys; key->name; key++)
            if (key->fallback && json_object_get(holder, key->name) &&
                !json_object_get(entry, key->name))
                json_object_set(entry, key->name, json_object_get(holder, key->name));
    }
    return map;
}

static bool is_default(const struct key *key, const json_t *value)
{
    if (!key->fallback)
        return (json_is_array(value) || json_is_object(value)) &&
               json_array_size(value) + json_object_size(value) == 0;
    json_t *fallback = json_loads(key->fallback, JSON_DECODE_ANY, NULL);
    bool same = json_equal(value, fallback);
    json_decref(fallback);
    return same;
}

static json_t *given_value(const struct key *key, json_t *section)
{
    json_t *given = json_object_get(section, key->name);
    for (const char *const *other = key->off_beside; other && *other; other++) {
        json_t *stated = json_object_get(section, *other);
        if (stated && !json_is_null(stated) && (!given || json_is_null(given)))
            return json_false();
    }
    return given;
}

static void fill_keys(const struct cursor *cursor, const struct schema *schema, json_t *json,
                      void *section, json_t *effective)
{
    struct binder *binder = cursor->binder;
    struct filled *filled = arena_take(binder->arena, sizeof *filled);
    *filled = (struct filled){.schema = schema, .section = section};
    list_push_in(binder->arena, &binder->sections, filled);
    *(struct entry *)section = cursor->entry;
    for (const struct key *key = schema->keys; key->name; key++) {
        void *member = (char *)section + key->offset;
        if (key->type == KEY_MIXIN) {
            fill_keys(cursor, key->schema, json, member, effective);
            continue;
        }
        json_t *given = json_object_get(json, key->name);
        json_t *shared = key->divides_holder ? share_out(key, json) : NULL;
        json_t *value = fill_key(cursor, key, shared ? shared : given_value(key, json), member);
        json_decref(shared);
        bool is_own = given && !cursor->inherited &&
                      (!cursor->own || json_object_get(cursor->own, key->name));
        if (value && is_own && !is_default(key, value))
            list_push_in(binder->arena, &filled->changed, (void *)key->name);
        if (value)
            json_put(effective, key->name, value);
    }
}

/* The key that a short form stands for, or NULL if the value is none. */
static const char *key_meant(const struct schema *schema, const json_t *json)
{
    if (json_is_array(json))
        return schema->list_means;
    if (json_is_number(json))
        return schema->number_means;
    if (!json_is_string(json))
        return json_is_object(json) ? schema->map_means : NULL;
    bool is_word =
        schema->word_means && text_index(schema_key(schema, schema->word_means, NULL)->words,
                                         json_string_value(json)) >= 0;
    return is_word ? schema->word_means : schema->text_means;
}

/* A bare value may stand for one key; the effective config then keeps the short form. */
static json_t *fill_object(const struct cursor *cursor, const struct schema *schema, json_t *json,
                           void *section)
{
    *(struct entry *)section = cursor->entry;
    const char *meant = key_meant(schema, json);
    if (cursor->depth > NESTING_MAX)
        return cursor_error(cursor, "is nested more than %d deep", NESTING_MAX);
    if (!meant && !json_is_object(json))
        return cursor_error(cursor, "must be an object, in { }, not %s", json_kind(json));
    if (json_is_array(json) && json_array_size(json) == 0)
        return cursor_error(cursor, "must not be empty");

    struct cursor own = *cursor;
    own.short_key = meant;
    json_t *object = meant ? json_pack("{sO}", meant, json) : json_incref(json);
    json_t *effective = json_object();
    refuse_unknown_keys(cursor, schema, object);
    fill_keys(&own, schema, object, section, effective);
    json_decref(object);
    if (!meant)
        return effective;
    json_t *short_form = json_incref(json_object_get(effective, meant));
    json_decref(effective);
    return short_form;
}

json_t *bind_section(struct binder *binder, const struct schema *schema, json_t *json,
                     void *section, const char *path)
{
    struct cursor cursor = {.binder = binder, .entry = {path, path}};
    return fill_object(&cursor, schema, json, section);
}

/* Fills one member of a list or a map. */
static json_t *fill_member(const struct cursor *cursor, const struct key *key, json_t *json,
                           struct list *list)
{
    struct arena *arena = cursor->binder->arena;
    if (key->schema) {
        void *section = arena_take(arena, key->schema->size);
        list_push_in(arena, list, section);
        return fill_object(cursor, key->schema, json, section);
    }
    struct config_value *item = arena_take(arena, sizeof *item);
    item->entry = cursor->entry;
    list_push_in(arena, list, item);
    return bind_value(cursor, key, json, value_member(item, key->type));
}

static json_t *fill_list(const struct cursor *cursor, const struct key *key, json_t *json,
                         struct list *list)
{
    if (!json_is_array(json))
        return cursor_error(cursor, "must be a list, in [ ], not %s", json_kind(json));
    json_t *effective = json_array();
    for (size_t i = 0; i < json_array_size(json); i++) {
        struct cursor member = *cursor;
        member.entry.path = arena_format(cursor->binder->arena, "%s[%zu]", cursor->entry.path, i);
        json_t *value = fill_member(&member, key, json_array_get(json, i), list);
        json_array_append_new(effective, value ? value : json_null());
    }
    return effective;
}

/* An entry with all that it inherits, or NULL after an error. */
static json_t *inherit(const struct cursor *cursor, json_t *map, json_t *entry, int depth)
{
    json_t *parent_name = json_object_get(entry, "extends");
    if (!parent_name || json_is_null(parent_name))
        return json_incref(entry);
    struct cursor at = within(cursor, "extends");
    if (!json_is_string(parent_name))
        return cursor_error(&at, "must be a name, not %s", json_kind(parent_name));
    if (depth >= EXTENDS_MAX)
        return cursor_error(&at, "goes round in a cycle, or more than %d deep", EXTENDS_MAX);
    json_t *parent = json_object_get(map, json_string_value(parent_name));
    if (!json_is_object(parent) && depth > 0)
        return NULL; /* the error is reported at the faulty entry */
    if (!json_is_object(parent))
        return cursor_error(
            &at, "there is no \"%s\" to extend%s", json_string_value(parent_name),
            suggest_among(map, json_string_value(parent_name), cursor->binder->arena));
    json_t *inherited = inherit(cursor, map, parent, depth + 1);
    json_t *merged = inherited ? json_merged(inherited, entry) : NULL;
    json_decref(inherited);
    return merged;
}

static int compare_entries(const void *left, const void *right)
{
    const struct entry *a = *(void *const *)left;
    const struct entry *b = *(void *const *)right;
    return strcmp(a->name, b->name);
}

void entries_sort(struct list *map)
{
    if (map->count)
        qsort(map->items, map->count, sizeof(void *), compare_entries);
}

/* An entry whose parent is missing or broken is still read, so that its own errors are found. */
static json_t *fill_entry(struct cursor *cursor, const struct key *key, json_t *entries,
                          struct list *map)
{
    json_t *given = json_object_get(entries, cursor->entry.name);
    json_t *parent = json_object_get(given, "extends");
    if (!key->schema || !key->schema->extendable || !parent || json_is_null(parent))
        return fill_member(cursor, key, given, map);
    json_t *whole = inherit(cursor, entries, given, 0);
    if (!whole)
        list_push_in(cursor->binder->arena, &cursor->binder->damaged, (void *)cursor->entry.path);
    cursor->own = given;
    json_t *effective = fill_member(cursor, key, whole ? whole : given, map);
    json_decref(whole);
    return effective;
}

static json_t *fill_map(const struct cursor *cursor, const struct key *key, json_t *json,
                        struct list *map)
{
    if (!json_is_object(json))
        return cursor_error(cursor, "must be an object, in { }, not %s", json_kind(json));
    json_t *effective = json_object();
    const char *name;
    json_t *given;
    json_object_foreach (json, name, given) {
        struct cursor member = within(cursor, name);
        if (json_is_null(given) || !cursor_takes_name(&member, name))
            continue;
        if (!key->schema && key->refers)
            cursor_refers(&member, name);
        json_t *value = fill_entry(&member, key, json, map);
        json_put(effective, name, value ? value : json_object());
    }
    entries_sort(map);
    return effective;
}

static json_t *fill_optional(const struct cursor *cursor, const struct schema *schema, json_t *json,
                             const void **pointer)
{
    if (!json || json_is_null(json))
        return NULL;
    void *section = arena_take(cursor->binder->arena, schema->size);
    *pointer = section;
    return fill_object(cursor, schema, json, section);
}

static json_t *fill_spawners(const struct cursor *cursor, json_t *json, struct list *setups)
{
    struct arena *arena = cursor->binder->arena;
    if (!json_is_object(json))
        return cursor_error(cursor, "must be an object, in { }, not %s", json_kind(json));
    json_t *known = json_object();
    json_t *effective = json_object();
    for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++) {
        struct cursor own = within(cursor, (*kind)->name);
        struct spawner_setup *setup = arena_take(arena, sizeof *setup);
        *setup = (struct spawner_setup){.entry = own.entry, .kind = *kind};
        list_push_in(arena, setups, setup);
        json_t *given = json_object_get(json, (*kind)->name);
        json_t *value = fill_optional(&own, (*kind)->schema, given, &setup->settings);
        if (value)
            json_put(effective, (*kind)->name, value);
        json_put(known, (*kind)->name, json_true());
    }
    const char *name;
    json_t *given;
    json_object_foreach (json, name, given) {
        struct cursor unknown = within(cursor, name);
        if (!json_object_get(known, name))
            cursor_error(&unknown, "unknown key: no such spawner%s",
                         suggest_among(known, name, arena));
    }
    json_decref(known);
    return effective;
}

static json_t *fill_given(const struct cursor *cursor, const struct key *key, json_t *json,
                          void *member)
{
    size_t size = json_array_size(json) + json_object_size(json);
    if (key->shape != SHAPE_ONE && key->required && size == 0 &&
        (json_is_array(json) || json_is_object(json)))
        return cursor_error(cursor, "must not be empty");
    if (size > ENTRIES_MAX)
        return cursor_error(cursor, "has more than %d entries", ENTRIES_MAX);
    if (key->shape == SHAPE_LIST)
        return fill_list(cursor, key, json, member);
    if (key->shape == SHAPE_MAP)
        return fill_map(cursor, key, json, member);
    if (key->type == KEY_SECTION)
        return fill_object(cursor, key->schema, json, member);
    if (key->type == KEY_OPTIONAL)
        return fill_optional(cursor, key->schema, json, member);
    if (key->type == KEY_SPAWNERS)
        return fill_spawners(cursor, json, member);
    return bind_value(cursor, key, json, member);
}

/* Returns the key's effective value. `given` is what the config says, or NULL. */
static json_t *with_default(const struct key *key, json_t *given)
{
    if (json_is_null(given))
        given = NULL;
    if (given && (key->shape != SHAPE_MAP || !key->fallback))
        return json_incref(given);
    if (!key->fallback) {
        bool is_section = key->type == KEY_SECTION || key->type == KEY_SPAWNERS;
        return is_section && key->shape == SHAPE_ONE ? json_object() : NULL;
    }
    json_t *fallback = json_loads(key->fallback, JSON_DECODE_ANY, NULL);
    if (!given)
        return fallback;
    json_t *merged = json_merged(fallback, given);
    json_decref(fallback);
    return merged;
}

static json_t *fill_key(const struct cursor *holder, const struct key *key, json_t *given,
                        void *member)
{
    json_t *json = with_default(key, given);
    if (!json && !key->required)
        return NULL;
    bool is_short = holder->short_key && text_equal(holder->short_key, key->name);
    struct cursor cursor = is_short ? *holder : within(holder, key->name);
    cursor.depth = holder->depth + 1;
    if (!key->refers || !text_equal(key->refers, REFERS_AS_HOLDER))
        cursor.refers = key->refers;
    if (!json && key->type == KEY_NAME && key->shape == SHAPE_ONE)
        *(const char **)member = "";
    if (!json)
        return cursor_error(&cursor, "is required, and missing");
    json_t *effective = fill_given(&cursor, key, json, member);
    json_decref(json);
    bool is_given = given && !json_is_null(given);
    if (key->in_game_units && is_given)
        list_push_in(cursor.binder->arena, &cursor.binder->lengths, member);
    if (is_given || !key->open_ended)
        return effective;
    json_decref(effective);
    return NULL;
}

void bind_collect(const struct binder *binder, const struct schema *schema, struct list *sections)
{
    FOR_EACH (const struct filled, filled, &binder->sections)
        if (filled->schema == schema)
            list_push_in(binder->arena, sections, filled->section);
}

struct reporter {
    struct findings findings;
    const struct binder *binder;
};

static bool is_sound(struct findings *findings, const char *path)
{
    FOR_EACH (const char, damaged, &((struct reporter *)findings)->binder->damaged)
        if (key_lies_in(path, damaged) || key_lies_in(damaged, path))
            return false;
    return true;
}

static void report(struct findings *findings, bool is_error, const char *path, const char *text)
{
    if (is_sound(findings, path))
        problems_add(((struct reporter *)findings)->binder->problems, is_error, path, "%s", text);
}

static void lint_each(const struct binder *binder, const struct rules *rules,
                      void (*lint)(const struct schema *schema, const void *section,
                                   const struct rules *rules, struct findings *findings))
{
    struct arena scratch = {0};
    struct reporter reporter = {{report, is_sound, suggest_from, NULL, &scratch}, binder};
    FOR_EACH (const struct filled, filled, &binder->sections) {
        reporter.findings.changed = &filled->changed;
        lint(filled->schema, filled->section, rules, &reporter.findings);
        arena_rewind(&scratch);
    }
    arena_free(&scratch);
}

static void convert_to_metres(const struct binder *binder, const struct units *units)
{
    FOR_EACH (struct vec, pos, &binder->positions)
        *pos = units_from_game(units, *pos);
    FOR_EACH (struct span, span, &binder->lengths)
        *span =
            (struct span){span->low / units->units_per_meter, span->high / units->units_per_meter};
}

void bind_finish(struct binder *binder, const struct rules *rules)
{
    if (binder->damaged.count > DAMAGED_MAX)
        return;
    if (rules->units.units_per_meter > 0)
        convert_to_metres(binder, &rules->units);
    lint_each(binder, rules, lint_check);
}

void bind_advise(const struct binder *binder, const struct rules *rules)
{
    lint_each(binder, rules, lint_advise);
}
