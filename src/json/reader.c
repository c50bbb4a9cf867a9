#include "json/reader.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "util/utf8.h"

/* Up to this many digits, dividing by a power of ten rounds exactly as strtod does. */
enum { EXACT_DIGITS = 15 };

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static int hex_digit(char c)
{
    if (is_digit(c))
        return c - '0';
    c = (char)(c | 0x20);
    return c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

static void fail(struct reader *reader, const char *error)
{
    if (!reader->error) {
        reader->error = reader->at < reader->end ? error : "the body ends too soon";
        reader->error_offset = (size_t)(reader->at - reader->start);
    }
    reader->at = reader->end;
}

static inline char peek(struct reader *reader)
{
    char c = *reader->at;
    while (c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t'))
        c = *++reader->at;
    return c;
}

static size_t percent_decode(char *text, size_t length)
{
    size_t out = 0;
    for (size_t i = 0; i < length; i++, out++) {
        if (text[i] == '%' && hex_digit(text[i + 1]) >= 0 && hex_digit(text[i + 2]) >= 0) {
            text[out] = (char)(hex_digit(text[i + 1]) * 16 + hex_digit(text[i + 2]));
            i += 2;
        } else {
            text[out] = (char)(text[i] == '+' ? ' ' : text[i]);
        }
    }
    return out;
}

void reader_open(struct reader *reader, struct arena *arena, const char *body, size_t length)
{
    char *copy = arena_take(arena, length + READER_SLACK_BYTES);
    if (length)
        memcpy(copy, body, length);
    if (copy[strspn(copy, " +")] == '%')
        length = percent_decode(copy, length);
    while (length > 0 && copy[length - 1] == '\0')
        length--;
    copy[length] = '\0';
    *reader = (struct reader){.arena = arena, .start = copy, .at = copy, .end = copy + length};
    reader->at += utf8_mark_length(copy);
    peek(reader);
    if (reader->at == reader->end)
        reader_open(reader, arena, "null", 4);
}

bool reader_close(struct reader *reader, struct fault *fault)
{
    peek(reader);
    if (reader->at < reader->end)
        fail(reader, "more follows the first value; send one object in each request");
    if (!reader->error)
        return true;
    *fault = (struct fault){0}; /* a syntax error replaces any earlier fault */
    return fault_set(fault, STATUS_BAD_REQUEST, "bad_json", NULL, "not JSON at byte %zu: %s",
                     reader->error_offset, reader->error);
}

static bool read_hex4(const char *text, uint32_t *unit)
{
    *unit = 0;
    for (int i = 0; i < 4; i++) {
        if (hex_digit(text[i]) < 0)
            return false;
        *unit = *unit * 16 + (uint32_t)hex_digit(text[i]);
    }
    return true;
}

/* A NUL or half a surrogate pair cannot be held in a C string of UTF-8, and is replaced. */
static uint32_t read_unicode_escape(struct reader *reader)
{
    uint32_t unit;
    uint32_t low;
    if (!read_hex4(reader->at, &unit)) {
        fail(reader, "\\u needs four hex digits");
        return UTF8_REPLACEMENT;
    }
    const char *next = reader->at += 4;
    if (unit >= 0xd800 && unit < 0xdc00 && next[0] == '\\' && next[1] == 'u' &&
        read_hex4(next + 2, &low) && low >= 0xdc00 && low < 0xe000) {
        reader->at += 6;
        return 0x10000 + ((unit - 0xd800) << 10) + (low - 0xdc00);
    }
    return unit == 0 || (unit >= 0xd800 && unit < 0xe000) ? UTF8_REPLACEMENT : unit;
}

static uint32_t read_escape(struct reader *reader)
{
    static const char letters[] = "\"\\/'bfnrtv";
    static const char meanings[] = "\"\\/'\b\f\n\r\t\v";
    char letter = *++reader->at;
    const char *known = letter ? strchr(letters, letter) : NULL;
    if (!known && letter != 'u') {
        fail(reader, "an unknown escape follows a backslash");
        return UTF8_REPLACEMENT;
    }
    reader->at++;
    return known ? (uint32_t)meanings[known - letters] : read_unicode_escape(reader);
}

/* A byte can grow to three, so this decodes into fresh memory. */
__attribute__((noinline)) static struct token read_unusual_string(struct reader *reader)
{
    const char *close = reader->at;
    while (close < reader->end && *close != '"')
        close += *close == '\\' ? 2 : 1;
    char *text = arena_take(reader->arena, 3 * (size_t)(close - reader->at) + 1);
    size_t length = 0;
    while (reader->at < reader->end && *reader->at != '"') {
        unsigned char byte = (unsigned char)*reader->at;
        size_t valid = byte ? utf8_valid_length(reader->at) : 0;
        if (byte == '\\') {
            length += utf8_write(read_escape(reader), text + length);
        } else if (valid) {
            memcpy(text + length, reader->at, valid);
            length += valid;
            reader->at += valid;
        } else {
            length += utf8_write(byte ? byte : UTF8_REPLACEMENT, text + length);
            reader->at++;
        }
    }
    if (reader->at < reader->end)
        reader->at++;
    else
        fail(reader, "a string is not closed");
    return (struct token){.kind = TOKEN_STRING, .text = text, .length = length};
}

/* Where the string that begins at the reader ends, or NULL if any of it needs decoding. */
static inline char *find_plain_end(const struct reader *reader)
{
    char *close = reader->at + 1;
    while ((signed char)*close > 0 && *close != '"' && *close != '\\')
        close++;
    return *close == '"' ? close : NULL;
}

static inline const char *take_plain_string(struct reader *reader, char *close)
{
    const char *text = reader->at + 1;
    *close = '\0';
    reader->at = close + 1;
    return text;
}

static inline struct token read_string(struct reader *reader)
{
    char *close = find_plain_end(reader);
    if (!close) {
        reader->at++;
        return read_unusual_string(reader);
    }
    const char *text = take_plain_string(reader, close);
    return (struct token){.kind = TOKEN_STRING, .text = text, .length = (size_t)(close - text)};
}

const char *reader_plain_string(struct reader *reader, size_t size)
{
    char *close = *reader->at == '"' ? find_plain_end(reader) : NULL;
    size_t length = close ? (size_t)(close - reader->at) - 1 : 0;
    return length > 0 && length < size ? take_plain_string(reader, close) : NULL;
}

__attribute__((noinline)) static size_t read_non_finite(const char *text, size_t sign,
                                                        double *number)
{
    static const char *const words[] = {"infinity", "inf", "nan(ind)", "nan"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strncasecmp(text + sign, words[i], strlen(words[i])) == 0) {
            *number = words[i][0] == 'n' ? NAN : INFINITY;
            return sign + strlen(words[i]);
        }
    }
    return 0;
}

static inline const char *read_digits(const char *at, uint64_t *digits)
{
    for (; is_digit(*at); at++)
        *digits = *digits * 10 + (uint64_t)(*at - '0');
    return at;
}

size_t reader_number(const char *text, double *number)
{
    static const double powers[] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    static const double signs[] = {1, -1};
    size_t sign = *text == '-';
    if (!is_digit(text[sign]))
        return read_non_finite(text, sign, number);
    uint64_t digits = 0;
    const char *point = read_digits(text + sign, &digits);
    const char *end =
        point[0] == '.' && is_digit(point[1]) ? read_digits(point + 1, &digits) : point;
    size_t decimals = end > point ? (size_t)(end - point) - 1 : 0;
    if ((*end | 0x20) == 'e' || (size_t)(point - text) - sign + decimals > EXACT_DIGITS) {
        char *parsed;
        *number = strtod(text, &parsed);
        return (size_t)(parsed - text);
    }
    *number = (double)(int64_t)digits / powers[decimals] * signs[sign];
    return (size_t)(end - text);
}

bool reader_plain_triple(struct reader *reader, double xyz[3])
{
    static const char *const keys[] = {"{\"x\":", ",\"y\":", ",\"z\":"};
    static const size_t key_length = sizeof ",\"x\":" - 1;
    char *at = reader->at;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (memcmp(at, keys[i], key_length) != 0)
            return false;
        size_t length = reader_number(at + key_length, &xyz[i]);
        if (!length)
            return false;
        at += key_length + length;
    }
    if (*at != '}' || reader->depth >= READER_DEPTH_MAX)
        return false;
    reader->at = at + 1;
    return true;
}

static bool enter(struct reader *reader, char bracket)
{
    if (peek(reader) != bracket)
        return false;
    if (reader->depth >= READER_DEPTH_MAX) {
        fail(reader, "it is nested more than 64 deep");
        return false;
    }
    reader->at++;
    reader->depth++;
    reader->first = true;
    return true;
}

bool reader_enter_object(struct reader *reader)
{
    return enter(reader, '{');
}

bool reader_enter_array(struct reader *reader)
{
    return enter(reader, '[');
}

static inline bool next_member(struct reader *reader, char bracket)
{
    bool first = reader->first;
    char c = peek(reader);
    reader->first = false;
    if (c == bracket) {
        reader->at++;
        reader->depth--;
        return false;
    }
    if (!first && c == ',')
        reader->at++;
    else if (!first || reader->at >= reader->end)
        fail(reader, bracket == '}' ? "a comma or } is missing" : "a comma or ] is missing");
    return !reader->error;
}

bool reader_item(struct reader *reader)
{
    return next_member(reader, ']');
}

const char *reader_key(struct reader *reader)
{
    if (!next_member(reader, '}'))
        return NULL;
    char c = peek(reader);
    if (c != '"') {
        bool decimal_comma = is_digit(c) && reader->at[-1] == ',' && is_digit(reader->at[-2]);
        fail(reader, decimal_comma ? "a number has a decimal comma; write it with a point, as the "
                                     "invariant culture does"
                                   : "a key in double quotes is missing");
        return NULL;
    }
    const char *key = read_string(reader).text;
    if (peek(reader) == ':')
        reader->at++;
    else
        fail(reader, "a colon is missing");
    return reader->error ? NULL : key;
}

__attribute__((noinline)) static struct token skip_container(struct reader *reader)
{
    struct token token = {.kind = TOKEN_OBJECT};
    if (reader_enter_object(reader)) {
        for (; reader_key(reader); token.length++)
            reader_value(reader);
    } else if (reader_enter_array(reader)) {
        for (token.kind = TOKEN_ARRAY; reader_item(reader); token.length++)
            reader_value(reader);
    }
    return token;
}

static bool take_word(struct reader *reader, const char *word)
{
    size_t length = strlen(word);
    if (strncasecmp(reader->at, word, length) != 0)
        return false;
    reader->at += length;
    return true;
}

struct token reader_value(struct reader *reader)
{
    char c = peek(reader);
    if (c == '"')
        return read_string(reader);
    if (c == '{' || c == '[')
        return skip_container(reader);
    struct token token = {.kind = TOKEN_NUMBER, .text = reader->at};
    token.length = reader_number(reader->at, &token.number);
    reader->at += token.length;
    if (token.length)
        return token;
    if (take_word(reader, "true"))
        return (struct token){.kind = TOKEN_BOOL, .number = 1};
    if (take_word(reader, "false"))
        return (struct token){.kind = TOKEN_BOOL};
    if (!take_word(reader, "null"))
        fail(reader, "a value is missing");
    return (struct token){.kind = TOKEN_NULL};
}
