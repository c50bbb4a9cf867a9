/*
 * How state is declared: a table beside each struct names the members that outlive a frame.
 * Saving, loading and freeing derive from it; members that it leaves out are rebuilt.
 *
 * A field that a save lacks loads as zero, so zero must be a sound value for every new field.
 * Field names and enum words are a stored format: add, but never rename.
 */
#ifndef DIRECTOR_BASE_RECORD_H
#define DIRECTOR_BASE_RECORD_H

#include <stddef.h>

#include "director/base/list.h"

enum field_type {
    FIELD_REAL,   /* double */
    FIELD_REALS,  /* an array of doubles */
    FIELD_INT,    /* int, never negative */
    FIELD_SERIAL, /* int64_t, never negative */
    FIELD_BITS,   /* uint64_t */
    FIELD_BOOL,
    FIELD_TEXT, /* a char array */
    FIELD_WORD, /* an enum, stored as one of `words` */
    FIELD_VEC,
    FIELD_RECORD, /* a struct within this one */
    FIELD_MIXIN,  /* the same, with its fields stored among those of its holder */
    FIELD_LIST,   /* a struct list that owns its items */
    FIELD_TABLE,  /* the same, in key order; the key is the first field */
};

struct field {
    const char *name;
    size_t offset;
    size_t size;
    enum field_type type;
    const struct record *record;
    const char *const *words;
};

struct record {
    size_t size;
    const struct field *fields; /* ends with a zeroed field */
};

/* Each table defines OWNER as its struct. Stored names are spelt out, so members can be renamed. */
#define FIELD_WITH(stored, member, ...) \
    { \
        .name = (stored), .offset = offsetof(OWNER, member), .size = sizeof(((OWNER *)0)->member), \
        __VA_ARGS__ \
    }
#define FIELD(stored, member, kind) FIELD_WITH(stored, member, .type = (kind))
#define FIELD_OF(stored, member, kind, of) \
    FIELD_WITH(stored, member, .type = (kind), .record = &(of))
#define FIELDS_OF(member, of) FIELD_OF("", member, FIELD_MIXIN, of)
#define FIELD_AMONG(stored, member, choices) \
    FIELD_WITH(stored, member, .type = FIELD_WORD, .words = (choices))

/* Frees the lists that the fields own, at any depth, and leaves them empty. */
void record_clear(const struct record *record, void *value);
void record_free(const struct record *record, void *value);
/* Frees the items of a table whose keys another table lacks, once it has outgrown that one. */
void table_keep_among(struct list *table, const struct record *record, const struct list *among);

#endif
