/*
 * A small pull reader for what games send. Beyond JSON it takes a byte-order mark, trailing NULs,
 * a percent-encoded body, nan and inf, and raw control characters, \v and Latin-1 in strings.
 *
 * After an error every call returns at once, so callers check only at the end.
 */
#ifndef JSON_READER_H
#define JSON_READER_H

#include <stdbool.h>
#include <string.h>

#include "director/base/alloc.h"
#include "json/fault.h"

enum { READER_DEPTH_MAX = 64 };
/* The copy of the body is followed by this much, so that looking ahead needs no check. */
enum { READER_SLACK_BYTES = 32 };

enum token_kind { TOKEN_NULL, TOKEN_BOOL, TOKEN_NUMBER, TOKEN_STRING, TOKEN_ARRAY, TOKEN_OBJECT };

/* A string's text ends with a NUL and lives in the arena; a number's is its `length` characters. */
struct token {
    enum token_kind kind;
    double number; /* 1 or 0 for a boolean */
    const char *text;
    size_t length; /* for an array or an object, its members */
};

struct reader {
    struct arena *arena;
    char *start, *at, *end;
    int depth;
    bool first; /* no member of the innermost container has been read */
    const char *error;
    size_t error_offset;
};

/* Works on a copy in the arena. An empty body reads as null. */
void reader_open(struct reader *reader, struct arena *arena, const char *body, size_t length);
/* Checks that nothing follows. On any error, sets a bad_json fault and returns false. */
bool reader_close(struct reader *reader, struct fault *fault);

/* Step into the next value if it is of this kind, and otherwise leave it unread. */
bool reader_enter_object(struct reader *reader);
bool reader_enter_array(struct reader *reader);
/* NULL or false at the container's end. Each member's value must be read before the next. */
const char *reader_key(struct reader *reader);
bool reader_item(struct reader *reader);
/* Reads any value. Of a container, only the size is kept. */
struct token reader_value(struct reader *reader);

/* Parses a number at the start of `text`, and returns its length, or 0 if there is none. */
size_t reader_number(const char *text, double *number);

/*
 * Fast paths for the usual forms, written without spaces. Given any other form, they read nothing.
 */

/* {"x":1,"y":2,"z":3} */
bool reader_plain_triple(struct reader *reader, double xyz[3]);
/* ASCII with no escape, not empty, and of fewer than `size` bytes. NULL for any other. */
const char *reader_plain_string(struct reader *reader, size_t size);

/* As reader_key, if this short name is next. */
static inline bool reader_plain_key(struct reader *reader, const char *name)
{
    size_t length = strlen(name);
    char *at = reader->at + !reader->first;
    if ((!reader->first && at[-1] != ',') || at[0] != '"' || memcmp(at + 1, name, length) != 0 ||
        memcmp(at + 1 + length, "\":", 2) != 0)
        return false;
    reader->at = at + length + strlen("\"\":");
    reader->first = false;
    return true;
}

#endif
