/* The thread that writes telemetry to the state folder, and reads history back from it. */
#ifndef STORAGE_TELEMETRY_WRITER_H
#define STORAGE_TELEMETRY_WRITER_H

#include "storage/telemetry_files.h"
#include "telemetry/sink.h"

struct telemetry_writer;
struct reading;

struct telemetry_writer_tally {
    uint64_t dropped; /* records */
    int error;        /* the errno of a write that failed just now, or 0 */
};

/* The folder's name must outlive it. */
struct telemetry_writer *telemetry_writer_new(const struct store *store);
/* Writes what is left first. */
void telemetry_writer_free(struct telemetry_writer *writer);
void telemetry_writer_set_bounds(struct telemetry_writer *writer,
                                 const struct telemetry_rules *rules);
struct telemetry_writer_tally telemetry_writer_tally(struct telemetry_writer *writer);

/* Records, each with its newline. They are dropped if the disk has fallen too far behind. */
void telemetry_writer_write(struct telemetry_writer *writer, const struct telemetry_file *file,
                            const char *lines, size_t size);
/* Waits until those records are in their files. Not for the event loop. */
void telemetry_writer_flush(struct telemetry_writer *writer);

/* Asks for the end of what has been written of a play until now. */
struct reading *telemetry_writer_read(struct telemetry_writer *writer, const struct sink *sink,
                                      size_t most_bytes);
/* False while it is not ready. True hands over the lines, and ends the reading. */
bool telemetry_writer_collect(struct telemetry_writer *writer, struct reading *reading,
                              struct bytes *lines);
void telemetry_writer_abandon(struct telemetry_writer *writer, struct reading *reading);

#endif
