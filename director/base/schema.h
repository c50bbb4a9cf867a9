/*
 * How a config key is declared: once, in a table beside the struct that it fills. Parsing,
 * validation, the effective config and the man page's key list all derive from these tables.
 */
#ifndef DIRECTOR_BASE_SCHEMA_H
#define DIRECTOR_BASE_SCHEMA_H

#include <stdbool.h>
#include <stddef.h>

#include "director/base/list.h"
#include "director/base/vec.h"

struct rules;

/* The first member of each struct that a schema describes. */
struct entry {
    const char *name; /* its key in the object that holds it */
    const char *path; /* from the top of the config, as `why` names it */
};

struct span {
    double low, high;
};

/* A member of a list or a map of plain values. Only the key's type is filled. */
struct config_value {
    struct entry entry;
    double number;
    int integer;
    const char *text;
    struct vec pos;
    struct span span;
};

enum key_type {
    KEY_NUMBER,   /* double */
    KEY_INTEGER,  /* int */
    KEY_BOOL,     /* bool */
    KEY_NAME,     /* const char *, NULL if left out; a `max` lets it be that many bytes */
    KEY_WORD,     /* an enum, one of `words` */
    KEY_POSITION, /* struct vec, written in game units */
    KEY_SPAN,     /* struct span, written as a number or [low, high] */
    KEY_PAIR,     /* struct span, written as any two numbers */
    KEY_POLYGON,  /* indices of vertices; it fills nothing, since a mesh is read apart */
    KEY_SECTION,  /* the struct of `schema` */
    KEY_OPTIONAL, /* a pointer to the struct of `schema`, NULL if left out */
    KEY_MIXIN,    /* the struct of `schema`, with its keys written among those of its holder */
    KEY_SPAWNERS, /* a list of struct spawner_setup, one for each spawner that is named */
};

/* A list or a map fills a struct list: of sections, or else of struct item. Maps are sorted. */
enum key_shape { SHAPE_ONE, SHAPE_LIST, SHAPE_MAP };

struct key {
    const char *name;
    const char *alias; /* the name that an earlier release gave it, which configs may still use */
    size_t offset;
    enum key_type type;
    enum key_shape shape;
    double min, max;
    const char *fallback; /* the default, as a designer would write it */
    /* For a flag: its default is false where the config states any of these keys beside it. */
    const char *const *off_beside;
    bool required;
    bool open_ended;    /* the default stands for no bound at all, and is never shown */
    bool in_game_units; /* of a span: it is written in game units, and read into metres */
    /*
     * For a spawner's map whose entries take the keys of the spawner itself. Each entry starts from
     * those of the spawner's keys that have a default, and the map replaces the others.
     */
    bool divides_holder;
    const char *help;
    const char *const *words;
    const struct schema *schema;
    /* The map whose entries this key's names must be. REFERS_AS_HOLDER takes the holder's. */
    const char *refers;
};

#define REFERS_AS_HOLDER "^"
#define NO_BOUND 1e12
#define DAY_S 86400.0
#define FAR_M 1e6

/* Collects what a check finds. An error refuses the config; a warning does not. */
struct findings {
    /* Drops what concerns a key that could not be read, which has its own error. */
    void (*report)(struct findings *findings, bool is_error, const char *path, const char *text);
    /* Whether all at and under this key could be read. */
    bool (*is_sound)(struct findings *findings, const char *path);
    /* "; did you mean ...?" from a list of texts, or "". */
    const char *(*suggest)(const struct list *names, const char *given, struct arena *arena);
    const struct list *changed; /* the section's own keys that differ from their defaults */
    struct arena *arena;
};

struct schema {
    const char *title; /* set where several keys share the schema, which is then described once */
    size_t size;
    const struct key *keys; /* ends with a zeroed key */
    const char *text_means; /* the key that a bare string stands for */
    const char
        *word_means; /* the key that it stands for instead, if it is one of that key's words */
    const char *list_means;   /* the key that a bare list stands for */
    const char *number_means; /* the key that a bare number stands for */
    const char *map_means;    /* the only key: a map, whose entries are written in its place */
    bool extendable;          /* in a map, an entry may start from another with `extends` */
    /* Checks between keys. A key that could not be read is left zeroed, or as "". */
    void (*check)(const void *section, const struct rules *rules, struct findings *findings);
    /* Warns of what can never fire. It runs only when the whole config is free of errors. */
    void (*advise)(const void *section, const struct rules *rules, struct findings *findings);
};

/* Each table defines OWNER as its struct. The key is spelt out, so that members can be renamed. */
#define KEY(key, member, kind, text, ...) \
    { \
        .name = (key), .offset = offsetof(OWNER, member), .type = (kind), .help = (text), \
        __VA_ARGS__ \
    }
#define NUMBER(key, member, low, high, standard, text) \
    KEY(key, member, KEY_NUMBER, text, .min = (low), .max = (high), .fallback = #standard)
#define INTEGER(key, member, low, high, standard, text) \
    KEY(key, member, KEY_INTEGER, text, .min = (low), .max = (high), .fallback = #standard)
#define SPAN(key, member, low, high, standard, text) \
    KEY(key, member, KEY_SPAN, text, .min = (low), .max = (high), .fallback = (standard))
#define FLAG(key, member, standard, text) KEY(key, member, KEY_BOOL, text, .fallback = #standard)
#define NAME(key, member, text) KEY(key, member, KEY_NAME, text, .shape = SHAPE_ONE)
#define NAMES(key, member, text) KEY(key, member, KEY_NAME, text, .shape = SHAPE_LIST)
#define WORD(key, member, choices, standard, text) \
    KEY(key, member, KEY_WORD, text, .words = (choices), .fallback = #standard)
#define POSITION(key, member, text) KEY(key, member, KEY_POSITION, text, .required = true)
#define SECTION(key, member, of, text) KEY(key, member, KEY_SECTION, text, .schema = &(of))
#define OPTIONAL(key, member, of, text) KEY(key, member, KEY_OPTIONAL, text, .schema = &(of))
#define MIXIN(member, of) KEY("", member, KEY_MIXIN, "", .schema = &(of))
#define LIST_OF(key, member, of, text) \
    KEY(key, member, KEY_SECTION, text, .shape = SHAPE_LIST, .schema = &(of))
#define MAP_OF(key, member, of, text) \
    KEY(key, member, KEY_SECTION, text, .shape = SHAPE_MAP, .schema = &(of))

/* An entry's place in a map, or -1; and the entry itself, or NULL. `name` may be NULL. */
int entry_index(const struct list *map, const char *name);
const void *entry_find(const struct list *map, const char *name);
/* Whether a list of names holds this one. */
bool names_have(const struct list *names, const char *name);

/* `key` is the faulty key within the entry, or NULL for the entry as a whole. */
void findings_error(struct findings *findings, const struct entry *entry, const char *key,
                    const char *format, ...) PRINTF_LIKE(4, 5);
void findings_warn(struct findings *findings, const struct entry *entry, const char *key,
                   const char *format, ...) PRINTF_LIKE(4, 5);
/* Warns of each of these keys of the section being checked, if it was set. `keys` ends with NULL.
 */
void findings_ignored(struct findings *findings, const struct entry *entry, const char *const *keys,
                      const char *because);
#define KEYS(...) \
    (const char *const[]) \
    { \
        __VA_ARGS__, NULL \
    }
/* For a check that rests on another key than the one that it blames. */
bool findings_trust(struct findings *findings, const struct entry *entry, const char *key);
/* Appends an entry's name, and its tags unless those are NULL, for `suggest`. */
void findings_list_labels(struct findings *findings, struct list *labels, const struct entry *entry,
                          const struct list *tags);
/* "; did you mean ...?" from the names of a list of entries, or "". */
const char *findings_suggest(struct findings *findings, const struct list *entries,
                             const char *given);

#endif
