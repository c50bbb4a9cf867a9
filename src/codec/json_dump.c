#include "codec/json_dump.h"

#include "codec/json_out.h"
#include "director/text.h"

enum { PIECE_BYTES = 4096, DECIMALS = 6, MILLION = 1000000 };

struct dump {
    json_dump_callback_t write;
    void *context;
    size_t used;
    char piece[PIECE_BYTES];
};

static void flush(struct dump *dump)
{
    dump->write(dump->piece, dump->used, dump->context);
    dump->used = 0;
}

static void put(struct dump *dump, char c)
{
    if (dump->used == PIECE_BYTES)
        flush(dump);
    dump->piece[dump->used++] = c;
}

static int put_all(const char *text, size_t length, void *dump)
{
    for (size_t i = 0; i < length; i++)
        put(dump, text[i]);
    return 0;
}

static void leave_to_jansson(struct dump *dump, const json_t *json)
{
    json_dump_callback(json, put_all, dump, JSON_OUT_FLAGS | JSON_ENCODE_ANY);
}

static void put_string(struct dump *dump, const char *text, size_t length)
{
    size_t plain = 0;
    while (plain < length && (unsigned char)text[plain] >= ' ' && text[plain] != '"' &&
           text[plain] != '\\')
        plain++;
    if (plain < length) {
        json_t *string = json_stringn_nocheck(text, length);
        leave_to_jansson(dump, string);
        json_decref(string);
        return;
    }
    put(dump, '"');
    put_all(text, length, dump);
    put(dump, '"');
}

/* Writes `number` over ten to the power of `decimals`. */
static void put_fixed(struct dump *dump, long long number, int decimals)
{
    char digits[WORD_SIZE];
    char *end = digits + sizeof digits;
    char *first = end;
    unsigned long long rest = number < 0 ? -(unsigned long long)number : (unsigned long long)number;
    for (int i = 0; rest || i <= decimals; i++, rest /= 10) {
        if (decimals && i == decimals)
            *--first = '.';
        *--first = (char)('0' + rest % 10);
    }
    if (number < 0)
        *--first = '-';
    put_all(first, (size_t)(end - first), dump);
}

/* Whole millionths, as json_rounded makes them, in the range where %.15g has no exponent. */
static void put_real(struct dump *dump, const json_t *json)
{
    double real = json_real_value(json);
    double millionths = round(real * MILLION);
    if (fabs(real) < 1e-4 || fabs(real) >= 1e9 || millionths / MILLION != real) {
        leave_to_jansson(dump, json);
        return;
    }
    long long number = (long long)millionths;
    int decimals = DECIMALS;
    for (; decimals > 1 && number % 10 == 0; decimals--)
        number /= 10;
    put_fixed(dump, number, decimals);
}

static void put_value(struct dump *dump, const json_t *json);

static void put_object(struct dump *dump, json_t *object)
{
    put(dump, '{');
    for (void *member = json_object_iter(object); member;) {
        const char *key = json_object_iter_key(member);
        put_string(dump, key, strlen(key));
        put(dump, ':');
        put_value(dump, json_object_iter_value(member));
        member = json_object_iter_next(object, member);
        if (member)
            put(dump, ',');
    }
    put(dump, '}');
}

static void put_array(struct dump *dump, const json_t *array)
{
    put(dump, '[');
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (i)
            put(dump, ',');
        put_value(dump, json_array_get(array, i));
    }
    put(dump, ']');
}

static void put_value(struct dump *dump, const json_t *json)
{
    if (json_is_object(json))
        put_object(dump, (json_t *)json);
    else if (json_is_array(json))
        put_array(dump, json);
    else if (json_is_string(json))
        put_string(dump, json_string_value(json), json_string_length(json));
    else if (json_is_integer(json))
        put_fixed(dump, json_integer_value(json), 0);
    else if (json_is_real(json))
        put_real(dump, json);
    else
        leave_to_jansson(dump, json);
}

void json_dump_reply(const json_t *json, json_dump_callback_t write, void *context)
{
    struct dump dump;
    dump.write = write;
    dump.context = context;
    dump.used = 0;
    put_value(&dump, json);
    flush(&dump);
}
