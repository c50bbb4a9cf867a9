#include "config/bind_value.h"

#include "json/json_out.h"

static const double COORDINATE_MAX = 1e12;

struct reference {
    struct cursor cursor;
    const char *name;
};

json_t *cursor_error(const struct cursor *cursor, const char *format, ...)
{
    char text[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    text_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    struct binder *binder = cursor->binder;
    list_push_in(binder->arena, &binder->damaged, (void *)cursor->entry.path);
    if (!cursor->inherited)
        problems_add(binder->problems, true, cursor->entry.path, "%s", text);
    return NULL;
}

const char *json_kind(const json_t *json)
{
    static const char *const kinds[] = {
        [JSON_OBJECT] = "an object", [JSON_ARRAY] = "a list",  [JSON_STRING] = "a string",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "true",
        [JSON_FALSE] = "false",      [JSON_NULL] = "null",
    };
    return kinds[json_typeof(json)];
}

const char *suggest_among(const json_t *map, const char *name, struct arena *arena)
{
    struct suggestion suggestion = {.given = name};
    const char *known;
    json_t *value;
    json_object_foreach ((json_t *)map, known, value)
        suggestion_offer(&suggestion, known);
    return suggestion_text(&suggestion, arena);
}

bool cursor_takes_name(const struct cursor *cursor, const char *name)
{
    if (!name[0] || strlen(name) >= NAME_SIZE)
        return cursor_error(cursor, "a name has 1 to %d bytes", NAME_SIZE - 1) != NULL;
    return true;
}

void cursor_refers(const struct cursor *cursor, const char *name)
{
    struct binder *binder = cursor->binder;
    struct reference *reference = arena_take(binder->arena, sizeof *reference);
    *reference = (struct reference){*cursor, arena_text(binder->arena, name)};
    list_push_in(binder->arena, &binder->references, reference);
}

static const json_t *map_at(const json_t *json, const char *path)
{
    while (*path) {
        size_t length = strcspn(path, ".");
        char key[NAME_SIZE];
        TEXT_FORMAT(key, "%.*s", (int)length, path);
        json = json_object_get(json, key);
        path += length + (path[length] == '.');
    }
    return json;
}

void bind_check_names(struct binder *binder, const json_t *effective)
{
    FOR_EACH (const struct reference, reference, &binder->references) {
        const json_t *map = map_at(effective, reference->cursor.refers);
        if (!json_object_get(map, reference->name))
            cursor_error(&reference->cursor, "\"%s\" is not in %s%s", reference->name,
                         reference->cursor.refers,
                         suggest_among(map, reference->name, binder->arena));
    }
}

void *value_member(struct config_value *item, enum key_type type)
{
    switch (type) {
    case KEY_NUMBER:
        return &item->number;
    case KEY_NAME:
        return &item->text;
    case KEY_POSITION:
        return &item->pos;
    case KEY_SPAN:
    case KEY_PAIR:
        return &item->span;
    default:
        return &item->integer;
    }
}

static bool take_number(const struct cursor *cursor, const struct key *key, const json_t *json,
                        double *number)
{
    *number = json_number_value(json);
    const char *text = json_string_value(json);
    if (text && text[0] && !text[strspn(text, " -.0123456789")])
        cursor_error(cursor, "must be a number, with no quotes round it");
    else if (text)
        cursor_error(cursor, "must be a plain number, such as 1.5, not \"%.64s\"", text);
    else if (!json_is_number(json))
        cursor_error(cursor, "must be a number, not %s", json_kind(json));
    else if (*number < key->min || *number > key->max)
        cursor_error(cursor, "%.15g is out of range: it must be from %.15g to %.15g", *number,
                     key->min, key->max);
    else
        return true;
    return false;
}

/* 5.0 and 5 are one value, so the effective config writes both as 5. */
static json_t *plain_number(double number)
{
    return number == floor(number) ? json_integer((json_int_t)number) : json_real(number);
}

static json_t *fill_integer(const struct cursor *cursor, const struct key *key, json_t *json,
                            int *integer)
{
    double number;
    if (!take_number(cursor, key, json, &number))
        return NULL;
    if (number != floor(number))
        return cursor_error(cursor, "%.15g is not a whole number", number);
    *integer = (int)number;
    return plain_number(number);
}

static json_t *fill_name(const struct cursor *cursor, const struct key *key, json_t *json,
                         const char **text)
{
    *text = "";
    if (!json_is_string(json))
        return cursor_error(cursor, "must be a name, in quotes, not %s", json_kind(json));
    if (key->max > 0 && (double)json_string_length(json) > key->max)
        return cursor_error(cursor, "has more than %g bytes", key->max);
    if (key->max <= 0 && !cursor_takes_name(cursor, json_string_value(json)))
        return NULL;
    *text = arena_text(cursor->binder->arena, json_string_value(json));
    if (cursor->refers)
        cursor_refers(cursor, *text);
    return json_incref(json);
}

static json_t *fill_word(const struct cursor *cursor, const struct key *key, json_t *json,
                         int *word)
{
    const char *given = json_is_string(json) ? json_string_value(json) : "";
    int index = text_index(key->words, given);
    if (index >= 0) {
        *word = index;
        return json_incref(json);
    }
    struct arena *arena = cursor->binder->arena;
    struct suggestion suggestion = {.given = given};
    const char *all = "";
    for (const char *const *known = key->words; *known; known++) {
        suggestion_offer(&suggestion, *known);
        all = arena_format(arena, "%s%s%s", all, *all ? ", " : "", *known);
    }
    if (suggestion.best)
        return cursor_error(cursor, "\"%s\" is not known%s", given,
                            suggestion_text(&suggestion, arena));
    return cursor_error(cursor, "must be one of %s; not %s", all,
                        given[0] ? arena_format(arena, "\"%.64s\"", given) : json_kind(json));
}

static json_t *fill_position(const struct cursor *cursor, json_t *json, struct vec *pos)
{
    static const char *const names[] = {"x", "y", "z"};
    double *axes[] = {&pos->x, &pos->y, &pos->z};
    size_t size = json_array_size(json) + json_object_size(json);
    size_t found = 0;
    json_t *effective = json_object();
    for (size_t i = 0; i < COUNT_OF(axes); i++) {
        json_t *axis =
            json_is_array(json) ? json_array_get(json, i) : json_object_get(json, names[i]);
        found += json_is_number(axis) && fabs(json_number_value(axis)) <= COORDINATE_MAX;
        *axes[i] = clamp(json_number_value(axis), -COORDINATE_MAX, COORDINATE_MAX);
        json_put(effective, names[i], plain_number(*axes[i]));
    }
    if (found == size && found >= 2) {
        list_push_in(cursor->binder->arena, &cursor->binder->positions, pos);
        return effective;
    }
    json_decref(effective);
    return cursor_error(cursor,
                        "must be a position, as {\"x\": 1, \"y\": 2, \"z\": 3} or [1, 2, 3]%s",
                        json_array_size(json) > 3 ? "; is there a decimal comma?" : "");
}

static json_t *fill_span(const struct cursor *cursor, const struct key *key, json_t *json,
                         struct span *span)
{
    if (key->type == KEY_SPAN && json_is_number(json)) {
        if (!take_number(cursor, key, json, &span->low))
            return NULL;
        span->high = span->low;
        return plain_number(span->low);
    }
    if (json_array_size(json) != 2)
        return cursor_error(cursor, "must be %s%s",
                            key->type == KEY_SPAN ? "a number, or a range as [low, high]"
                                                  : "two numbers, as [1, 2]",
                            json_array_size(json) > 2 ? "; is there a decimal comma?" : "");
    if (!take_number(cursor, key, json_array_get(json, 0), &span->low) ||
        !take_number(cursor, key, json_array_get(json, 1), &span->high))
        return NULL;
    if (key->type == KEY_SPAN && span->low > span->high)
        return cursor_error(cursor, "the range is inverted: %g is above %g", span->low, span->high);
    return json_pack("[oo]", plain_number(span->low), plain_number(span->high));
}

json_t *bind_value(const struct cursor *cursor, const struct key *key, json_t *json, void *member)
{
    switch (key->type) {
    case KEY_NUMBER:
        return take_number(cursor, key, json, member) ? plain_number(*(double *)member) : NULL;
    case KEY_INTEGER:
        return fill_integer(cursor, key, json, member);
    case KEY_BOOL:
        *(bool *)member = json_is_true(json);
        return json_is_boolean(json)
                   ? json_incref(json)
                   : cursor_error(cursor, "must be true or false, not %s", json_kind(json));
    case KEY_NAME:
        return fill_name(cursor, key, json, member);
    case KEY_WORD:
        return fill_word(cursor, key, json, member);
    case KEY_POSITION:
        return fill_position(cursor, json, member);
    default:
        return fill_span(cursor, key, json, member);
    }
}
