/*
 * Telemetry in the state folder: telemetry/WORLD/MOMENT-PLAY.jsonl, one record to a line. A play
 * takes a new file when the last is full, at each level, and when the daemon takes it up again.
 *
 * Any thread may call these.
 */
#ifndef STORAGE_TELEMETRY_FILES_H
#define STORAGE_TELEMETRY_FILES_H

#include "storage/store.h"

#define TELEMETRY_SUFFIX ".jsonl"

enum { TELEMETRY_NAME_SIZE = 64 };

/* With NULL or "", that of all worlds. */
void telemetry_folder(char path[STORE_PATH_SIZE], const char *state_dir, const char *world);
/* Names sort by the moment at which they were made. */
void telemetry_file_new_name(char name[TELEMETRY_NAME_SIZE], const char *play);

struct telemetry_file {
    char world[WORLD_ID_SIZE], name[TELEMETRY_NAME_SIZE];
};

/* Adds whole lines or nothing, and makes the file if need be. False sets errno. */
bool telemetry_file_append(const char *state_dir, const struct telemetry_file *file,
                           struct bytes lines, bool *made);
/* The last whole lines of a play, in at most this many bytes. The caller frees them. */
struct bytes telemetry_files_tail(const char *state_dir, const char *world, const char *play,
                                  size_t most_bytes);
/* Appends a struct folder_file for each, oldest first. The caller frees the list. */
void telemetry_files_of_play(const char *state_dir, const char *world, const char *play,
                             struct list *files);
/* Deletes the oldest files of one world, or with NULL of all, until the rest fit. */
void telemetry_files_prune(const struct store *store, const char *world, double most_bytes);

#endif
