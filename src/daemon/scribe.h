/* The thread that writes telemetry to the state folder, and reads history back from it. */
#ifndef DAEMON_SCRIBE_H
#define DAEMON_SCRIBE_H

#include "engine/telemetry/shelf.h"

struct scribe;
struct reading;

struct scribe_tally {
    uint64_t dropped; /* records */
    int error;        /* the errno of a write that failed just now, or 0 */
};

/* The folder's name must outlive it. */
struct scribe *scribe_new(const struct store *store);
/* Writes what is left first. */
void scribe_free(struct scribe *scribe);
void scribe_set_bounds(struct scribe *scribe, const struct telemetry_rules *rules);
struct scribe_tally scribe_tally(struct scribe *scribe);

/* One record, with its newline. It is dropped if the disk has fallen too far behind. */
void scribe_write(struct scribe *scribe, const struct shelf_file *file, const char *line,
                  size_t size);

/* Asks for the end of what has been written of a play until now. */
struct reading *scribe_read(struct scribe *scribe, const struct game *game, size_t most_bytes);
/* False while it is not ready. True hands over the lines, and ends the reading. */
bool scribe_collect(struct scribe *scribe, struct reading *reading, struct bytes *lines);
void scribe_abandon(struct scribe *scribe, struct reading *reading);

#endif
