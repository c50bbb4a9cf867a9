#include "tests/stored/names.h"

#include "journal/snapshot.h"
#include "lib/save.h"
#include "sim/game_params.h"
#include "spawners/registry.h"
#include "telemetry/collector.h"
#include "tests/support/process.h"

#define TEXT(...) arena_format(test_arena(), __VA_ARGS__)

static const char HEADING[] =
    "# Each line is the first release that had a name, its path, and its type or one of its "
    "words.\n"
    "# `make update-names` adds new names. A release replaces \"" UNRELEASED
    "\" with its version.\n";

static void add_name(json_t *names, const char *path, const char *type, const char *const *words)
{
    json_put_text(names, TEXT("%s %s", path, type), UNRELEASED);
    for (; words && *words; words++)
        json_put_text(names, TEXT("%s =%s", path, *words), UNRELEASED);
}

static void add_fields(json_t *names, const char *prefix, const struct record *record)
{
    static const char *const types[] = {
        [FIELD_REAL] = "real", [FIELD_INT] = "int",     [FIELD_SERIAL] = "serial",
        [FIELD_BITS] = "bits", [FIELD_BOOL] = "bool",   [FIELD_TEXT] = "text",
        [FIELD_WORD] = "word", [FIELD_VEC] = "vec",     [FIELD_RECORD] = "object",
        [FIELD_LIST] = "list", [FIELD_REALS] = "reals",
    };
    for (const struct field *field = record->fields; field->name; field++) {
        if (field->type == FIELD_MIXIN) {
            add_fields(names, prefix, field->record);
            continue;
        }
        const char *path = TEXT("%s.%s", prefix, field->name);
        add_name(names, path,
                 field->type == FIELD_TABLE ? TEXT("table by %s", field->record->fields[0].name)
                                            : types[field->type],
                 field->words);
        if (field->record)
            add_fields(names, field->type == FIELD_RECORD ? path : TEXT("%s[]", path),
                       field->record);
    }
}

/* The outermost names are in no table, so they are taken from a checkpoint. A save has fewer. */
static void add_outermost(json_t *names)
{
    struct problems problems = {0};
    struct config *config = config_load(NULL, &problems);
    struct session *session = session_new("w", config, "epoch");
    assert_true(session_set_map(session, kept(json_pack("{s{}}", "areas")), &(struct fault){0}));
    struct bytes text = snapshot_write(session, &(struct snapshot_header){0});
    const char *name;
    json_t *value;
    json_t *snapshot = kept(json_loads(text.data, 0, NULL));
    json_object_foreach (snapshot, name, value) {
        const char *plain = json_is_string(value) ? "text" : "number";
        add_name(names, name, json_is_object(value) ? "object" : plain,
                 text_equal(name, "standing") ? standing_words : NULL);
    }
    free(text.data);
    session_free(session);
    config_free(config);
    problems_free(&problems);
}

json_t *names_of_fields(void)
{
    json_t *names = kept(json_object());
    add_outermost(names);
    add_fields(names, "game", &session_record);
    add_fields(names, "telemetry", &collector_record);
    add_fields(names, "world", &world_record);
    for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++)
        add_fields(names, TEXT("world.spawners.%s", (*kind)->name), (*kind)->record);
    return names;
}

/* Each walk of the keys takes the JSON whose keys it is to add, or NULL to add them all. */
static void add_section(json_t *names, const char *prefix, const struct schema *schema,
                        json_t *json);

static const char *type_of(const struct key *key)
{
    static const char *const shapes[] = {
        [SHAPE_ONE] = "", [SHAPE_LIST] = "list of ", [SHAPE_MAP] = "map of "};
    static const char *const types[] = {
        [KEY_NUMBER] = "number",   [KEY_INTEGER] = "integer", [KEY_BOOL] = "bool",
        [KEY_NAME] = "name",       [KEY_WORD] = "word",       [KEY_POSITION] = "position",
        [KEY_SPAN] = "span",       [KEY_PAIR] = "pair",       [KEY_SECTION] = "object",
        [KEY_OPTIONAL] = "object", [KEY_SPAWNERS] = "object", [KEY_POLYGON] = "polygon",
    };
    const char *title = key->schema ? key->schema->title : NULL;
    return TEXT("%s%s", shapes[key->shape], title ? TEXT("<%s>", title) : types[key->type]);
}

/* A schema with a title may hold itself, so its keys are listed once, under that title. */
static void add_members(json_t *names, const char *path, const struct key *key, json_t *json)
{
    static const char *const steps[] = {
        [SHAPE_ONE] = ".", [SHAPE_LIST] = "[].", [SHAPE_MAP] = ".*."};
    const char *title = key->schema->title;
    const char *prefix = title ? TEXT("<%s>.", title) : TEXT("%s%s", path, steps[key->shape]);
    const char *name;
    json_t *entry;
    if (!json || key->shape == SHAPE_ONE) {
        add_section(names, prefix, key->schema, json);
        return;
    }
    json_object_foreach (json, name, entry)
        add_section(names, prefix, key->schema, entry);
    for (size_t i = 0; i < json_array_size(json); i++)
        add_section(names, prefix, key->schema, json_array_get(json, i));
}

static void add_spawners(json_t *names, const char *path, json_t *json)
{
    for (const struct spawner_kind *const *kind = spawner_registry; *kind; kind++) {
        json_t *own = json_object_get(json, (*kind)->name);
        if (own || !json)
            add_section(names, TEXT("%s.%s.", path, (*kind)->name), (*kind)->schema, own);
    }
}

static void add_key(json_t *names, const char *prefix, const struct key *key, const char *name,
                    json_t *holder)
{
    json_t *json = json_object_get(holder, name);
    const char *path = TEXT("%s%s", prefix, name);
    if (holder ? !json : json_object_get(names, TEXT("%s %s", path, type_of(key))) != NULL)
        return;
    add_name(names, path, type_of(key), key->words);
    if (key->type == KEY_SPAWNERS)
        add_spawners(names, path, json);
    else if (key->schema)
        add_members(names, path, key, json);
}

static void add_section(json_t *names, const char *prefix, const struct schema *schema,
                        json_t *json)
{
    if (schema->extendable && (!json || json_object_get(json, "extends")))
        add_name(names, TEXT("%sextends", prefix), "name", NULL);
    if (schema->text_means && (!json || json_is_string(json)))
        add_name(names, TEXT("%s(text)", prefix), "short form", NULL);
    if (schema->number_means && (!json || json_is_number(json)))
        add_name(names, TEXT("%s(number)", prefix), "short form", NULL);
    if (schema->list_means && (!json || json_is_array(json)))
        add_name(names, TEXT("%s(list)", prefix), "short form", NULL);
    for (const struct key *key = schema->keys; key->name; key++) {
        if (key->type == KEY_MIXIN)
            add_section(names, prefix, key->schema, json);
        else
            add_key(names, prefix, key, key->name, json);
        if (key->alias)
            add_key(names, prefix, key, key->alias, json);
    }
}

void names_add_config(json_t *names, json_t *config)
{
    add_section(names, "", &config_schema, config);
}

void names_add_game_params(json_t *names, json_t *params)
{
    add_section(names, "<game>.", &game_params_schema, params);
}

json_t *names_of_keys(void)
{
    json_t *names = kept(json_object());
    names_add_config(names, NULL);
    names_add_game_params(names, NULL);
    return names;
}

json_t *names_read(const char *list)
{
    json_t *names = kept(json_object());
    char *text = TEXT("%s", read_text(source_path(list)));
    for (char *rest, *line = strtok_r(text, "\n", &rest); line;
         line = strtok_r(NULL, "\n", &rest)) {
        char *space = strchr(line, ' ');
        if (line[0] == '#' || !space)
            continue;
        *space = '\0';
        json_put_text(names, space + 1, line);
    }
    return names;
}

static int compare_texts(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

void names_write(const char *list, json_t *names)
{
    const char **sorted = arena_take(test_arena(), json_object_size(names) * sizeof *sorted);
    size_t count = 0;
    const char *name;
    json_t *release;
    json_object_foreach (names, name, release)
        sorted[count++] = name;
    qsort(sorted, count, sizeof *sorted, compare_texts);
    FILE *file = fopen(source_path(list), "w");
    assert_non_null(file);
    fputs(HEADING, file);
    for (size_t i = 0; i < count; i++)
        fprintf(file, "%s %s\n", json_get_text(names, sorted[i]), sorted[i]);
    assert_int_equal(fclose(file), 0);
}

const char *name_path(const char *name)
{
    return TEXT("%.*s", (int)strcspn(name, " "), name);
}

bool name_is_word(const char *name)
{
    return strstr(name, " =") != NULL;
}
