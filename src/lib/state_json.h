/* State to and from JSON, by the tables of record.h. Zeroes are left out. */
#ifndef LIB_STATE_JSON_H
#define LIB_STATE_JSON_H

#include <jansson.h>

#include "director/world.h"

json_t *state_write(const struct record *record, const void *value);
/* Fills a zeroed value. Returns NULL, or the name of a field that is of the wrong form. */
const char *state_read(const struct record *record, const json_t *json, void *value);

/* A field, word or spawner that the tables lack, and that reading would lose; NULL if none. */
const char *state_unknown(const struct record *record, const json_t *json);
const char *state_unknown_in_world(const json_t *json);

/* A world with its spawners. */
json_t *state_write_world(const struct world *world);
/* The caller binds the world. On failure returns NULL and sets `*bad_field`. */
struct world *state_read_world(const struct rules *rules, const json_t *json,
                               const char **bad_field);

#endif
