/* Reads a play's telemetry back from the state folder, a page at a time from its end. */
#ifndef STORAGE_TELEMETRY_HISTORY_H
#define STORAGE_TELEMETRY_HISTORY_H

#include "storage/telemetry_files.h"

/* A place among a play's files, which stays valid as they grow and are pruned. */
struct history_place {
    char file[TELEMETRY_NAME_SIZE]; /* empty for the end of the play */
    size_t offset;
};

/*
 * The records just before `place`, oldest first, without the lines that are damaged. It moves
 * `place` to before them, or returns NULL if nothing is left. Any thread may call it.
 */
json_t *telemetry_history_read(const char *state_dir, const char *world, const char *play,
                               struct history_place *place);

#endif
