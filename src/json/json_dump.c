#include "json/json_dump.h"

#include <float.h>
#include <stdlib.h>

#include "director/base/alloc.h"
#include "director/base/text.h"
#include "json/json_out.h"

enum { FIRST_BYTES = 1000, DECIMALS = 6, MILLION = 1000000 };

/* The least number with the 17 digits that tell any double from the next. */
static const uint64_t EXACT_DIGITS_MIN = 10000000000000000;

void dump_grow(struct dump *dump, size_t more)
{
    dump->capacity = 2 * dump->capacity + more + FIRST_BYTES;
    dump->text = alloc_resize(dump->text, dump->capacity);
}

static int take_piece(const char *piece, size_t length, void *dump)
{
    dump_bytes(dump, piece, length);
    return 0;
}

static void leave_to_jansson(struct dump *dump, const json_t *json)
{
    size_t flags = dump->exact ? JSON_COMPACT | JSON_REAL_PRECISION(17) : JSON_OUT_FLAGS;
    json_dump_callback(json, take_piece, dump, flags | JSON_ENCODE_ANY);
}

/* False, with nothing written, unless it is ASCII that needs no escape. */
static bool put_plain_string(struct dump *dump, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((signed char)text[i] < ' ' || text[i] == '"' || text[i] == '\\')
            return false;
    dump_raw(dump, "\"");
    dump_bytes(dump, text, length);
    dump_raw(dump, "\"");
    return true;
}

void dump_text(struct dump *dump, const char *text)
{
    if (!put_plain_string(dump, text, strlen(text)))
        dump_json_new(dump, json_text(text));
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
    dump_bytes(dump, first, (size_t)(end - first));
}

/* The same, without the zeroes that end its decimals. */
static void put_trimmed(struct dump *dump, long long number, int decimals)
{
    for (; decimals > 1 && number % 10 == 0; decimals--)
        number /= 10;
    put_fixed(dump, number, decimals);
}

/* Only whole millionths, as json_rounded makes them, in the range where %.15g has no exponent. */
static bool put_plain_real(struct dump *dump, double real)
{
    double millionths = round(real * MILLION);
    if (fabs(real) < 1e-4 || fabs(real) >= 1e9 || millionths / MILLION != real)
        return false;
    put_trimmed(dump, (long long)millionths, DECIMALS);
    return true;
}

/*
 * The digits of %.17g, by long division of the mantissa by a power of two, which is exact. Only in
 * a range where the remainder fits in 64 bits.
 */
static bool put_long_real(struct dump *dump, double real)
{
    if (!(fabs(real) >= 1e-3 && fabs(real) < 1e9))
        return false;
    int exponent;
    uint64_t rest = (uint64_t)ldexp(frexp(fabs(real), &exponent), DBL_MANT_DIG);
    int shift = DBL_MANT_DIG - exponent;
    uint64_t digits = 0;
    int decimals = 0;
    for (;; decimals++) {
        digits = digits * 10 + (rest >> shift);
        rest &= (UINT64_C(1) << shift) - 1;
        if (digits >= EXACT_DIGITS_MIN)
            break;
        rest *= 5; /* with half the divisor, that is ten times as much */
        shift--;
    }
    uint64_t half = UINT64_C(1) << (shift - 1);
    digits += rest > half || (rest == half && digits % 2);
    put_trimmed(dump, real < 0 ? -(long long)digits : (long long)digits, decimals);
    return true;
}

static bool put_real(struct dump *dump, double real)
{
    return put_plain_real(dump, real) || (dump->exact && put_long_real(dump, real));
}

void dump_number(struct dump *dump, double number)
{
    dump_json_new(dump, json_rounded(number));
}

void dump_exact_number(struct dump *dump, double number)
{
    char digits[2 * WORD_SIZE];
    if (put_plain_real(dump, number))
        return;
    TEXT_FORMAT(digits, "%.17g", number);
    dump_raw(dump, digits);
}

void dump_real(struct dump *dump, double real)
{
    if (real == 0 && !signbit(real))
        dump_raw(dump, "0.0");
    else if (!put_real(dump, real))
        dump_json_new(dump, json_real(real));
}

void dump_integer(struct dump *dump, long long integer)
{
    put_fixed(dump, integer, 0);
}

void dump_key(struct dump *dump, const char *key)
{
    if (dump->text[dump->length - 1] != '{')
        dump_raw(dump, ",");
    dump_text(dump, key);
    dump_raw(dump, ":");
}

void dump_plain_key(struct dump *dump, const char *key)
{
    if (dump->text[dump->length - 1] != '{')
        dump_raw(dump, ",");
    dump_raw(dump, "\"");
    dump_raw(dump, key);
    dump_raw(dump, "\":");
}

struct bytes dump_into_text(struct dump *dump)
{
    dump_bytes(dump, "", 1);
    struct bytes text = {dump->text, dump->length - 1};
    *dump = (struct dump){0};
    return text;
}

json_t *dump_into_tree(struct dump *dump)
{
    json_t *json = json_loadb(dump->text, dump->length, 0, NULL);
    free(dump->text);
    *dump = (struct dump){0};
    return json;
}

static void put_object(struct dump *dump, json_t *object)
{
    dump_raw(dump, "{");
    for (void *member = json_object_iter(object); member;
         member = json_object_iter_next(object, member)) {
        dump_key(dump, json_object_iter_key(member));
        dump_json(dump, json_object_iter_value(member));
    }
    dump_raw(dump, "}");
}

static void put_array(struct dump *dump, const json_t *array)
{
    dump_raw(dump, "[");
    for (size_t i = 0; i < json_array_size(array); i++) {
        if (i)
            dump_raw(dump, ",");
        dump_json(dump, json_array_get(array, i));
    }
    dump_raw(dump, "]");
}

void dump_json(struct dump *dump, const json_t *json)
{
    bool written = true;
    if (json_is_object(json))
        put_object(dump, (json_t *)json);
    else if (json_is_array(json))
        put_array(dump, json);
    else if (json_is_integer(json))
        put_fixed(dump, json_integer_value(json), 0);
    else if (json_is_string(json))
        written = put_plain_string(dump, json_string_value(json), json_string_length(json));
    else
        written = json_is_real(json) && put_real(dump, json_real_value(json));
    if (!written)
        leave_to_jansson(dump, json);
}

void dump_json_new(struct dump *dump, json_t *json)
{
    dump_json(dump, json);
    json_decref(json);
}

void json_dump_reply(const json_t *json, json_dump_callback_t write, void *context)
{
    struct dump dump = {0};
    dump_json(&dump, json);
    write(dump.text, dump.length, context);
    free(dump.text);
}
