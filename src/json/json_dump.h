/*
 * Writes the same JSON text as jansson does, with less CPU, and can do so without building a tree.
 */
#ifndef JSON_JSON_DUMP_H
#define JSON_JSON_DUMP_H

#include <jansson.h>
#include <stdbool.h>
#include <string.h>

#include "util/bytes.h"

/* A text that grows. Zero it, and free `text`, which has no NUL at its end. */
struct dump {
    char *text;
    size_t length, capacity;
    bool exact; /* numbers keep every bit; otherwise they are as with JSON_OUT_FLAGS */
};

void dump_json(struct dump *dump, const json_t *json);
/* The same, and takes the reference. */
void dump_json_new(struct dump *dump, json_t *json);
/* These write a value as json_text and json_rounded would have it. */
void dump_text(struct dump *dump, const char *text);
void dump_number(struct dump *dump, double number);
/* A finite number, with every bit. */
void dump_exact_number(struct dump *dump, double number);
/* These write a value as json_real and json_integer would have it. */
void dump_real(struct dump *dump, double real);
void dump_integer(struct dump *dump, long long integer);
/* Begins a member of the object that is being written, after a comma unless it is the first. */
void dump_key(struct dump *dump, const char *key);
/* The same for a key that is known to need no escaping. */
void dump_plain_key(struct dump *dump, const char *key);
/* Hands over what was written, with a NUL after it. The caller frees it. */
struct bytes dump_into_text(struct dump *dump);
/* Reads back what was written, and frees the text. */
json_t *dump_into_tree(struct dump *dump);

/* As json_dump_callback with JSON_OUT_FLAGS, in one piece. */
void json_dump_reply(const json_t *json, json_dump_callback_t write, void *context);

void dump_grow(struct dump *dump, size_t more);

/* Bytes that need no escaping. */
static inline void dump_bytes(struct dump *dump, const char *bytes, size_t count)
{
    if (count >= dump->capacity - dump->length)
        dump_grow(dump, count);
    memcpy(dump->text + dump->length, bytes, count);
    dump->length += count;
}

static inline void dump_raw(struct dump *dump, const char *text)
{
    dump_bytes(dump, text, strlen(text));
}

#endif
