#include "json/fields.h"

static char lower(char c)
{
    return (char)(c >= 'A' && c <= 'Z' ? c | 0x20 : c);
}

const char *field_name_after(const char *given, const char *prefix)
{
    for (; *prefix; prefix++) {
        if (*given == *prefix)
            given++;
        else if (*prefix != '_' && lower(*given++) != lower(*prefix))
            return NULL;
    }
    return given;
}

bool field_name_is(const char *given, const char *name)
{
    const char *rest = field_name_after(given, name);
    return rest && !*rest;
}

int field_name_index(const char *const *names, const char *given)
{
    char first = lower(given[0]);
    for (int i = 0; names[i]; i++)
        if (names[i][0] == first && field_name_is(given, names[i]))
            return i;
    return -1;
}

bool token_is_empty(struct token token)
{
    return token.kind == TOKEN_BOOL ? token.number == 0 : token.length == 0;
}

enum field_status field_number(struct reader *reader, double *number)
{
    struct token token = reader_value(reader);
    if (token_is_empty(token))
        return FIELD_ABSENT;
    if (token.kind != TOKEN_NUMBER || !(fabs(token.number) <= FIELD_NUMBER_MAX))
        return FIELD_WRONG;
    *number = token.number;
    return FIELD_GIVEN;
}

enum field_status field_serial(struct reader *reader, int64_t *serial)
{
    struct token token = reader_value(reader);
    if (token_is_empty(token))
        return FIELD_ABSENT;
    if (token.kind != TOKEN_NUMBER || !(token.number >= 0 && token.number <= FIELD_SERIAL_MAX) ||
        token.number != floor(token.number))
        return FIELD_WRONG;
    *serial = (int64_t)token.number;
    /* Past 2^53 a double has lost the last digits, which are what tells two serials apart. */
    if (token.number > FIELD_NUMBER_MAX && strspn(token.text, "0123456789") == token.length) {
        *serial = 0;
        for (size_t i = 0; i < token.length; i++)
            *serial = *serial * 10 + (token.text[i] - '0');
    }
    return *serial ? FIELD_GIVEN : FIELD_ABSENT;
}

enum field_status field_flag(struct reader *reader, bool *flag)
{
    struct token token = reader_value(reader);
    if (token.kind != TOKEN_BOOL && token_is_empty(token))
        return FIELD_ABSENT;
    if (token.kind == TOKEN_BOOL || token.kind == TOKEN_NUMBER)
        *flag = token.number != 0;
    else if (token.kind == TOKEN_STRING && field_name_is(token.text, "true"))
        *flag = true;
    else if (token.kind != TOKEN_STRING || !field_name_is(token.text, "false"))
        return FIELD_WRONG;
    return FIELD_GIVEN;
}

/* Works on the digits as written where it can, since a 64-bit id does not fit a double. */
static const char *number_as_text(struct arena *arena, struct token token)
{
    if (token.number == 0)
        return "0";
    size_t sign = token.text[0] == '-';
    size_t whole = sign + strspn(token.text + sign, "0123456789");
    size_t zeros = token.text[whole] == '.' ? 1 + strspn(token.text + whole + 1, "0") : 0;
    if (whole + zeros < token.length && token.number == floor(token.number) &&
        strcspn(token.text, "eE") < token.length)
        return arena_format(arena, "%.0f", token.number);
    size_t length = whole + zeros >= token.length ? whole : token.length;
    return memcpy(arena_take(arena, length + 1), token.text, length);
}

enum field_status token_text(struct arena *arena, struct token token, size_t size,
                             const char **text)
{
    if (token_is_empty(token))
        return FIELD_ABSENT;
    if (token.kind == TOKEN_NUMBER && isfinite(token.number)) {
        token.text = number_as_text(arena, token);
        token.length = strlen(token.text);
    } else if (token.kind != TOKEN_STRING) {
        return FIELD_WRONG;
    }
    if (token.length >= size)
        return FIELD_WRONG;
    *text = token.text;
    return FIELD_GIVEN;
}

enum field_status field_text(struct reader *reader, size_t size, const char **text)
{
    const char *plain = reader_plain_string(reader, size);
    if (!plain)
        return token_text(reader->arena, reader_value(reader), size, text);
    *text = plain;
    return FIELD_GIVEN;
}

/* Coordinates in the order given. Any after the third are only counted. */
struct coordinates {
    double axes[3];
    int count;
    bool broken;
};

static bool is_coordinate(double number)
{
    return fabs(number) <= FIELD_COORDINATE_MAX;
}

static void set_axis(struct coordinates *coordinates, int axis, struct token token)
{
    coordinates->count++;
    if (token.kind != TOKEN_NUMBER || !is_coordinate(token.number))
        coordinates->broken = true;
    else if (axis < 3)
        coordinates->axes[axis] = token.number;
}

/* Other members, such as the magnitude that Unity's serializers add, are passed over. */
static void read_axes_by_name(struct reader *reader, struct coordinates *coordinates)
{
    int others = 0;
    for (const char *key = reader_key(reader); key; key = reader_key(reader)) {
        struct token token = reader_value(reader);
        int axis = lower(key[0]) - 'x';
        if (axis >= 0 && axis < 3 && !key[1])
            set_axis(coordinates, axis, token);
        else
            others++;
    }
    if (others && !coordinates->count)
        coordinates->count = 1;
}

/* Godot's "(1, 2.5, 3)". */
static void read_axes_in_text(const char *text, struct coordinates *coordinates)
{
    static const char separators[] = "()[], ";
    for (text += strspn(text, separators); *text; text += strspn(text, separators)) {
        struct token token = {.kind = TOKEN_NUMBER};
        size_t length = reader_number(text, &token.number);
        if (!length) {
            coordinates->broken = true;
            return;
        }
        set_axis(coordinates, coordinates->count, token);
        text += length;
    }
}

enum field_status field_position(struct reader *reader, struct vec *pos, const char **why)
{
    char *start = reader->at;
    double xyz[3];
    if (reader_plain_triple(reader, xyz) && is_coordinate(xyz[0]) && is_coordinate(xyz[1]) &&
        is_coordinate(xyz[2])) {
        *pos = (struct vec){xyz[0], xyz[1], xyz[2]};
        return FIELD_GIVEN;
    }
    reader->at = start;

    struct coordinates coordinates = {0};
    if (reader_enter_object(reader)) {
        read_axes_by_name(reader, &coordinates);
    } else if (reader_enter_array(reader)) {
        while (reader_item(reader))
            set_axis(&coordinates, coordinates.count, reader_value(reader));
    } else {
        struct token token = reader_value(reader);
        if (token.kind == TOKEN_STRING)
            read_axes_in_text(token.text, &coordinates);
        else if (!token_is_empty(token))
            coordinates.count = 1;
    }

    if (coordinates.broken)
        *why = "has a coordinate that is not a finite number";
    else if (coordinates.count == 0)
        return FIELD_ABSENT;
    else if (coordinates.count > 3 && coordinates.count <= 6)
        *why = "has more than three numbers; is there a decimal comma in place of a point?";
    else if (coordinates.count == 1 || coordinates.count > 3)
        *why = "is not {x, y, z} or [x, y, z]";
    else {
        *pos = (struct vec){coordinates.axes[0], coordinates.axes[1], coordinates.axes[2]};
        return FIELD_GIVEN;
    }
    return FIELD_WRONG;
}
