/* Binding plain values: the leaves of bind.c's walk. */
#ifndef CONFIG_BIND_VALUE_H
#define CONFIG_BIND_VALUE_H

#include "config/bind.h"

/* Where the walk is. */
struct cursor {
    struct binder *binder;
    struct entry entry;
    const char *refers;    /* the map that names here must be in, or NULL */
    const char *short_key; /* the key that this object's short form stands for, or NULL */
    const json_t *own;     /* in an entry that extends another, the keys that it states itself */
    bool inherited;        /* an error here is reported at the entry that is extended */
    int depth;
};

/* Returns the effective value, or NULL after an error. */
json_t *bind_value(const struct cursor *cursor, const struct key *key, json_t *json, void *member);
void *value_member(struct config_value *item, enum key_type type);

/* Returns NULL, for the caller to pass on. */
json_t *cursor_error(const struct cursor *cursor, const char *format, ...) PRINTF_LIKE(2, 3);
bool cursor_takes_name(const struct cursor *cursor, const char *name);
/* Notes a name for bind_check_names. */
void cursor_refers(const struct cursor *cursor, const char *name);

const char *json_kind(const json_t *json);
const char *suggest_among(const json_t *map, const char *name, struct arena *arena);

#endif
