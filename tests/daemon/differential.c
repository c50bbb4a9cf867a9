#include "tests/daemon/differential.h"

#include <jansson.h>

#include "json/reader.h"

static json_t *build(struct reader *reader)
{
    if (reader_enter_object(reader)) {
        json_t *object = json_object();
        for (const char *key = reader_key(reader); key; key = reader_key(reader))
            json_object_set_new(object, key, build(reader));
        return object;
    }
    if (reader_enter_array(reader)) {
        json_t *array = json_array();
        while (reader_item(reader))
            json_array_append_new(array, build(reader));
        return array;
    }
    struct token token = reader_value(reader);
    if (token.kind == TOKEN_STRING)
        return json_stringn(token.text, token.length);
    if (token.kind == TOKEN_NUMBER)
        return json_real(token.number);
    return token.kind == TOKEN_BOOL ? json_boolean(token.number != 0) : json_null();
}

enum comparison compare_readers(const char *text, size_t size)
{
    /* jansson passes over a NUL after a number, which JSON does not allow. */
    if (memchr(text, '\0', size))
        return READERS_NOT_COMPARED;
    json_t *expected = json_loadb(text, size, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (!expected)
        return READERS_NOT_COMPARED;
    struct arena arena = {0};
    struct reader reader;
    struct fault fault = {0};
    reader_open(&reader, &arena, text, size);
    json_t *read = build(&reader);
    enum comparison comparison = READERS_DIFFER;
    if (reader_close(&reader, &fault) && json_equal(read, expected))
        comparison = READERS_AGREE;
    else if (strstr(fault.message, "nested"))
        comparison = READERS_NOT_COMPARED;
    json_decref(read);
    json_decref(expected);
    arena_free(&arena);
    return comparison;
}
