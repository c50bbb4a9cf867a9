/*
 * State as JSON text, by the tables of record.h. Zeroes are left out. No tree is built, since a
 * checkpoint is written while its game, and every other, waits.
 */
#ifndef LIB_STATE_DUMP_H
#define LIB_STATE_DUMP_H

#include "director/world.h"
#include "json/json_dump.h"

/* The dump must be an exact one. */
void state_dump(struct dump *dump, const struct record *record, const void *value);
/* A world with its spawners. */
void state_dump_world(struct dump *dump, const struct world *world);

#endif
