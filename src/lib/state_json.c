#include "lib/state_json.h"

#include <stdlib.h>

#include "director/arbiter/spawner.h"
#include "spawners/registry.h"

/* Far beyond any real state, and small enough that no count overflows. */
static const json_int_t COUNT_MAX = 1 << 30;
static const json_int_t SERIAL_MAX = 9100000000000000000;

static bool read_real(const json_t *json, double *real)
{
    *real = json_number_value(json);
    return json_is_number(json) && fabs(*real) <= STATE_REAL_MAX;
}

static bool read_reals(const json_t *json, double *reals, size_t count)
{
    bool read = json_array_size(json) == count;
    for (size_t i = 0; read && i < count; i++)
        read = read_real(json_array_get(json, i), &reals[i]);
    return read;
}

static bool is_count(const json_t *json, json_int_t most)
{
    return json_is_integer(json) && json_integer_value(json) >= 0 &&
           json_integer_value(json) <= most;
}

static bool read_text_field(const struct field *field, const char *text, void *member)
{
    if (field->type == FIELD_TEXT) {
        text_copy(member, field->size, text);
        return strlen(text) < field->size;
    }
    if (field->type == FIELD_BITS) {
        char *end;
        *(uint64_t *)member = strtoull(text, &end, 16);
        return !*end;
    }
    int index = text_index(field->words, text);
    *(int *)member = index < 0 ? 0 : index;
    return index >= 0;
}

static bool read_plain_field(const struct field *field, const json_t *json, void *member)
{
    struct vec *vec = member;
    switch (field->type) {
    case FIELD_REAL:
        return read_real(json, member);
    case FIELD_REALS:
        return read_reals(json, member, field->size / sizeof(double));
    case FIELD_INT:
        *(int *)member = (int)(json_integer_value(json) % (COUNT_MAX + 1));
        return is_count(json, COUNT_MAX);
    case FIELD_SERIAL:
        *(int64_t *)member = json_integer_value(json);
        return is_count(json, SERIAL_MAX);
    case FIELD_BOOL:
        *(bool *)member = json_is_true(json);
        return json_is_boolean(json);
    case FIELD_VEC:
        return read_real(json_array_get(json, 0), &vec->x) &&
               read_real(json_array_get(json, 1), &vec->y) &&
               read_real(json_array_get(json, 2), &vec->z);
    default:
        return json_is_string(json) && read_text_field(field, json_string_value(json), member);
    }
}

static const char *read_list(const struct field *field, const json_t *json, struct list *list)
{
    if (!json_is_array(json))
        return field->name;
    for (size_t i = 0; i < json_array_size(json); i++) {
        void *item = list_add(list, field->record->size);
        const char *bad = state_read(field->record, json_array_get(json, i), item);
        if (bad)
            return bad;
        if (field->type == FIELD_TABLE && i > 0 && strcmp(list->items[i - 1], item) >= 0)
            return field->name;
    }
    return NULL;
}

const char *state_read(const struct record *record, const json_t *json, void *value)
{
    if (!json_is_object(json))
        return record->fields[0].name;
    for (const struct field *field = record->fields; field->name; field++) {
        const json_t *given =
            field->type == FIELD_MIXIN ? json : json_object_get(json, field->name);
        void *member = (char *)value + field->offset;
        const char *bad = NULL;
        if (!given)
            continue;
        if (field->type == FIELD_RECORD || field->type == FIELD_MIXIN)
            bad = state_read(field->record, given, member);
        else if (field->type == FIELD_LIST || field->type == FIELD_TABLE)
            bad = read_list(field, given, member);
        else if (!read_plain_field(field, given, member))
            bad = field->name;
        if (bad)
            return bad;
    }
    return NULL;
}

static const struct field *find_field(const struct record *record, const char *name)
{
    for (const struct field *field = record->fields; field->name; field++) {
        const struct field *found =
            field->type == FIELD_MIXIN ? find_field(field->record, name) : NULL;
        if (found || (field->type != FIELD_MIXIN && text_equal(field->name, name)))
            return found ? found : field;
    }
    return NULL;
}

static const char *unknown_in_member(const struct record *record, const char *name,
                                     const json_t *json)
{
    const struct field *field = find_field(record, name);
    if (!field)
        return name;
    const char *word = field->words ? json_string_value(json) : NULL;
    if (word && text_index(field->words, word) < 0)
        return word;
    const char *unknown = field->record ? state_unknown(field->record, json) : NULL;
    for (size_t i = 0; field->record && !unknown && i < json_array_size(json); i++)
        unknown = state_unknown(field->record, json_array_get(json, i));
    return unknown;
}

const char *state_unknown(const struct record *record, const json_t *json)
{
    const char *name;
    json_t *member;
    json_object_foreach ((json_t *)json, name, member) {
        const char *unknown = unknown_in_member(record, name, member);
        if (unknown)
            return unknown;
    }
    return NULL;
}

static const char *unknown_in_spawners(json_t *spawners)
{
    const char *name;
    json_t *own;
    json_object_foreach (spawners, name, own) {
        const struct spawner_kind *const *kind = spawner_registry;
        while (*kind && !text_equal((*kind)->name, name))
            kind++;
        /* Every spawner is written, but one without state has nothing to lose. */
        if (!*kind && json_object_size(own))
            return name;
        const char *unknown = *kind ? state_unknown((*kind)->record, own) : NULL;
        if (unknown)
            return unknown;
    }
    return NULL;
}

const char *state_unknown_in_world(const json_t *json)
{
    const char *name;
    json_t *member;
    json_object_foreach ((json_t *)json, name, member) {
        const char *unknown = text_equal(name, "spawners")
                                  ? unknown_in_spawners(member)
                                  : unknown_in_member(&world_record, name, member);
        if (unknown)
            return unknown;
    }
    return NULL;
}

struct world *state_read_world(const struct rules *rules, const json_t *json,
                               const char **bad_field)
{
    struct world *world = world_new(rules);
    record_clear(&world_record, world);
    *bad_field = state_read(&world_record, json, world);
    FOR_EACH (struct spawner, spawner, &world->spawners) {
        const json_t *own = json_object_get(json_object_get(json, "spawners"), spawner->kind->name);
        if (own && !*bad_field)
            *bad_field = state_read(spawner->kind->record, own, spawner->state);
    }
    if (!*bad_field)
        return world;
    world_free(world);
    return NULL;
}
