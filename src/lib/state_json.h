/* State from JSON, by the tables of record.h. */
#ifndef LIB_STATE_JSON_H
#define LIB_STATE_JSON_H

#include <jansson.h>

#include "director/world.h"

/* Far beyond any real state, and small enough that no sum overflows. */
#define STATE_REAL_MAX 1e30

/* Fills a zeroed value. Returns NULL, or the name of a field that is of the wrong form. */
const char *state_read(const struct record *record, const json_t *json, void *value);

/* A field, word or spawner that the tables lack, and that reading would lose; NULL if none. */
const char *state_unknown(const struct record *record, const json_t *json);
const char *state_unknown_in_world(const json_t *json);

/* The caller binds the world. On failure returns NULL and sets `*bad_field`. */
struct world *state_read_world(const struct rules *rules, const json_t *json,
                               const char **bad_field);

#endif
