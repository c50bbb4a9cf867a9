/* `shared` holds the definitions of the titled schemas, each added when it is first needed. */
#include "config/json_schema.h"

#include "config/config.h"
#include "json/json_out.h"
#include "spawners/registry.h"

enum { LINE_BYTES_MAX = 240 };

static json_t *describe_section(json_t *shared, const struct schema *schema);

/* Any key may be null, which removes what was inherited. */
static json_t *typed(const char *type)
{
    return json_pack("{s[ss]}", "type", type, "null");
}

static json_t *bounded(json_t *out, const struct key *key)
{
    if (key->min > -NO_BOUND)
        json_put_number(out, "minimum", key->min);
    if (key->max != NO_BOUND)
        json_put_number(out, "maximum", key->max);
    return out;
}

static json_t *list_words(const char *const *words)
{
    json_t *values = json_array();
    for (; *words; words++)
        json_array_append_new(values, json_string(*words));
    json_array_append_new(values, json_null());
    return values;
}

static json_t *describe_position(void)
{
    json_t *number = json_pack("{ss}", "type", "number");
    return json_pack("{s[sss]sOsisis{sOsOso}sb}", "type", "array", "object", "null", "items",
                     number, "minItems", 2, "maxItems", 3, "properties", "x", number, "y", number,
                     "z", number, "additionalProperties", false);
}

static json_t *describe_two_numbers(const struct key *key)
{
    json_t *out = typed("array");
    if (key->type == KEY_SPAN)
        json_array_insert_new(json_object_get(bounded(out, key), "type"), 0, json_string("number"));
    json_put(out, "items", bounded(json_pack("{ss}", "type", "number"), key));
    json_put_number(out, "minItems", 2);
    json_put_number(out, "maxItems", 2);
    return out;
}

static json_t *closed_object(json_t *properties)
{
    json_t *out = typed("object");
    json_put(out, "properties", properties);
    json_put(out, "additionalProperties", json_false());
    return out;
}

static json_t *describe_spawners(json_t *shared)
{
    json_t *properties = json_object();
    for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++) {
        json_t *spawner = json_pack("{ss}", "description", (*kind)->help);
        json_object_update_new(spawner, describe_section(shared, (*kind)->schema));
        json_put(properties, (*kind)->name, spawner);
    }
    return closed_object(properties);
}

static json_t *refer_to(json_t *shared, const struct schema *schema, const char *key)
{
    if (!json_object_get(shared, schema->title)) {
        json_put(shared, schema->title, json_true()); /* it may hold itself */
        json_put(shared, schema->title, describe_section(shared, schema));
    }
    char pointer[PATH_SIZE];
    TEXT_FORMAT(pointer, "#/definitions/%s%s%s", schema->title, key ? "/properties/" : "",
                key ? key : "");
    return json_pack("{ss}", "$ref", pointer);
}

static json_t *describe_value(json_t *shared, const struct key *key)
{
    switch (key->type) {
    case KEY_NUMBER:
        return bounded(typed("number"), key);
    case KEY_INTEGER:
        return bounded(typed("integer"), key);
    case KEY_BOOL:
        return typed("boolean");
    case KEY_NAME:
        return json_pack("{s[ss]sisi}", "type", "string", "null", "minLength", 1, "maxLength",
                         key->max > 0 ? (int)key->max : NAME_SIZE - 1);
    case KEY_WORD:
        return json_pack("{so}", "enum", list_words(key->words));
    case KEY_POSITION:
        return describe_position();
    case KEY_SPAN:
    case KEY_PAIR:
        return describe_two_numbers(key);
    case KEY_POLYGON:
        return json_pack("{sss{sssi}sisi}", "type", "array", "items", "type", "integer", "minimum",
                         0, "minItems", 3, "maxItems", MESH_CORNERS_MAX);
    case KEY_SPAWNERS:
        return describe_spawners(shared);
    default: /* in draft 7, what stands beside a $ref is ignored */
        return key->schema->title
                   ? json_pack("{s[o]}", "allOf", refer_to(shared, key->schema, NULL))
                   : describe_section(shared, key->schema);
    }
}

static json_t *required_in(const struct schema *schema);

static json_t *required_in_key(const struct key *key)
{
    if (key->type == KEY_SPAWNERS) {
        json_t *properties = json_object();
        for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++)
            json_object_set_new(properties, (*kind)->name, required_in((*kind)->schema));
        return json_pack("{so}", "properties", properties);
    }
    bool merges = key->schema && !key->schema->title && key->shape != SHAPE_LIST && !key->fallback;
    json_t *inner = merges ? required_in(key->schema) : NULL;
    return inner && key->shape == SHAPE_MAP ? json_pack("{so}", "additionalProperties", inner)
                                            : inner;
}

/* `either` gains a condition for each required key that has two names. */
static void collect_required(const struct schema *schema, json_t *names, json_t *either,
                             json_t *properties)
{
    for (const struct key *key = schema->keys; key->name; key++) {
        if (key->required && !key->fallback && key->alias)
            json_array_append_new(either, json_pack("{s[{s[s]}{s[s]}]}", "anyOf", "required",
                                                    key->name, "required", key->alias));
        else if (key->required && !key->fallback)
            json_array_append_new(names, json_string(key->name));
        if (key->type == KEY_MIXIN)
            collect_required(key->schema, names, either, properties);
        else
            json_object_set_new(properties, key->name, required_in_key(key));
    }
}

/* The keys that must be there where nothing is inherited; NULL if there are none. */
static json_t *required_in(const struct schema *schema)
{
    json_t *names = json_array();
    json_t *properties = json_object();
    json_t *either = json_array();
    collect_required(schema, names, either, properties);
    json_t *out = json_pack("{sO*sO*sO*}", "required", json_array_size(names) ? names : NULL,
                            "allOf", json_array_size(either) ? either : NULL, "properties",
                            json_object_size(properties) ? properties : NULL);
    json_decref(names);
    json_decref(either);
    json_decref(properties);
    if (json_object_size(out) == 0) {
        json_decref(out);
        return NULL;
    }
    if (!schema->extendable && schema != &config_schema)
        return out;
    return json_pack("{s{s[s]}so}", "if", "required", "extends", "else", out);
}

/* A list replaces what it is laid over, so its members are whole even in a file that extends. */
static json_t *describe_list(json_t *shared, const struct key *key)
{
    json_t *member = describe_value(shared, key);
    json_t *required = key->schema && !key->schema->title ? required_in(key->schema) : NULL;
    json_put(member, "not", json_pack("{ss}", "type", "null"));
    if (required)
        json_put(member, "allOf", json_pack("[o]", required));
    json_t *out = typed("array");
    json_put(out, "items", member);
    if (key->required)
        json_put_number(out, "minItems", 1);
    return out;
}

static json_t *describe_key(json_t *shared, const struct key *key)
{
    char help[2 * MESSAGE_SIZE];
    bool names = key->refers && !text_equal(key->refers, REFERS_AS_HOLDER);
    if (names)
        TEXT_FORMAT(help, "%s Names are those in %s.", key->help, key->refers);
    json_t *out = json_pack("{ss}", "description", names ? help : key->help);
    if (key->shape == SHAPE_MAP) {
        json_object_update_new(out, typed("object"));
        json_put(out, "additionalProperties", describe_value(shared, key));
    } else {
        json_object_update_new(out, key->shape == SHAPE_LIST ? describe_list(shared, key)
                                                             : describe_value(shared, key));
    }
    if (key->fallback && !key->open_ended)
        json_put(out, "default", json_loads(key->fallback, JSON_DECODE_ANY, NULL));
    return out;
}

/* Takes the description. */
static void add_key(json_t *properties, const struct key *key, json_t *description)
{
    json_put(properties, key->name, description);
    if (!key->alias)
        return;
    char help[MESSAGE_SIZE];
    TEXT_FORMAT(help, "The earlier name of %s.", key->name);
    json_put(
        properties, key->alias,
        json_pack("{sssbs[O]}", "description", help, "deprecated", true, "allOf", description));
}

static void add_keys(json_t *shared, const struct schema *schema, json_t *properties)
{
    for (const struct key *key = schema->keys; key->name; key++) {
        if (key->type != KEY_MIXIN)
            add_key(properties, key, describe_key(shared, key));
        else if (!key->schema->title)
            add_keys(shared, key->schema, properties);
        else
            for (const struct key *mixed = key->schema->keys; mixed->name; mixed++)
                add_key(properties, mixed, refer_to(shared, key->schema, mixed->name));
    }
}

static json_t *describe_section(json_t *shared, const struct schema *schema)
{
    json_t *properties = json_object();
    if (schema->extendable)
        json_put(properties, "extends",
                 json_pack("{sss[ss]}", "description",
                           "Another entry beside this one, to start from.", "type", "string",
                           "null"));
    add_keys(shared, schema, properties);
    if (schema->map_means) {
        json_t *map = json_incref(json_object_get(properties, schema->map_means));
        json_decref(properties);
        return map;
    }
    json_t *out = closed_object(properties);
    json_t *types = json_object_get(out, "type");
    if (schema->number_means)
        json_array_insert_new(types, 0, json_string("number"));
    if (schema->text_means)
        json_array_insert_new(types, 0, json_string("string"));
    if (schema->list_means) {
        json_array_insert_new(types, 0, json_string("array"));
        json_object_set(out, "items",
                        json_object_get(json_object_get(properties, schema->list_means), "items"));
        json_put_number(out, "minItems", 1);
    }
    return out;
}

static json_t *describe_extends(void)
{
    struct arena arena = {0};
    struct list presets = config_presets(&arena);
    json_t *names = json_array();
    FOR_EACH (const char, name, &presets)
        json_array_append_new(names, json_string(name));
    arena_free(&arena);
    return json_pack("{sss[ss]so}", "description",
                     "A preset, or a file beside this one, to start from. State only what differs.",
                     "type", "string", "null", "examples", names);
}

json_t *json_schema_of(const struct schema *schema)
{
    json_t *shared = json_object();
    json_t *properties =
        json_pack("{s{ssss}so}", "$schema", "description", "Where an editor finds this schema.",
                  "type", "string", "extends", describe_extends());
    add_keys(shared, schema, properties);
    /* The two "allow" keywords are Visual Studio Code's; other tools pass them over. */
    json_t *out = json_pack(
        "{sssssssbsbsssosb}", "$schema", "http://json-schema.org/draft-07/schema#", "title",
        "Encounter director config", "description",
        "See directord.json(5). `directorctl check` also checks names, and rules between keys.",
        "allowComments", true, "allowTrailingCommas", true, "type", "object", "properties",
        properties, "additionalProperties", false);
    json_object_update_new(out, required_in(schema));
    json_put(out, "definitions", shared);
    return out;
}

json_t *config_json_schema(void)
{
    return json_schema_of(&config_schema);
}

/* What is short stays on one line, so that a change to one key is one line of a diff. */
static void print_indented(FILE *out, json_t *json, int indent)
{
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(15);
    if (!json_is_object(json) || json_dumpb(json, NULL, 0, flags) <= LINE_BYTES_MAX) {
        json_dumpf(json, out, flags);
        return;
    }
    const char *before = "{";
    const char *key;
    json_t *value;
    json_object_foreach (json, key, value) {
        fprintf(out, "%s\n%*s\"%s\": ", before, indent + 2, "", key);
        print_indented(out, value, indent + 2);
        before = ",";
    }
    fprintf(out, "\n%*s}", indent, "");
}

void config_json_schema_print(FILE *out)
{
    json_t *schema = config_json_schema();
    print_indented(out, schema, 0);
    fputc('\n', out);
    json_decref(schema);
}
