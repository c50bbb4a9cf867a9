/*
 * Telemetry in the state folder: telemetry/WORLD/MOMENT-EPOCH.jsonl, one record to a line. A play
 * takes a new file when the last is full, and when the daemon takes it up again.
 *
 * Any thread may call these.
 */
#ifndef TELEMETRY_SHELF_H
#define TELEMETRY_SHELF_H

#include "engine/store.h"

#define SHELF_FOLDER "telemetry"
#define SHELF_SUFFIX ".jsonl"

enum { SHELF_NAME_SIZE = 64 };

/* Names sort by the moment at which they were made. */
void shelf_new_name(char name[SHELF_NAME_SIZE], const char *epoch);

struct shelf_file {
    char world[GAME_ID_SIZE], name[SHELF_NAME_SIZE];
};

/* Adds whole lines or nothing, and makes the file if need be. False sets errno. */
bool shelf_append(const char *state_dir, const struct shelf_file *file, struct bytes lines,
                  bool *made);
/* The last whole lines of a play, in at most this many bytes. The caller frees them. */
struct bytes shelf_tail(const char *state_dir, const char *world, const char *epoch,
                        size_t most_bytes);
/* Deletes the oldest files of one world, or with NULL of all, until the rest fit. */
void shelf_prune(const struct store *store, const char *world, double most_bytes);

#endif
